{# A raw table's columns: those declared, and those that landing adds for an open-data source. #}
{% macro raw_columns(source) %}
    {% set columns = source.columns.copy() %}
    {% for name, type in {
        'source_file': 'string',
        'release_date': 'date',
        'load_version': 'string',
        'landed_at': 'timestamp',
        'record_key': 'int64',
    }.items() if 'porteira' in source.meta %}
        {% do columns.update({name: {'name': name, 'data_type': type}}) %}
    {% endfor %}
    {% if source.meta.get('porteira', {}).get('period') %}
        {% do columns.update({'period': {'name': 'period'}}) %}
    {% endif %}
    {% set layouts = source.meta.get('porteira', {}).get('layout', []) %}
    {% for layout in ([layouts] if layouts is mapping else layouts) if layout.format == 'shapes'
        and 'wkt_in' not in layout %}
        {% for name, type in shape_column_types().items() %}
            {% do columns.update({name: {'name': name, 'data_type': type}}) %}
        {% endfor %}
    {% endfor %}
    {% if 'land' in source.get('source_meta', {}).get('porteira', {}) %}
        {% do columns.update({'loaded_area': {'name': 'loaded_area'}}) %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}


{#
    A query with a row for each accepted release that was not withdrawn or replaced: source_name,
    load_version, release_date, dated_by, in_snapshot. With `table`, only those that held that table.
#}
{% macro accepted_releases(table=none) %}
    select
        source_name,
        noted.load_version,
        cast(substr(noted.load_version, 1, 10) as date) as release_date,
        noted.dated_by,
        cast(noted.in_snapshot as bool) as in_snapshot
    from (
        select
            dataset as source_name,
            {{ json_fields('item', ['load_version', 'dated_by', 'in_snapshot']) }} as noted
        from (
            select dataset, {{ json_fields('max(notes)', ['releases']) }} as notes
            from {{ source('landed', 'landings') }}
            group by dataset
        ) as datasets
        cross join {{ unnest_in_order(json_items('datasets.notes.releases'), 'item') }}
        {%- if table %}
        where {{ regexp_contains('item', '"rows": ?[{][^}]*"' ~ table ~ '":') }}
        {%- endif %}
    )
{% endmacro %}
