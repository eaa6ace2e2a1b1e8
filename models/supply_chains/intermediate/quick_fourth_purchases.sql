{{ quick_purchases(ref('quick_third_tier'), has_finding('exposure')) }}
