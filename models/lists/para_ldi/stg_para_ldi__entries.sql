{% set document = '[0-9*][-0-9*./]{7,16}[0-9*]'
    ~ '|[0-9A-Z]{2}[.]?[0-9A-Z]{3}[.]?[0-9A-Z]{3}/?[0-9A-Z]{4}-?[0-9]{2}' %}

with areas as (
    select
        *,
        {{ car_code('recibo') }} as property_code,
        -- Each owner ends at a document, or at the end of the cell.
        {{ regexp_groups(
            "coalesce(proprietario, '')", '([\\pL0-9*].*?(?:' ~ document ~ '|$))'
        ) }} as owners
    from ({{ published_rows(source('para_ldi', 'para_ldi')) }})
),

owned as (
    select
        areas.*,
        {{ regexp_group('written_owner', '(' ~ document ~ ')$') }} as owner_document,
        {{ regexp_replace_all('written_owner', '[-\\s:("]*(?:' ~ document ~ ')?$', '') }}
            as owner_name
    from areas
    cross join unnest(if(array_length(areas.owners) > 0, areas.owners, [''])) as written_owner
)

-- What comes before a `;` in an owner's name may be the end of the property's name.
{{ list_entries(
    'para_ldi',
    rows='owned',
    identity=['detail'],
    id_names='several_parties',
    may_name_nobody=true,
    detail="coalesce(codldi, processo, latitude, '') || '|' || coalesce(property_code, '')",
    entry_id='codldi',
    name=known_name(regexp_group('owner_name', '([^;]*)$')),
    other_names=["if(owner_name like '%;_%', owner_name, null)"],
    document=known_document('owner_document'),
    category="'Desmatamento ilegal'",
    authority="'SEMAS-PA'",
    case_number='processo',
    description="array_to_string([ano_desmatamento, property_code], '; ')",
    property_name='razao_social',
    city='coalesce(municipio_car, ' ~ regexp_group('municipios', '^"?([^,"]+)') ~ ')',
    state="'PA'",
    latitude=degrees_in('latitude'),
    longitude=degrees_in('longitude'),
    area_hectares='coalesce(desmate_em_car, area_desmatamento)',
    extras={
        'car_code': 'property_code',
        'clearing_year': 'cast(' ~ regexp_group('ano_desmatamento', '([0-9]{4})') ~ ' as int64)',
    }
) }}
