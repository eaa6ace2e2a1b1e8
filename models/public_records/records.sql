select
    *, -- noqa: AM04
    case
        when document_kind in ('cpf', 'cnpj', 'cnpj_root') then {{ party_of('document') }}
    end as party,
    case
        when document_kind in ('cpf', 'cnpj', 'cnpj_root') then document
        when document_kind in ('masked_cpf', 'masked_cnpj') then document || ':' || name
        else ':' || name
    end as subject_id
from ({{ staged_rows('PORTEIRA_RECORDS', 'records', ['*'], linted='linted_records') }})
