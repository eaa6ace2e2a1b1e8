{{ config(alias='properties') }}

with repeated as (
    select car_code from {{ ref('stg_car__properties') }}
    where fault is null
    group by car_code
    having count(*) > 1
),

newest_rows as (
    select
        car_code,
        record_key,
        source_file,
        updated_on,
        shape_fault
    from {{ ref('stg_car__properties') }}
    where fault is null and car_code in (select repeated.car_code from repeated)
    qualify rank() over (partition by car_code order by release_date desc, landed_at desc) = 1
),

chosen as (
    -- A code can have several rows: its parts, or one row that ended a page and began the next.
    select
        car_code,
        record_key,
        count(*) over (partition by car_code) as row_count,
        row_number() over (
            partition by car_code
            order by
                shape_fault asc nulls first,
                updated_on desc nulls last,
                source_file asc,
                record_key asc
        ) = 1 as is_first
    from newest_rows
),

merged as (
    select
        published.car_code,
        {{ any_true('published.was_repaired') }} as was_repaired,
        {{ merged_shape(shape_from_wkb('published.shape')) }} as shape
    from {{ ref('stg_car__properties') }} as published
    inner join chosen on published.record_key = chosen.record_key
    where chosen.row_count > 1 and published.shape is not null
    group by published.car_code
),

measured as (
    select
        merged.car_code,
        merged.was_repaired,
        {{ measured_shape('merged.shape') }} as whole
    from merged
),

properties as (
    select
        published.car_code,
        published.status,
        published.property_type,
        published.review_stage,
        published.stated_hectares,
        published.registered_on,
        published.updated_on,
        published.shape_fault,
        published.release_date as loaded_on,
        {% for name in ['shape_hectares', 'west', 'south', 'east', 'north'] -%}
            coalesce((measured.whole).{{ name }}, published.{{ name }}) as {{ name }},
        {% endfor -%}
        coalesce(measured.was_repaired, published.was_repaired) as was_repaired,
        coalesce((measured.whole).shape, {{ shape_from_wkb('published.shape') }}) as shape
    from {{ ref('stg_car__properties') }} as published
    left join repeated on published.car_code = repeated.car_code
    left join chosen on published.record_key = chosen.record_key
    left join measured on published.car_code = measured.car_code
    where published.fault is null and (repeated.car_code is null or chosen.is_first)
),

located as (
    select
        *,
        {{ shape_inner_point('shape') }} as inner_point
    from properties
)

select
    located.car_code,
    located.shape_hectares as hectares,
    located.stated_hectares,
    located.status,
    located.property_type,
    located.review_stage,
    located.registered_on,
    located.updated_on,
    located.inner_point.longitude,
    located.inner_point.latitude,
    located.west,
    located.south,
    located.east,
    located.north,
    located.was_repaired,
    located.shape_fault,
    located.loaded_on,
    located.shape,
    substr(located.car_code, 1, 2) as state,
    substr(located.car_code, 4, 7) as geocode
from located
