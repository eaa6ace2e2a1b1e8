{{ quick_purchases(ref('quick_second_tier')) }}
