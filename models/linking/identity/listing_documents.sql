select
    entry_key,
    coalesce(cpf, cnpj_root) as party
from {{ ref('listings') }}
where coalesce(cpf, cnpj_root) is not null
