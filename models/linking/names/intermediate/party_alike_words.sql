{{ alike_words(ref('party_name_words'), undocumented_words()) }}
