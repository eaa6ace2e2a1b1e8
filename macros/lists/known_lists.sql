{#
    The sources that make up `lists.entries`. Each has a model named `stg_<list>__entries`.
      identifies_by        the best that its rows offer to recognise a person by
      keeps_ended_entries  whether one release also speaks for the past
      longest_gap_days     how far apart two releases may be and still speak for the days between
#}
{% macro known_lists() %}
    {% set rows = [
        ('bcb', 'Central Bank penalties', 'masked_document', true, none),
        ('ceaf', 'Expelled civil servants (CEAF)', 'masked_document', false, 92),
        ('ceis', 'Barred from public contracts (CEIS)', 'document', false, 31),
        ('cepim', 'Barred non-profits (CEPIM)', 'document', false, 31),
        ('cnep', 'Anti-corruption penalties (CNEP)', 'document', false, 31),
        ('eu', 'EU financial sanctions', 'name', false, 92),
        ('forced_labour', 'Forced labour (lista suja)', 'document', false, 214),
        ('ibama_embargoes', 'IBAMA embargoes', 'document', true, none),
        ('leniency', 'Leniency agreements', 'document', true, none),
        ('ofac', 'US sanctions (OFAC SDN)', 'name', false, 92),
        ('pep', 'Politically exposed persons', 'masked_document', false, 366),
        ('tcu', 'TCU debarments and rulings', 'document', false, 92),
        ('un', 'UN Security Council sanctions', 'name', false, 92),
    ] %}
    {% set fields = ['list', 'title', 'identifies_by', 'keeps_ended_entries', 'longest_gap_days'] %}
    {% set lists = [] %}
    {% for row in rows %}
        {% do lists.append(dict(zip(fields, row))) %}
    {% endfor %}
    {{ return(lists) }}
{% endmacro %}


{# The columns of `lists.entries` that say what was published, whatever the release. #}
{% macro entry_facts() %}
    {{ return([
        'list', 'entry_id', 'name', 'party_kind', 'document', 'document_kind', 'cnpj_root',
        'category', 'status', 'is_adverse', 'starts_on', 'ends_on', 'in_force_until',
        'has_unknown_dates', 'authority', 'case_number', 'description', 'fine', 'property_name',
        'address', 'city', 'state', 'geocode', 'country', 'latitude', 'longitude', 'area_hectares',
    ]) }}
{% endmacro %}


{# A query with each list's raw tables, less those that may be empty: list, table_name. #}
{% macro list_tables() %}
    {% set names = known_lists() | map(attribute='list') | list %}
    {% set tables = graph.sources.values() | sort(attribute='name') if execute else [] %}
    select '' as list, '' as table_name
    {%- for table in tables if table.source_name in names %}
        {%- if not table.config.meta.get('porteira', {}).get('may_be_empty') %}
    union all select '{{ table.source_name }}', '{{ table.name }}'
        {%- endif %}
    {%- endfor %}
{% endmacro %}
