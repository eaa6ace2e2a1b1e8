{{ delivered_lots() }}
{{ preferably_ordered_by('plant_key') }}
