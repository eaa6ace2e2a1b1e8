{# Python patterns for the parts of a statement in which a blank or a `--` is no layout. #}
{% macro quoted_text_pattern() %}
    {% set escaped = "'(?:\\\\.|[^'\\\\])*'" %}
    {% set duckdb = [
        '[eE](?:' ~ escaped ~ ')+', "(?:'[^']*')+", '(?:"[^"]*")+', '\\$\\w*\\$.*?\\$\\w*\\$'
    ] %}
    {% set bigquery = ["'{3}.*?'{3}", '"{3}.*?"{3}', escaped, escaped | replace("'", '"'), '`[^`]*`'] %}
    {{ return(by_dialect(duckdb, bigquery) | join('|')) }}
{% endmacro %}


{% macro comment_pattern() %}
    {{ return('--[^\\n]*|/\\*.*?\\*/' ~ by_dialect('', '|#[^\\n]*')) }}
{% endmacro %}
