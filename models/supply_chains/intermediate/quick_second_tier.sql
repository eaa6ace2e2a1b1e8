{{ quick_tier("(select *, '' as listed_stops from " ~ ref('deliveries') ~ ')') }}
