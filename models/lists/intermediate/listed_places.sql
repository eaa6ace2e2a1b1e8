with listed as (
    {{ listed_rows(
        ['city', 'state'], where='geocode is null and city is not null and state is not null'
    ) }}
)

select
    city as listed_city,
    state as listed_state,
    geocode as found_geocode
from ({{ geocode_places('select city, state from listed') }})
