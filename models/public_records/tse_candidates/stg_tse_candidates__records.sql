with candidacies as (
    -- A run-off repeats the candidate, with the final result.
    select
        *,
        ltrim(sg_ue, '0') || '/' || sq_candidato as candidacy
    from {{ source('tse_candidates', 'tse_candidates') }}
    qualify row_number() over (
        partition by period, ltrim(sg_ue, '0'), sq_candidato order by nr_turno desc, record_key asc
    ) = 1
),

voters as (
    -- The name must agree too, since a voter number can be mistyped.
    select
        nr_titulo_eleitoral_candidato as voter,
        {{ name_key('nm_candidato') }} as voter_name,
        min(nr_cpf_candidato) as cpf
    from candidacies
    group by voter, voter_name
    having count(distinct nr_cpf_candidato) = 1
),

identified as (
    select
        candidacies.*,
        coalesce(candidacies.nr_cpf_candidato, voters.cpf) as cpf
    from candidacies
    left join voters
        on
            candidacies.nr_titulo_eleitoral_candidato = voters.voter
            and {{ name_key('candidacies.nm_candidato') }} = voters.voter_name
)

{{ source_records(
    'tse_candidates',
    rows='identified',
    kind="'candidacy'",
    document='cpf',
    name='nm_candidato',
    date='dt_eleicao',
    other_name='sg_partido',
    description=joined_texts(['ds_cargo', 'nm_ue', 'ds_ocupacao']),
    status='ds_sit_tot_turno',
    reference='candidacy',
    state='sg_uf',
    period='period'
) }}
