{#
    The steps of `name_matches`, for names that are in no table. Whoever runs them puts a table in
    place of each word in capitals: the names, and then what the earlier steps gave.
#}
{% set listed = ref('listed_name_words') %}

select
    {{ text_literal(sought_words('select name from {given_names}', listed)) }} as words_query,
    {{ text_literal(alike_words('{given_words}', listed)) }} as alike_query,
    {{ text_literal(entries_named(
        search_names('{given_words}', listed, '{alike_words}'), ref('listing_names')
    )) }} as matches_query
