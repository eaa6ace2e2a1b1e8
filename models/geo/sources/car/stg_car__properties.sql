with published as (
    {{ land_rows(source('car', 'car')) }}
),

coded as (
    select *, {{ car_code('cod_imovel') }} as car_code
    from published
)

select
    car_code,
    case substr(upper(status_imovel), 1, 2)
        when 'AT' then 'active'
        when 'PE' then 'pending'
        when 'SU' then 'suspended'
        when 'CA' then 'cancelled'
    end as status,
    upper(tipo_imovel) as property_type,
    condicao as review_stage,
    {{ parse_measure('area') }} as stated_hectares,
    {{ parse_date('dat_criacao') }} as registered_on,
    {{ parse_date('data_atualizacao') }} as updated_on,
    case
        -- SICAR's other themes, such as legal reserves, carry the property's code too.
        when upper(cod_tema) != 'AREA_IMOVEL' then 'it is of the theme ' || cod_tema
        when not {{ regexp_contains("coalesce(car_code, '')", '^[A-Z]{2}-[0-9]{7}-') }}
            then 'it has no federal CAR code'
    end as fault,
    {{ (shape_column_types() | list + load_columns()) | join(', ') }}
from coded
