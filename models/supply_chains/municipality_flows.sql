with flows as (
    select
        {% for end in permit_ends() %}
            {{ end }}_geocode,
            {{ end }}_state,
        {% endfor %}
        coalesce(extract(year from transport_date), transport_year) as year,
        species,
        species_purpose as purpose,
        movement_kind,
        count(*) as permits,
        count(*) - count(num_animals) as uncounted_permits,
        sum(num_animals) as head
    from {{ supply_chain_permits() }}
    where {{ is_counted('info_status') }}
    group by 1, 2, 3, 4, 5, 6, 7, 8
)

select
    {% for end in permit_ends() %}
        flows.{{ end }}_geocode,
        {{ end }}s.name as {{ end }}_city,
        coalesce({{ end }}s.state, flows.{{ end }}_state) as {{ end }}_state,
    {% endfor %}
    flows.year,
    {{ species_key('flows.species') }} as species,
    flows.purpose,
    flows.movement_kind,
    cast(sum(flows.permits) as int64) as permits,
    cast(sum(flows.head) as int64) as head,
    cast(sum(flows.uncounted_permits) as int64) as uncounted_permits
from flows
{% for end in permit_ends() %}
    left join {{ ref('municipalities') }} as {{ end }}s
        on flows.{{ end }}_geocode = {{ end }}s.geocode
{% endfor %}
group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
