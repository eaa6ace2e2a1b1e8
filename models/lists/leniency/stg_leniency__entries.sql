with published as (
    {{ published_rows(source('leniency', 'leniency_agreements')) }}
),

distinct_effects as (
    select distinct
        load_version,
        {{ bare_code('id_do_acordo') }} as agreement_id,
        efeito_do_acordo_de_leniencia as effect
    from ({{ published_rows(source('leniency', 'leniency_effects')) }})
),

effects as (
    select
        load_version,
        agreement_id,
        string_agg(effect, '; ' order by effect) as effects
    from distinct_effects
    group by load_version, agreement_id
),

coded as (
    select
        *,
        {{ bare_code('id_do_acordo') }} as agreement_id,
        {{ name_key('situacao_do_acordo_de_lenienica') }} = 'CUMPRIDO' as is_fulfilled
    from published
),

agreements as (
    select
        coded.*,
        effects.effects
    from coded
    left join effects
        on coded.load_version = effects.load_version and coded.agreement_id = effects.agreement_id
)

{{ list_entries(
    'leniency',
    rows='agreements',
    identity=['entry_id', 'coalesce(document, name_key)'],
    entry_id='agreement_id',
    name='razao_social_cadastro_receita',
    other_names=['nome_fantasia_cadastro_receita'],
    party_kind="'organisation'",
    document=at_cnpj_width('cnpj_do_sancionado'),
    category="'Acordo de leniência'",
    status='situacao_do_acordo_de_lenienica',
    starts='data_de_inicio_do_acordo',
    ends='data_de_fim_do_acordo',
    ended_by='if(is_fulfilled, release_date, null)',
    authority='orgao_sancionador',
    case_number='numero_do_processo',
    description='effects'
) }}
