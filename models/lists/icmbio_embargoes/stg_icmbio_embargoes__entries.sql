with embargoes as (
    select
        serie,
        numero_ai,
        processo,
        cpf_cnpj,
        autuado,
        nome_uc,
        first_load_version,
        load_version,
        release_date,
        removed_on,
        1 as copies,
        {{ bare_code('numero_emb') }} as notice_number,
        {{ map_server_day('data') }} as embargoed_on,
        min(municipio) as city,
        min(uf) as state,
        -- Each polygon repeats the whole embargo's area.
        min(area) as stated_area,
        {{ joined_column('tipo_infra') }} as offences,
        {{ joined_column('desc_infra') }} as descriptions,
        {{ joined_column('julgamento') }} as rulings,
        {{ joined_column('geometry') }} as polygons
    from ({{ published_rows(source('icmbio_embargoes', 'icmbio_embargoes'), null_text='None') }})
    group by all
)

{{ list_entries(
    'icmbio_embargoes',
    rows='embargoes',
    identity=['detail'],
    id_names='several_parties',
    may_name_nobody=true,
    detail="coalesce(notice_number || '/' || coalesce(serie, ''), numero_ai, processo, embargoed_on)",
    entry_id='notice_number',
    name=known_name('autuado'),
    document=known_document('cpf_cnpj'),
    category="'Embargo' || coalesce(': ' || offences, '')",
    status='rulings',
    starts='embargoed_on',
    latest_start='release_date',
    authority="'ICMBio'",
    case_number='processo',
    description='descriptions',
    address='nome_uc',
    city='city',
    state='state',
    area_hectares=hectares_in('stated_area'),
    extras={'shapes': parted_values('polygons')}
) }}
