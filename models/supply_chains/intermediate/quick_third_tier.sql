{{ quick_tier(ref('quick_third_purchases')) }}
