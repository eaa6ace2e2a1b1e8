{# A period with arrivals on this many days is linked as one, where that loses no accuracy. #}
{% set busy_days = 4 %}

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

balances as (
    select
        *,
        sum(cast(round(head) as int64) * if(is_arrival, 1, -1)) over (
            partition by herd_key order by day_number
            range between unbounded preceding and current row
        ) as balance,
        max(if(is_arrival, day_number, null)) over (
            partition by herd_key order by day_number
            range between unbounded preceding and current row
        ) as last_arrival_day,
        sum(if(is_arrival, 0, cast(round(head) as int64))) over (
            partition by herd_key order by day_number range between current row and current row
        ) as sold
    from batches
),

-- What was sold beyond the arrivals was bred here or bought earlier, so stock never falls below 0.
stocks as (
    select
        *,
        balance - least(coalesce(min(balance) over earlier_days, 0), 0) as stock,
        -- A few animals may have died on a farm.
        if(in_yard, 0, sold / 20) as losses
    from balances
    window earlier_days as (
        partition by herd_key order by day_number range between unbounded preceding and 1 preceding
    )
),

busy_periods as (
    select {{ period_key('batch_key') }} as period_key
    from batches
    where is_arrival and not in_yard
    group by {{ period_key('batch_key') }}
    having count(*) >= {{ busy_days }}
)

select
    stocks.batch_key,
    stocks.is_arrival,
    stocks.herd_key,
    stocks.day_number,
    stocks.class_key,
    stocks.in_yard,
    stocks.is_relay,
    stocks.ends_chain,
    stocks.head,
    stocks.day_number - stocks.last_arrival_day <= {{ window_days() }} as follows_arrivals,
    if(stocks.is_arrival, busy_periods.period_key, null) as period_key,
    if(stocks.in_yard, null, sites.owner_key) as owner_key,
    -- Selling all that was bought empties the herd.
    coalesce(sum(if(stocks.sold > 0 and stocks.stock between 0 and stocks.losses, 1, 0)) over (
        partition by stocks.herd_key order by stocks.day_number
        range between unbounded preceding and 1 preceding
    ), 0) as emptyings
from stocks
inner join {{ ref('sites') }} as sites on stocks.party_key = sites.party_key
left join busy_periods on {{ period_key('stocks.batch_key') }} = busy_periods.period_key
