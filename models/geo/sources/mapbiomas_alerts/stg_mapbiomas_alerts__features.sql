with published as (
    {{ land_rows(source('mapbiomas_alerts', 'mapbiomas_alerts')) }}
),

alerts as (
    select
        *,
        {{ parse_date('datadetec') }} as detected_on,
        {{ parse_date('dtimgant') }} as standing_on,
        {{ parse_date('dtimgdep') }} as cleared_on
    from published
)

{{ land_features(
    'mapbiomas_alerts',
    rows='alerts',
    feature_id=bare_code('codealerta'),
    kind="'clearing'",
    category='vpressao',
    biome=biome_in('bioma'),
    year='extract(year from coalesce(detected_on, cleared_on))',
    earliest_on='if(standing_on > coalesce(cleared_on, detected_on), null, standing_on)',
    latest_on='coalesce(cleared_on, detected_on)',
    observed_on='coalesce(detected_on, cleared_on)',
    stated_hectares=parse_measure('areaha'),
    fault="if(coalesce(detected_on, cleared_on) is null, 'it has no readable date', null)"
) }}
