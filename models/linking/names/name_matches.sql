{{ entries_named(
    search_names(
        ref('party_name_words'), undocumented_words(), ref('party_alike_words'), words_are_many=true
    ),
    ref('listing_names')
    ~ ' where entry_key in (select entry_key from ' ~ ref('listings') ~ ' where is_name_only)'
) }}
