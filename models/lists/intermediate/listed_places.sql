select
    city as listed_city,
    state as listed_state,
    geocode as found_geocode
from ({{ geocode_places('select city, state from ' ~ ref('listed_towns')) }})
