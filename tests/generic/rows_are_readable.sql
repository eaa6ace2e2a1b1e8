{#
    The quality gate of a staging model that has the columns `damage` and `fault`. A few bad rows
    are the publisher's slips: they are kept, with a warning. A broken key, or many bad rows, mean
    a changed format or a mangled file. That raises an error, since a count would not say why.
#}
{% test rows_are_readable(model, key=[], code_pattern='^[0-9]+$') %}
    {{ config(severity='warn') }}

    with newest as (
        -- A list's model also has what earlier releases had, which passed this test then.
        select * from {{ model }} {{ 'where is_current' if model.identifier.endswith('__entries') }}
    ),

    refusals as (
        {% if key -%}
            select
                'A code is missing or malformed, or stands on rows that differ: ' || min(
                    coalesce({{ key[0] }}, '(empty)')
                ) as refusal
            from (
                select {{ key[0] }} from newest
                group by {{ key | join(', ') }}
                having count(*) > 1 or not coalesce({{ regexp_contains(key[0], code_pattern) }}, false)
            )
            union all
        {%- endif %}
        select
            case
                when countif(damage is not null) > 0.02 * count(*)
                    then 'The file seems to have been saved by a spreadsheet: ' || min(damage)
                    || '. Load the file as it was published.'
                when countif(fault is not null) > greatest(20, 0.2 * count(*))
                    then cast(countif(fault is not null) as string) || ' of '
                    || cast(count(*) as string) || ' rows cannot be read. In one, ' || min(fault)
                    || '.'
            end as refusal
        from newest
    )

    select coalesce(damage, fault) as finding from newest
    where coalesce(damage, fault) is not null
    union all
    select refusal from refusals
    where case when refusal is not null then error(refusal) else false end
{% endtest %}
