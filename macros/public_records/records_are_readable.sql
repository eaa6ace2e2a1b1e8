{#
    The quality gate of a source of records. A few faults are the publisher's slips, which are kept
    with a warning. More mean a changed layout or a mangled file, and the error says which.
#}
{% test records_are_readable(model) %}
    {{ config(severity='warn', meta={'meaning':
        'some records have a value that cannot be read. See `fault` in public_records.records'
    }) }}

    with faults as (
        select
            fault,
            count(*) as found,
            min(source_file || ', row ' || cast(source_row as string)) as example,
            sum(count(*)) over () as total
        from {{ model }}
        group by fault
    )

    select fault from faults
    where
        fault is not null
        and case
            when found <= case
                when fault in ('rounded_document', 'rewritten_date') then 0.02 * total
                when fault = 'invalid_document' then greatest(20, 0.2 * total)
                when found = total then 0
                when fault = 'unreadable_amount' then greatest(1, 0.02 * total)
                else greatest(2, 0.2 * total)
            end then true
            else error(
                cast(found as string) || ' of ' || cast(total as string) || ' records have the fault '
                || fault || ', such as ' || example || '. The layout has changed, or a spreadsheet '
                || 'has saved the file. Load it as it was published.'
            )
        end
{% endtest %}
