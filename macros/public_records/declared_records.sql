{# A query with a row for each raw table of a source of records, and what its declaration says. #}
{% macro declared_records() %}
    {% set rows = [] %}
    {% for table in (graph.sources.values() if execute else []) | sort(attribute='name') %}
        {% set declared = table.source_meta.get('porteira', {}) %}
        {% if 'records' in declared %}
            {% do rows.append(make_struct({
                'source': text_literal(table.source_name),
                'table_name': text_literal(table.name),
                'may_be_empty': table.config.meta.porteira.get('may_be_empty', false) | lower,
                'title': text_literal(declared.records.title),
                'evidence': text_literal(declared.get('evidence', '')),
                'leaves_out': text_literal(declared.records.get('leaves_out', '') | trim),
            })) %}
        {% endif %}
    {% endfor %}
    select declared.* from (select declared from unnest([{{ rows | join(', ') }}]) as declared)
{% endmacro %}
