{{ quick_tier(ref('deliveries')) }}
