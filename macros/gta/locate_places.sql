{# Each distinct place as the permits write it, with its clean name, its state and its code. #}
{% macro locate_places(parsed, use_stated_geocodes) %}
    {{ tag_for_vintages() }}
    with written as (
        {% for end in permit_ends() %}
            select distinct
                {{ end }}_city as written_city,
                {{ end }}_state as written_state,
                {{ end }}_stated as written_codes
            from {{ parsed }}
            {{ 'union distinct' if not loop.last }}
        {% endfor %}
    ),

    state_spellings as (
        select state, spelling
        from {{ ref('states') }}
        cross join unnest([state, {{ name_key('name') }}, cast(code as string)]) as spelling
    ),

    cleaned as (
        select
            written.*,
            nullif({{ clean_name(
                regexp_replace_all('written_city', '^ *[0-9]{7}(?:$|[ -]+)', '')
            ) }}, '') as city,
            coalesce(state_spellings.state, nullif({{ clean_name('written_state') }}, '')) as state
        from written
        left join state_spellings on {{ name_key('written_state') }} = state_spellings.spelling
    ),

    stated as (
        select written_city, written_codes, municipalities.geocode
        from (select distinct written_city, written_codes from written)
        cross join {{ unnest_in_order(
            regexp_groups("written_codes || ' ' || written_city", '\\b([0-9]{7})\\b'), 'stated_code'
        ) }}
        inner join {{ ref('municipalities') }} as municipalities
            on stated_code = municipalities.geocode
        where {{ use_stated_geocodes | lower }}
        qualify row_number() over (
            partition by written_city, written_codes order by stated_code_position
        ) = 1
    ),

    named as ({{ geocode_places('select city, state from cleaned') }})

    select
        cleaned.*,
        coalesce(stated.geocode, named.geocode) as geocode,
        if(stated.geocode is not null, 'stated', named.geocode_method) as geocode_method
    from cleaned
    left join stated
        on cleaned.written_city = stated.written_city and cleaned.written_codes = stated.written_codes
    left join named
        on cleaned.city = named.city and coalesce(cleaned.state, '') = coalesce(named.state, '')
{% endmacro %}
