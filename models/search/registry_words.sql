{{ word_index(ref('registry_names'), 0) }}
