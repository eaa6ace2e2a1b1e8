{#
    A farm's name without what lists and permits write differently: the word `FAZENDA`, the plot
    or road after it, particles, and the saints' abbreviations.
#}
{% macro farm_key(text) -%}
    {% set name = namespace(words=name_key(
        regexp_replace_all(text, '(?i)^(\\s*faz[a-z.]* +\\pL.*?)(?:[,;(/]| [-–] ).*', '\\1')
    )) -%}
    {% for written, plain in [
        (' (?:D[AEO]S?|E) ', ' '),
        ('\\b(?:NOSSA|NSA|N) (?:SENHORA|SRA|SA|S)\\b', 'NS'),
        ('\\b(?:SANT[AO]|ST[AO]|SAO)\\b', 'S'),
    ] -%}
        {% set name.words = regexp_replace_all(name.words, written, plain) -%}
    {% endfor -%}
    {{ regexp_replace_all(establishment_name_key(name.words), '^FAZ ', '') }}
{%- endmacro %}
