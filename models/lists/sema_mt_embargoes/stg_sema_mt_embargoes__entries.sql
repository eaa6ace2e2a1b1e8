with layers as (
    {% for layer in ['embargoes', 'siga_polygons', 'siga_points', 'lifted'] %}
        select
            *,
            '{{ layer }}' as layer
        from ({{ published_rows(
            source('sema_mt_embargoes', 'sema_mt_' ~ layer), null_text='None'
        ) }})
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

embargoes as (
    select
        nome,
        cpf_cnpj,
        t_embargo,
        n_processo,
        a_infrac,
        propriedad,
        first_load_version,
        load_version,
        release_date,
        removed_on,
        1 as copies,
        {{ map_server_day('dat_lavrat') }} as embargoed_on,
        case
            when layer = 'lifted' or {{ regexp_contains('situacao', '(?i)^desembargad[oa]$') }}
                then 'lifted'
            when {{ regexp_contains('situacao', '(?i)^(?:cancel|anul)ad[oa]$') }} then 'cancelled'
            else 'active'
        end as standing,
        min(municipio) as city,
        -- Whether several polygons each give their own area or repeat the whole is not known.
        if(count(*) = 1, min(area_ha), null) as stated_area,
        {{ joined_column('dano') }} as damages,
        {{ joined_column("if(layer = 'siga_points', null, geometry)") }} as polygons
    from layers
    group by all
)

-- Part of an embargo can be lifted while the rest holds, so the lifted part is an entry of its own.
{{ list_entries(
    'sema_mt_embargoes',
    rows='embargoes',
    identity=['detail'],
    id_names='several_parties',
    may_name_nobody=true,
    detail="coalesce(t_embargo, a_infrac, n_processo, '') || if(standing = 'lifted', ' lifted', '')",
    entry_id='t_embargo',
    name=known_name('nome'),
    document=known_document('cpf_cnpj'),
    category="'Embargo'",
    status='standing',
    is_adverse="standing != 'cancelled'",
    starts='embargoed_on',
    latest_start='release_date',
    ended_by="if(standing = 'lifted', cast(substr(first_load_version, 1, 10) as date), null)",
    authority="'SEMA-MT'",
    case_number='n_processo',
    description='damages',
    property_name='propriedad',
    city='city',
    state="'MT'",
    area_hectares='stated_area',
    extras={'shapes': parted_values('polygons')}
) }}
