{# The layers that properties are checked against, each with the model that has its rows. #}
{% macro land_layers() %}
    {% set layers = {} %}
    {% for name in [
        'prodes', 'deter', 'mapbiomas_alerts', 'indigenous_lands', 'conservation_units',
        'quilombola_lands', 'public_forests',
    ] %}
        {% do layers.update({name: 'stg_' ~ name ~ '__features'}) %}
    {% endfor %}
    {% do layers.update({}.fromkeys(embargo_lists(), 'geo_embargo_shapes')) %}
    {{ return(layers) }}
{% endmacro %}


{# The lists that have polygons, each with the area that it speaks for. #}
{% macro embargo_lists() %}
    {{ return({'ibama_embargoes': 'BR', 'icmbio_embargoes': 'BR', 'sema_mt_embargoes': 'MT'}) }}
{% endmacro %}


{# A query with these columns of every layer's rows. #}
{% macro layer_rows(columns) %}
    {%- for model in land_layers().values() | unique %}
        select {{ columns | join(', ') }} from {{ ref(model) }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{# What landing adds to each row of a file of shapes. #}
{% macro shape_column_types() %}
    {{ return({
        'shape': 'bytes',
        'shape_hectares': 'float64',
        'west': 'float64',
        'south': 'float64',
        'east': 'float64',
        'north': 'float64',
        'was_repaired': 'bool',
        'shape_fault': 'string',
        'source_layer': 'string',
    }) }}
{% endmacro %}


{# The landed columns that say which file and area a row is from. #}
{% macro load_columns() %}
    {{ return(['loaded_area', 'source_file', 'release_date', 'landed_at', 'record_key']) }}
{% endmacro %}


{# A query with the rows of a source of land, its texts trimmed and blank ones null. #}
{% macro land_rows(relation, has_shapes=true) %}
    select
        {%- for table in (graph.sources.values() if execute else [])
            if table.identifier == relation.identifier %}
        {%- for name in table.columns %}
        nullif(trim({{ name }}), '') as {{ name }},
        {%- endfor %}
        {%- endfor %}
        {{ ((shape_column_types() | list if has_shapes else []) + load_columns()) | join(', ') }}
    from {{ relation }}
{% endmacro %}


{# What a feature says of itself, each with the type of its null. #}
{% macro feature_facts() %}
    {{ return({
        'feature_name': 'string',
        'entry_key': 'string',
        'kind': 'string',
        'category': 'string',
        'phase': 'string',
        'biome': 'string',
        'year': 'int64',
        'earliest_on': 'date',
        'latest_on': 'date',
        'observed_on': 'date',
        'ended_on': 'date',
    }) }}
{% endmacro %}


{#
    A layer's staging model. `rows` names a CTE with the columns of `land_rows`, and `layer` too if
    that is none. Each other argument is an expression over it: one of the `feature_facts`, or

      feature_id        the publisher's own; where null, one is made from the shape and the facts
      stated_hectares   the publisher's measure
      is_counted        false for a row that is no part of the layer, such as a buffer zone
      precedence        a digit. Land under several features counts for the lowest
      fault             why the row cannot be read
#}
{% macro land_features(layer, rows) %}
    {% set types = {'feature_id': 'string', 'stated_hectares': 'float64', 'fault': 'string'} %}
    {% do types.update(feature_facts()) %}
    {% for name in kwargs if name not in types and name not in ('is_counted', 'precedence') %}
        {{ exceptions.raise_compiler_error('land_features takes no argument named ' ~ name) }}
    {% endfor %}
    select
        {{ text_literal(layer) ~ ' as ' if layer }}layer,
        {%- for name, type in types.items() %}
        cast({{ kwargs.get(name, 'null') }} as {{ column_type(type) }}) as {{ name }},
        {%- endfor %}
        coalesce({{ kwargs.get('is_counted', 'true') }}, true) as is_counted,
        {{ kwargs.get('precedence', '0') }} as precedence,
        {{ (shape_column_types() | list + load_columns()) | join(', ') }}
    from {{ rows }}
{% endmacro %}


{# The biome that a text names, be it a field or a file's name. #}
{% macro biome_in(text) -%}
    case
        {%- for biome, pattern in {
            'cerrado': 'cerrado',
            'amazon': 'amaz|amz',
            'pantanal': 'pantanal',
            'caatinga': 'caatinga',
            'atlantic_forest': 'atl.{1,2}ntic',
            'pampa': 'pampa',
        }.items() %}
        when {{ regexp_contains(text, '(?i)' ~ pattern) }} then '{{ biome }}'
        {%- endfor %}
    end
{%- endmacro %}


{# Fails when a third of a source's rows have a `fault`: the file is then of something else. #}
{% test land_is_readable(model) %}
    select min(fault) as first_fault, count(fault) as unreadable_rows, count(*) as all_rows
    from {{ model }}
    having count(fault) > count(*) / 3
{% endtest %}
