with published as (
    {{ land_rows(source('prodes', 'prodes')) }}
),

read_rows as (
    select
        *,
        cast(coalesce(
            {{ regexp_group('year', '^((?:19|20)[0-9]{2})(?:[.]0*)?$') }},
            {{ regexp_group('class_name', '^[dDrR]((?:19|20)[0-9]{2})') }}
        ) as int64) as prodes_year,
        {{ parse_date('image_date') }} as imaged_on,
        coalesce({{ parse_count('def_cloud') }}, 0) as clouded,
        coalesce(
            {{ biome_in('biome') }},
            {{ biome_in('source') }},
            {{ biome_in('source_layer') }},
            {{ biome_in('source_file') }},
            -- Only the Amazon's rows have a sub-class.
            if(sub_class is not null or state in ('AC', 'AM', 'AP', 'RR'), 'amazon', null)
        ) as named_biome
    from published
),

classed as (
    select
        *,
        case
            -- Older clearing that was found late.
            when lower(class_name) like 'r%' or upper(main_class) like 'RES%' then 'residual'
            when
                lower(source_layer) like '%accumulated%'
                or prodes_year <= if(named_biome = 'amazon', 2007, 2000)
                then 'accumulated'
            else 'yearly'
        end as map_layer,
        -- `def_cloud` counts the years under cloud before it, or names the first. The Cerrado was
        -- mapped every other year until 2012.
        if(clouded > 1900, least(clouded, prodes_year), prodes_year - clouded)
        - if(named_biome = 'cerrado' and prodes_year <= 2012, 2, 1) as last_standing_year,
        {{ date_from_parts('prodes_year', 7, 31) }} as year_end
    from read_rows
)

{{ land_features(
    'prodes',
    rows='classed',
    feature_id='uuid',
    kind="'clearing'",
    category='map_layer',
    biome='named_biome',
    year='prodes_year',
    earliest_on="if(map_layer = 'yearly', "
        ~ date_from_parts('last_standing_year', 8, 1) ~ ', null)',
    latest_on='if(imaged_on > year_end, imaged_on, coalesce(year_end, imaged_on))',
    observed_on='imaged_on',
    stated_hectares=parse_measure('area_km') ~ ' * 100',
    is_counted="not " ~ regexp_contains('main_class', '(?i)hidro|floresta|nuve'),
    fault="if(prodes_year is null, 'it has no `year` or `class_name` with a year', null)"
) }}
