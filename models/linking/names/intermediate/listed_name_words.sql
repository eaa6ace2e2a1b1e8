with words as (
    {{ listed_words('select name from ' ~ ref('listing_names')) }}
),

undocumented as (
    select listing_names.name
    from {{ ref('listing_names') }} as listing_names
    inner join {{ ref('listings') }} as listings on listing_names.entry_key = listings.entry_key
    where listings.is_name_only
)

select
    *,
    name in (select undocumented.name from undocumented) as is_undocumented
from words
