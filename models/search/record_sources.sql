{# That view counts every record, which is too slow to do for each question. #}
select * from {{ ref('record_coverage') }}
