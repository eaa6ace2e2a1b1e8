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

    departures as ({{ row_per_number(
        '(select *, ' ~ integer_division('day_number', block_days) ~ ' as own_block from '
        ~ batches ~ ' where not is_arrival)',
        'own_block - 1',
        'own_block',
        'block'
    ) }}),

    -- A pool is a busy period's arrivals of one class, or else one day's.
    pools as (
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

    fitting_classes as ({{ fitting_classes() }}),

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
            fits.came_oldest,
            fits.came_youngest,
            fits.went_oldest,
            fits.went_youngest,
            fits.has_age,
            departures.day_number - fits.shortest as latest_day,
            departures.day_number - least(fits.longest, case
                when pools.ends_chain and departures.in_yard then {{ plant_days }}
                when departures.in_yard then {{ gathering_days() }}
                else {{ window_days() }}
            end) as earliest_day,
            coalesce(departures.owner_key != pools.owner_key, false) as changes_owner
        from departures
        -- As inner joins, these would make DuckDB expect few rows, and hold them all in memory.
        left join pools
            on
                departures.herd_key = pools.herd_key
                and departures.day_number >= pools.first_day
                and departures.block = pools.block
                -- A sale within one site does not supply itself, and at most two yards come in a row.
                and not (
                    departures.is_relay and pools.is_relay
                    and (departures.in_yard or departures.owner_key is distinct from pools.owner_key)
                )
        left join fitting_classes as fits
            on pools.class_key = fits.arrival_class and departures.class_key = fits.departure_class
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
        where coalesce(last_day >= earliest_day and first_day <= latest_day, false)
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


{# Each two classes of animals, with the stays in which one of the first may grow into the second. #}
{% macro fitting_classes() %}
    select
        came.class_key as arrival_class,
        went.class_key as departure_class,
        came.oldest_days as came_oldest,
        came.youngest_days as came_youngest,
        went.oldest_days as went_oldest,
        went.youngest_days as went_youngest,
        came.has_age or went.has_age as has_age,
        greatest(went.youngest_days - came.oldest_days - {{ age_tolerance_days() }}, 0) as shortest,
        went.oldest_days - came.youngest_days + {{ age_tolerance_days() }} as longest
    from {{ ref('animal_classes') }} as came
    inner join {{ ref('animal_classes') }} as went on came.species_key = went.species_key
    where came.sex = went.sex or came.sex = '' or went.sex = ''
{% endmacro %}
