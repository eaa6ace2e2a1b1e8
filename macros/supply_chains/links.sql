{#
    A row per departure of `batches` and pool of arrivals that fits it in time, sex and age, with
    the departure's `carried` columns. A pool is one batch, or a busy period's batches, so a
    departure has at most a few hundred rows however busy its holding is. `fit` is from 0 to 1.
#}
{% macro possible_links(batches, carried) %}
    {% set tolerance = age_tolerance_days() %}
    {# Live animals wait at a plant for days at most. #}
    {% set plant_days = [gathering_days(), 7] | min %}
    {# Joining on a block of days keeps a departure from being tried against a herd's whole history. #}
    {% set block_days %}if(in_yard, {{ gathering_days() + 1 }}, {{ window_days() + period_days() }}){% endset %}

    with arrivals as (
        select * from {{ ref('batches') }}
        where is_arrival
    ),

    -- Two ages fit when the days on which the animals may have been born overlap.
    departed as (
        select
            batches.*,
            classes.sex,
            classes.has_age,
            classes.youngest_days,
            classes.oldest_days,
            day_number - classes.oldest_days - {{ tolerance }} as born_from,
            day_number - classes.youngest_days + {{ tolerance }} as born_until,
            day_number - if(in_yard, {{ gathering_days() }}, {{ window_days() }}) as came_from,
            {{ integer_division('day_number', block_days) }} as own_block
        from {{ batches }} as batches
        left join {{ ref('animal_classes') }} as classes on batches.class_key = classes.class_key
        where not batches.is_arrival
    ),

    departures as ({{ row_per_number(
        '(' ~ row_per_sex('departed') ~ ')', 'own_block - 1', 'own_block', 'block'
    ) }}),

    -- A pool is a busy period's arrivals of one class, or else one day's.
    pooled as (
        select
            coalesce(period_key, batch_key) as pool_key,
            min(herd_key) as herd_key,
            min(class_key) as class_key,
            min(owner_key) as owner_key,
            min({{ integer_division('day_number', block_days) }}) as block,
            min(day_number) as first_day,
            max(day_number) as last_day,
            min(emptyings) as first_emptyings,
            max(emptyings) as emptyings,
            {{ any_true('is_relay') }} as is_relay,
            {{ any_true('ends_chain') }} as ends_chain,
            {{ exact_sum('head') }} as head
        from arrivals
        group by coalesce(period_key, batch_key)
    ),

    aged as (
        select
            pooled.*,
            classes.sex,
            classes.has_age,
            classes.youngest_days,
            classes.oldest_days,
            first_day - classes.oldest_days as born_from,
            last_day - classes.youngest_days as born_until
        from pooled
        left join {{ ref('animal_classes') }} as classes on pooled.class_key = classes.class_key
    ),

    pools as ({{ row_per_sex('aged') }}),

    candidates as (
        select
            departures.batch_key as departure_key,
            {% for column in carried %}departures.{{ column }}, {% endfor %}
            departures.day_number,
            departures.in_yard,
            departures.head as departure_head,
            departures.emptyings as departure_emptyings,
            pools.pool_key,
            pools.first_day,
            pools.last_day,
            pools.first_emptyings,
            pools.emptyings,
            pools.head,
            pools.oldest_days as came_oldest,
            pools.youngest_days as came_youngest,
            departures.oldest_days as went_oldest,
            departures.youngest_days as went_youngest,
            pools.has_age or departures.has_age as has_age,
            least(departures.day_number, departures.born_until + pools.oldest_days) as latest_day,
            greatest(departures.born_from + pools.youngest_days, if(
                pools.ends_chain and departures.in_yard,
                departures.day_number - {{ plant_days }},
                departures.came_from
            )) as earliest_day,
            coalesce(departures.owner_key != pools.owner_key, false) as changes_owner,
            -- Two batches of no stated sex meet under both.
            (departures.is_second_sex and pools.is_second_sex)
            -- A sale within one site does not supply itself, and at most two yards come in a row.
            or (
                departures.is_relay and pools.is_relay
                and (departures.in_yard or departures.owner_key is distinct from pools.owner_key)
            ) as is_ruled_out
        from departures
        -- As an inner join, this would make DuckDB expect few rows, and hold them all in memory.
        left join pools
            on
                departures.herd_key * 2 + departures.sex_key = pools.herd_key * 2 + pools.sex_key
                and departures.block = pools.block
                and departures.day_number >= pools.first_day
                and departures.born_from <= pools.born_until
                and departures.born_until >= pools.born_from
                and departures.came_from <= pools.last_day
    ),

    -- A period is taken day by day unless all of its days fit alike, and lie a month or more back.
    judged as (
        select
            *,
            first_day < last_day and (
                first_day < earliest_day
                or last_day > least(latest_day, day_number - {{ period_days() }})
                or first_emptyings != emptyings
                or day_number - {{ pass_through_days() }} between first_day + 1 and last_day
            ) as is_split
        from candidates
        where coalesce(last_day >= earliest_day and not is_ruled_out, false)
    ),

    busy_days as (
        select * from arrivals
        where period_key is not null
    ),

    pairs as (
        select
            judged.*,
            coalesce(one_day.batch_key, judged.pool_key) as linked_key,
            coalesce(one_day.head, judged.head) as pool_head,
            coalesce(one_day.emptyings, judged.emptyings) < judged.departure_emptyings as was_emptied,
            judged.day_number - coalesce(one_day.day_number, judged.first_day) as longest_stay,
            judged.day_number - coalesce(one_day.day_number, (judged.first_day + judged.last_day) / 2)
                as stay
        from judged
        left join busy_days as one_day
            on if(judged.is_split, judged.pool_key, null) = one_day.period_key
        where
            not judged.is_split
            or one_day.day_number between judged.earliest_day and judged.latest_day
    )

    select
        departure_key,
        linked_key as pool_key,
        {% for column in carried %}{{ column }}, {% endfor %}
        in_yard,
        departure_head,
        pool_head,
        stay,
        longest_stay,
        changes_owner,
        -- How far the two age bands overlap, where a year or more counts in full.
        least(
            (
                least(came_oldest + stay, went_oldest)
                - greatest(came_youngest + stay, went_youngest)
                + {{ tolerance + 1 }}
            ) / {{ 365 + tolerance }},
            1
        )
        -- With no age to bear it out, a stay of over two years is possible and no more.
        * if(has_age or stay <= 730, 1, 0)
        * if(was_emptied, 0.001, 1)
        * if(changes_owner, 0.05, 1) as fit
    from pairs
    -- A farm may have sold calves of its own and kept what it bought. A yard has none.
    where not (in_yard and was_emptied)
{% endmacro %}


{# Each row of `batches` under its `sex_key`, and one of no stated sex under both. #}
{% macro row_per_sex(batches) %}
    {% set ranges %}(
        select *, if(sex = 'MALE', 1, 0) as first_sex, if(sex = 'FEMALE', 0, 1) as last_sex
        from {{ batches }}
    ){% endset %}
    select *, sex_key > first_sex as is_second_sex
    from ({{ row_per_number(ranges, 'first_sex', 'last_sex', 'sex_key') }})
{% endmacro %}
