with published as (
    {{ land_rows(source('deter', 'deter')) }}
),

alerts as (
    select
        *,
        upper(classname) as alert_class,
        {{ regexp_contains('classname', '(?i)^(DESMAT|MINERA|SUPRESS)') }} as is_clearing,
        {{ parse_date('view_date') }} as seen_on
    from published
)

-- An alert is drawn on what the last yearly map had standing: it is taken to be under a year old.
{{ land_features(
    'deter',
    rows='alerts',
    feature_id="gid || '/' || cast(seen_on as string) || '/' || alert_class",
    kind="if(is_clearing, 'clearing', 'degradation')",
    category='alert_class',
    biome='coalesce(' ~ biome_in('source_layer') ~ ', ' ~ biome_in('source_file') ~ ')',
    year='extract(year from seen_on)',
    earliest_on='seen_on - 365',
    latest_on='seen_on',
    observed_on='seen_on',
    precedence='if(is_clearing, 0, 1)',
    fault="if(seen_on is null or classname is null, 'it has no class or no readable date', null)"
) }}
