with published as (
    {{ land_rows(source('clearing_permits', 'clearing_permits'), has_shapes=false) }}
)

select
    nro_autorizacao as permit_number,
    {{ car_code('nro_car_imovel_rural') }} as car_code,
    cpf_cnpj_detentor as written_document,
    nome_detentor as holder_name,
    imovel_rural_vinculado as property_name,
    upper(uf) as state,
    municipio as municipality,
    {{ parse_date('data_de_emissao') }} as issued_on,
    {{ parse_date('data_de_validade') }} as valid_until,
    situacao as status,
    {{ parse_date('data_da_situacao') }} as status_on,
    {{ parse_measure('area_total_proj') }} as hectares,
    finalidade_supressao as purpose,
    {{ biome_in('bioma') }} as biome,
    {{ parse_measure('longitude_ponto_centr_empreend') }} as longitude,
    {{ parse_measure('latitude_ponto_centr_empreend') }} as latitude,
    case
        when nro_autorizacao is null then 'it has no number'
        when data_de_emissao is not null and {{ parse_date('data_de_emissao') }} is null
            then 'its date cannot be read: ' || data_de_emissao
    end as fault,
    {{ load_columns() | join(', ') }}
from published
