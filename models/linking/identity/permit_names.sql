{% for vintage in ['historical'] + var('gta_vintages') %}
    {% for end in permit_ends() %}
        select distinct
            {{ end }}_tax_number as tax_number,
            {{ end }}_farmer as name
        from {{ ref('clean_gtas_' ~ vintage) }}
        {% if not loop.last %}union distinct{% endif %}
    {% endfor %}
    {% if not loop.last %}union distinct{% endif %}
{% endfor %}
