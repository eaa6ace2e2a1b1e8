{# OFAC publishes each of its lists as the same four files. #}
{% macro ofac_entries(list) %}
    {% set nationality = '(?:^|; |alt[.] )(?:[Nn]ationality|[Cc]itizen) ([A-Z][^;.]+)' %}
    {% set year_of_date = '(?:[0-9]+ )?(?:[A-Z][a-z]{2} )?([0-9]{4})' %}

    with published as (
        {{ published_rows(source(list, list ~ '_parties'), untrimmed=['remarks']) }}
    ),

    continuations as (
        select
            load_version,
            entity_number,
            max(remarks) as rest
        from ({{ published_rows(source(list, list ~ '_comments'), untrimmed=['remarks']) }})
        group by load_version, entity_number
    ),

    first_addresses as (
        select
            load_version,
            entity_number,
            street,
            city,
            country,
            string_agg(country, '; ') over (partition by load_version, entity_number) as countries
        from ({{ published_rows(source(list, list ~ '_addresses')) }})
        qualify row_number() over (
            partition by load_version, entity_number
            order by country is null, length(address_number), address_number
        ) = 1
    ),

    parties as (
        select
            published.*,
            first_addresses.street,
            first_addresses.city,
            first_addresses.country,
            first_addresses.countries,
            -- The remarks are cut in the middle of a word.
            published.remarks || coalesce(continuations.rest, '') as whole_remarks
        from published
        left join continuations
            on
                published.load_version = continuations.load_version
                and published.entity_number = continuations.entity_number
        left join first_addresses
            on
                published.load_version = first_addresses.load_version
                and published.entity_number = first_addresses.entity_number
    ),

    described as (
        select
            *,
            {{ regexp_replace_all(
                'array_to_string(' ~ regexp_groups('whole_remarks', '\\bDOB ([^;]*[0-9]{4})') ~ ", '; ')",
                year_of_date ~ '(?: to |-)' ~ year_of_date,
                '\\1 to \\2'
            ) }} as born,
            array_to_string({{ regexp_groups('whole_remarks', nationality) }}, '; ') as nationalities
        from parties
    ),

    strong_names as (
        select
            load_version,
            entity_number,
            name,
            'primary' as name_kind
        from published
        union all
        select
            load_version,
            entity_number,
            name,
            if(alias_type = 'fka', 'former', 'alias') as name_kind
        from ({{ published_rows(source(list, list ~ '_aliases')) }})
    ),

    aliases as (
        select
            load_version,
            entity_number as entry_id,
            name,
            name_kind,
            false as is_weak
        from strong_names

        union all

        -- Persons are listed as `LAST, First`, and every other source has them the other way round.
        select
            strong_names.load_version,
            strong_names.entity_number as entry_id,
            {{ regexp_replace_all('strong_names.name', '^([^,]+),\\s*([^,]+)', '\\2 \\1') }} as name,
            'reordered' as name_kind,
            false as is_weak
        from strong_names
        inner join published
            on
                strong_names.load_version = published.load_version
                and strong_names.entity_number = published.entity_number
        where lower(published.party_type) = 'individual'

        union all

        -- Weak aliases are only in the remarks, in single quotes.
        select
            load_version,
            entity_number as entry_id,
            weak_alias as name,
            'alias' as name_kind,
            true as is_weak
        from parties
        cross join unnest(
            {{ regexp_groups('trim(whole_remarks)', "[afn][.]k[.]a[.] '([^;]+)'(?:;|[.]?$)") }}
        ) as weak_alias
    )

    {{ list_entries(
        list,
        rows='described',
        aliases='aliases',
        id_names='party',
        entry_id=regexp_group('entity_number', '^\\s*([0-9]+)\\s*$'),
        name='name',
        party_kind="replace(coalesce(lower(party_type), 'organisation'), 'individual', 'person')",
        document=regexp_group(
            'whole_remarks', '(?:Tax ID No[.]|CPF|CNPJ) ([-./0-9A-Z]{11,18}) \\(Brazil\\)'
        ),
        category="replace(programmes, '] [', '; ')",
        authority="'US Office of Foreign Assets Control'",
        description='whole_remarks',
        address="nullif(array_to_string([street, city], ', '), '')",
        country='country',
        countries=joined_values(parted_values(
            "upper(coalesce(nationalities, '') || '; ' || coalesce(countries, ''))"
        )),
        birth_dates=english_dates_in_digits('born'),
        passports=joined_values(regexp_groups(
            'whole_remarks', 'Passport (?:No[.]? |#)?([^;(a-z]*[0-9][0-9A-Z]*)'
        )),
        brazilian_ids=joined_values(regexp_groups(
            'whole_remarks', '[ :]([0-9A-Z][-./0-9A-Z]{9,16}[0-9]) \\(Brazil\\)'
        ))
    ) }}
{% endmacro %}
