{{ auctioned_lots(ref('flagged_purchases'), ['plant_key', 'year'], is_flagged()) }}
