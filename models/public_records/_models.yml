anchors:
  - &source {name: source, description: "The source, as `porteira run` names it."}
  - &kind {name: kind, description: "What the record is, such as `debt`, `rural_credit` or `donation`."}
  - &document {name: document, description: "The party's CPF or CNPJ, with no punctuation. Null when none is given."}
  - &document_kind {name: document_kind, description: "`cpf`, `cnpj`, `cnpj_root`, `masked_cpf`, `masked_cnpj`, or `other` for an invalid one."}
  - &name {name: name, description: "The party's name, as published."}
  - &party {name: party, description: "The CPF, or the root of the CNPJ, when the document gives it."}
  - &subject_id {name: subject_id, description: "Whom the record names: a whole document, else a mask and a name, else a name. It joins `record_links`."}
  - &other_document {name: other_document, description: "The other party's CPF, CNPJ or CNPJ root, when whole and valid."}
  - &other_name {name: other_name, description: "The other party: the lender, creditor, agency or politician."}
  - &load_version {name: load_version, description: The landing that it comes from.}
  - &first_date {name: first_date, description: The earliest record's date.}
  - &last_date {name: last_date, description: The latest record's date.}
  - &records {name: records, description: How many records there are.}

models:
  - name: records
    description: >
      Facts about people and companies, which are no sanctions. One row per published record and
      party. Most publishers give no key. It is a view, so that loading one source copies no other.
    config: {materialized: view}
    columns:
      - *source
      - *kind
      - *document
      - *document_kind
      - *name
      - {name: date, description: "When it was signed, paid, issued or declared."}
      - {name: amount, description: "In reais of its day, and safe to add up within a source. Null when `not_counted` is not."}
      - {name: stated_amount, description: "The amount as published, even where it must not be added up."}
      - {name: not_counted, description: "Why `amount` is null: `co_debtor`, `repeat`, `passed_on`, `cancelled` or `old_currency`."}
      - *other_document
      - *other_name
      - {name: description, description: "What it was for, in the publisher's words."}
      - {name: status, description: "Its status, in the publisher's words."}
      - {name: reference, description: The publisher's number for it.}
      - {name: state, description: The state that the publisher gives.}
      - {name: period, description: "The year or month of its file, in a source that has them."}
      - {name: source_file, description: The file that it was read from.}
      - {name: source_row, description: "Its place among that file's landed rows, from 1."}
      - *load_version
      - {name: fault, description: "`unreadable_amount`, `unreadable_date`, `rewritten_date`, `invalid_document` or `rounded_document`."}
      - *party
      - *subject_id

  - name: record_coverage
    description: What each source of records can tell, and what it cannot. One row per source.
    config: {materialized: view, alias: coverage}
    columns:
      - *source
      - {name: title, description: What it holds.}
      - {name: evidence, description: "What its layout rests on: `file`, `report` or `inference`."}
      - {name: is_loaded, description: Whether it has any record.}
      - {name: nothing_found_means_none, description: "Whether a document with no record has none, in the loaded periods."}
      - {name: leaves_out, description: Why someone whom it does not name may still have such a record.}
      - {name: missing_tables, description: Its raw tables that are not loaded.}
      - {name: periods, description: The years or months that have records.}
      - {name: release_date, description: "Its newest release's date; null when nobody stated one."}
      - *first_date
      - *last_date
      - *records
      - {name: records_with_document, description: "Those with a valid CPF, CNPJ or CNPJ root."}
      - {name: records_naming_nobody, description: Those with no name and no whole document.}
      - {name: records_with_fault, description: "Those with a `fault`."}
      - {name: rejected_rows, description: "Ragged rows, which are only in `raw.<table>__rejects`."}

  - name: record_totals
    description: >
      The records that name someone, added up. One row per source, kind, document, name and other
      party.
    data_tests:
      - unique_key:
          arguments: {columns: [total_id]}
    columns:
      - {name: total_id, description: A hash of that grain.}
      - *source
      - *kind
      - *subject_id
      - *document
      - *document_kind
      - *party
      - *name
      - *other_document
      - *other_name
      - *records
      - {name: amount, description: "The sum of their `amount`."}
      - {name: records_not_counted, description: How many have an amount that is not in that sum.}
      - *first_date
      - *last_date
      - *load_version

  - name: record_links
    description: Who the records are about, by the tiers of `linking.links`. One row per subject and party.
    data_tests:
      - unique_key:
          arguments: {columns: [subject_id, party]}
    columns:
      - *subject_id
      - {name: party_kind, description: "`person`, `company` or `partner`."}
      - {name: party, description: "A CPF, a CNPJ root, or the `owner_id` of a partner."}
      - {name: tier, description: "`exact`, `probable` or `candidate`."}
      - {name: method, description: "`same_cpf`, `same_cnpj_root`, `mask_and_name` or `same_name`."}
      - {name: score, description: From 0 to 1. It is no probability.}
