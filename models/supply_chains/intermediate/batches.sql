{# A period with arrivals on this many days is linked as one, where that loses no accuracy. #}
{% set busy_days = 4 %}
{% set earlier_days -%}
    (partition by herd_key order by day_number rows between unbounded preceding and 1 preceding)
{%- endset %}

with two_way_herds as (
    select distinct departing.origin_herd as herd_key
    from {{ ref('lots') }} as departing
    where
        departing.departure_key is not null
        and departing.origin_herd in (
            select arriving.destination_herd from {{ ref('lots') }} as arriving
            where arriving.arrival_key is not null
        )
),

batches as (
    {% for end, key, in_yard in [
        ('origin', 'departure_key', 'leaves_yard'), ('destination', 'arrival_key', 'enters_yard')
    ] %}
        select
            {{ key }} as batch_key,
            {{ end == 'destination' }} as is_arrival,
            min({{ end }}_herd) as herd_key,
            min({{ end }}_key) as party_key,
            min(day_number) as day_number,
            min(class_key) as class_key,
            {{ any_true(in_yard) }} as in_yard,
            {{ any_true('is_relay') }} as is_relay,
            {{ any_true('ends_chain') }} as ends_chain,
            {{ exact_sum('head') }} as head
        from {{ ref('lots') }}
        where
            {{ key }} is not null
            and {{ end }}_herd in (select two_way_herds.herd_key from two_way_herds)
        group by {{ key }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

herd_days as (
    select
        herd_key,
        day_number,
        sum(cast(round(head) as int64) * if(is_arrival, 1, -1)) as gain,
        sum(if(is_arrival, 0, cast(round(head) as int64))) as sold,
        max(if(is_arrival, day_number, null)) as arrival_day,
        {{ any_true('in_yard') }} as in_yard
    from batches
    group by herd_key, day_number
),

balances as (
    select
        *,
        sum(cast(gain as int64)) over so_far as balance,
        max(arrival_day) over so_far as last_arrival_day
    from herd_days
    window so_far as (
        partition by herd_key order by day_number rows between unbounded preceding and current row
    )
),

-- What was sold beyond the arrivals was bred here or bought earlier, so stock never falls below 0.
stocks as (
    select
        herd_key,
        day_number,
        last_arrival_day,
        -- Selling all that was bought empties the herd. A few animals may have died on a farm.
        sold > 0 and balance - least(coalesce(min(balance) over {{ earlier_days }}, 0), 0)
        between 0 and if(in_yard, 0, sold / 20) as is_emptied
    from balances
),

histories as (
    select
        herd_key,
        day_number,
        day_number - last_arrival_day <= {{ window_days() }} as follows_arrivals,
        cast(coalesce(sum(if(is_emptied, 1, 0)) over {{ earlier_days }}, 0) as int64) as emptyings
    from stocks
),

busy_periods as (
    select {{ period_key('batch_key') }} as period_key
    from batches
    where is_arrival and not in_yard
    group by {{ period_key('batch_key') }}
    having count(*) >= {{ busy_days }}
)

select
    batches.batch_key,
    batches.is_arrival,
    batches.herd_key,
    batches.day_number,
    batches.class_key,
    batches.in_yard,
    batches.is_relay,
    batches.ends_chain,
    batches.head,
    histories.follows_arrivals,
    histories.emptyings,
    if(batches.is_arrival, busy_periods.period_key, null) as period_key,
    if(batches.in_yard, null, sites.owner_key) as owner_key
from batches
inner join histories
    on batches.herd_key = histories.herd_key and batches.day_number = histories.day_number
inner join {{ ref('sites') }} as sites on batches.party_key = sites.party_key
left join busy_periods on {{ period_key('batches.batch_key') }} = busy_periods.period_key
-- The links then lie in order of their holdings, and a walk reads fewer of them.
{{ preferably_ordered_by('batches.is_arrival, batches.batch_key') }}
