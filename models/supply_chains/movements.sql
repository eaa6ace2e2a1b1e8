with between_ends as (
    select
        permits.id as permit_id,
        permits.transport_date,
        permits.num_animals as head,
        permits.movement_kind,
        permits.row_source,
        permits.source_file,
        {% for end in permit_ends() %}
            {{ end }}s.holding_id as {{ end }}_holding_id,
            {{ end }}s.party_key as {{ end }}_key,
            permits.{{ end }}_car_code,
        {% endfor %}
        coalesce(extract(year from permits.transport_date), permits.transport_year)
            as transport_year,
        {{ species_key('permits.species') }} as species,
        coalesce(permits.final_movement, false) as final_movement,
        permits.movement_kind = 'slaughter'
        or (permits.movement_kind = 'export' and destination_site.is_port) as ends_chain
    from {{ permits_with_ends() }}
)

select
    between_ends.*,
    coalesce(sent_back.returned_head, 0) as returned_head,
    coalesce({{ day_number('between_ends.transport_date') }}, -999999) * {{ keys_in_day() }}
    + row_number() over (partition by between_ends.transport_date order by between_ends.permit_id)
        as movement_key
from between_ends
left join {{ ref('returns') }} as sent_back on between_ends.permit_id = sent_back.permit_id
where
    between_ends.origin_key != between_ends.destination_key
    or between_ends.origin_holding_id is null
