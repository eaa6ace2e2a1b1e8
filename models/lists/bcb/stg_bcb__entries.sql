{% set no_penalty = 'NAO HOUVE|SEM PENALIDADE|ARQUIVA|ABSOL|ANULAD' %}

with published_decisions as (
    {{ published_rows(source('bcb', 'bcb_penalties')) }}
),

compared_decisions as (
    select
        *,
        coalesce({{ name_key('numero_decisao_1_instancia') }}, '') as first_number_words,
        coalesce({{ name_key('tipo_penalidade_1_instancia') }}, '') as first_penalty_words,
        {{ name_key('tipo_penalidade_2_instancia') }} as appeal_penalty_words
    from published_decisions
),

final_decisions as (
    -- The appeal has the last word, whichever way it goes.
    select
        *,
        coalesce(tipo_penalidade_2_instancia, tipo_penalidade_1_instancia) as penalty,
        if(
            tipo_penalidade_2_instancia is null,
            valor_da_multa_1_instancia,
            valor_da_multa_2_instancia
        ) as final_fine,
        if(
            tipo_penalidade_2_instancia is null,
            duracao_da_pena_1_instancia,
            duracao_da_pena_2_instancia
        ) as final_term,
        -- A penalty that the appeal imposed or replaced did not exist before it.
        if(
            appeal_penalty_words != first_penalty_words,
            data_da_decisao_2_instancia,
            data_da_decisao_1_instancia
        ) as decided
    from compared_decisions
),

read_decisions as (
    select
        *,
        {{ name_key('penalty') }} as penalty_words,
        coalesce({{ name_key('situacao') }}, '') as status_words,
        {{ parse_date('decided') }} as decided_on,
        {{ parse_measure('final_term') }} as years
    from final_decisions
),

published_terms as (
    {% for table, kind in [('bcb_disqualified', 'INABILITAÇÃO'), ('bcb_barred', 'PROIBIÇÃO')] %}
        select
            pas,
            nome,
            cpf_cnpj,
            inicio_do_cumprimento,
            prazo_final_penalidade,
            {{ sighting_columns() }},
            '{{ table }}' as register,
            coalesce(penalidade, '{{ kind }}') as penalty,
            {{ parse_date('inicio_do_cumprimento') }} as served_from,
            {{ parse_date('prazo_final_penalidade') }} as served_until,
            {{ parse_measure('prazo_em_anos') }} as years
        from ({{ published_rows(source('bcb', table)) }}) as terms
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

listings as (
    select
        pas,
        nome,
        cpf_cnpj,
        {{ sighting_columns() }},
        penalty,
        situacao as status,
        final_fine,
        decided as first_day,
        case
            when years > 0 then cast({{ years_later('decided_on', 'years') }} as string)
            -- A warning, or a fine that was paid, is an event and not a period.
            when
                {{ regexp_contains('penalty_words', '^(ADVERTENCIA|ADMOESTACAO)') }}
                or {{ regexp_contains('status_words', '^(MULTA PAGA|PENALIDADE CUMPRIDA)') }}
                then decided
        end as last_day,
        penalty_words is not null
        and not {{ regexp_contains("penalty_words || ' ' || status_words", no_penalty) }}
            as is_adverse,
        first_number_words || '|' || first_penalty_words as first_decision
    from read_decisions

    union all

    select
        pas,
        nome,
        cpf_cnpj,
        {{ sighting_columns() }},
        penalty,
        cast(null as string) as status,
        cast(null as string) as final_fine,
        inicio_do_cumprimento as first_day,
        case
            when upper(trim(prazo_final_penalidade)) = 'CONSOLIDADO'
                -- The person's terms were added up, and another of their rows has the end.
                then cast(coalesce(
                    max(served_until) over (partition by load_version, register, nome, cpf_cnpj),
                    {{ years_later('served_from', 'years') }}
                ) as string)
            else prazo_final_penalidade
        end as last_day,
        true as is_adverse,
        register as first_decision
    from published_terms
)

{{ list_entries(
    'bcb',
    rows='listings',
    identity=['case_number', 'document', 'name_key', 'detail'],
    detail='first_decision',
    name='nome',
    document='cpf_cnpj',
    category='penalty',
    status='status',
    is_adverse='is_adverse',
    starts='first_day',
    ends='last_day',
    authority="'Banco Central do Brasil'",
    case_number=bare_code('pas'),
    fine='if(is_adverse, final_fine, null)'
) }}
