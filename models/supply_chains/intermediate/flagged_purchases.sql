{{ bought_lots(ref('deliveries'), ['plant_key', 'year'], is_flagged()) }}
