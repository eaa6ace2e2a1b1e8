{{ word_index(ref('subject_names'), '1 + coalesce(permits, 0)') }}
