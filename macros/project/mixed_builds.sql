{#
    A condition for a view that joins tables by keys which change with each build. It fails the query
    when only some of those tables, which have the `tag`, have been built again.
#}
{% macro inputs_agree(tag) -%}
    {% set names = tagged_ancestors(model, tag, []) if execute else [] -%}
    {% set last_builds -%}
        (
            select model, version, ',' || inputs as inputs from {{ builds_ledger() }}
            -- A failed build leaves the earlier table.
            where model in ({{ text_list(names | sort or ['']) }}) and status != 'failed'
            qualify row_number() over (partition by model order by build_number desc) = 1
        )
    {%- endset -%}
    (
        select if(count(*) = 0, true, error(
            min(newer.model) || ' has been built again, and not all the tables that follow from it.'
            || ' Run: porteira dbt build --select +{{ model.name }}'
        ))
        from {{ last_builds }} as older
        cross join {{ last_builds }} as newer
        where
            strpos(older.inputs, ',' || newer.model || '=') > 0
            and strpos(older.inputs, ',' || newer.model || '=' || newer.version) = 0
    )
{%- endmacro %}


{% macro tagged_ancestors(node, tag, names) %}
    {% for unique_id in node.depends_on.nodes if unique_id in graph.nodes %}
        {% set parent = graph.nodes[unique_id] %}
        {% if tag in parent.tags and parent.name not in names %}
            {% do names.append(parent.name) %}
            {% do tagged_ancestors(parent, tag, names) %}
        {% endif %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
