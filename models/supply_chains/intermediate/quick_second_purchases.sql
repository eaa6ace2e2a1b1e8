{{ quick_purchases("(select *, '' as listed_stops from " ~ ref('deliveries') ~ ')') }}
