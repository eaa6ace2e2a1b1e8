-- Stored, because the geocoder reads it several times and each list would count for each reading.
select distinct
    city,
    state
from ({{ listed_rows(
    ['city', 'state'], where='geocode is null and city is not null and state is not null'
) }})
