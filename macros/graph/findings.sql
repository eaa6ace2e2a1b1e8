{# The rows of `exposures` or `leads`, summed up into edges from the supplier to the plant. #}
{% macro finding_edges(findings) %}
    with ends as (
        select
            *,
            -- A supplier whose farm the permits do not name is drawn as its owner.
            if(supplier_id is null and length(tax_number) = 11, tax_number, null) as cpf,
            if(supplier_id is null and length(tax_number) = 14, substr(tax_number, 1, 8), null)
                as cnpj_root
        from {{ findings }}
    )

    {% set grain = 'supplier_id, cpf, cnpj_root, plant_id, species, year, tier, kind, entry_key, buyer_id' %}
    select
        {{ grain }},
        min(list) as list,
        min(entry_id) as entry_id,
        {{ exact_sum('head') }} as head,
        count(*) as permits,
        min(transport_date) as first_on,
        max(transport_date) as last_on,
        '{{ supply_chain_vintage() }}' as load_version
    from ends
    group by {{ grain }}
{% endmacro %}
