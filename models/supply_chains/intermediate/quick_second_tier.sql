{{ quick_tier(ref('quick_second_purchases')) }}
