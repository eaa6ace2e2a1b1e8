sources:
  - name: eu
    description: The European Union's consolidated list of financial sanctions.
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          list:
            title: EU financial sanctions
            subject: international
            identifies_by: name
            longest_gap_days: 92
            max_age_days: 31
          publisher: European Commission
          evidence: file
          homepage: https://webgate.ec.europa.eu/fsd/fsf
          licence: Commission reuse policy (Decision 2011/833/EU)
          schedule: 40 6 * * *
          parameters:
            base_url:
              type: url
              default: https://webgate.ec.europa.eu
              description: The Commission's service, or a mirror of it.
          fetch:
            kind: url
            urls: "{base_url}/fsd/fsf/public/files/csvFullSanctionsList_1_1/content"
            # A constant that the Commission publishes, and no secret.
            query: {token: dG9rZW4tMjAxNw}
            save_as: csvFullSanctionsList_1_1.csv
            # The file is made on request.
            timeout_seconds: 300
          release_date:
            in_column: filegenerationdate
    tables:
      - name: eu_sanctions
        description: One row per name, address, birth date, document or citizenship of a listed party.
        config:
          meta:
            porteira:
              files: sanctions
              layout: {format: csv, encoding: utf-8, delimiter: [";", ",", "\t"]}
              min_share_kept: 0.95
              together_by: entity_logicalid
        columns:
          - name: filegenerationdate
          - name: entity_logicalid
          - name: entity_eu_referencenumber
          - name: entity_unitednationid
          - name: entity_designationdate
          - name: entity_designationdetails
          - name: entity_remark
          - name: entity_subjecttype
          - name: entity_subjecttype_classificationcode
          - name: entity_regulation_type
          - name: entity_regulation_organisationtype
          - name: entity_regulation_publicationdate
          - name: entity_regulation_entryintoforcedate
          - name: entity_regulation_numbertitle
          - name: entity_regulation_programme
          - name: entity_regulation_publicationurl
          - name: namealias_lastname
          - name: namealias_firstname
          - name: namealias_middlename
          - name: namealias_wholename
          - name: namealias_namelanguage
          - name: namealias_gender
          - name: namealias_title
          - name: namealias_function
          - name: namealias_logicalid
          - name: namealias_regulationlanguage
          - name: namealias_remark
          - name: namealias_regulation_type
          - name: namealias_regulation_organisationtype
          - name: namealias_regulation_publicationdate
          - name: namealias_regulation_entryintoforcedate
          - name: namealias_regulation_numbertitle
          - name: namealias_regulation_programme
          - name: namealias_regulation_publicationurl
          - name: address_city
          - name: address_street
          - name: address_pobox
          - name: address_zipcode
          - name: address_region
          - name: address_place
          - name: address_asatlistingtime
          - name: address_contactinfo
          - name: address_countryiso2code
          - name: address_countrydescription
          - name: address_logicalid
          - name: address_regulationlanguage
          - name: address_remark
          - name: address_regulation_type
          - name: address_regulation_organisationtype
          - name: address_regulation_publicationdate
          - name: address_regulation_entryintoforcedate
          - name: address_regulation_numbertitle
          - name: address_regulation_programme
          - name: address_regulation_publicationurl
          - name: birthdate_birthdate
          - name: birthdate_day
          - name: birthdate_month
          - name: birthdate_year
          - name: birthdate_yearrangefrom
          - name: birthdate_yearrangeto
          - name: birthdate_circa
          - name: birthdate_calendartype
          - name: birthdate_zipcode
          - name: birthdate_region
          - name: birthdate_place
          - name: birthdate_city
          - name: birthdate_countryiso2code
          - name: birthdate_countrydescription
          - name: birthdate_logicalid
          - name: birthdate_regulationlanguage
          - name: birthdate_remark
          - name: birthdate_regulation_type
          - name: birthdate_regulation_organisationtype
          - name: birthdate_regulation_publicationdate
          - name: birthdate_regulation_entryintoforcedate
          - name: birthdate_regulation_numbertitle
          - name: birthdate_regulation_programme
          - name: birthdate_regulation_publicationurl
          - name: identification_number
          - name: identification_diplomatic
          - name: identification_knownexpired
          - name: identification_knownfalse
          - name: identification_reportedlost
          - name: identification_revokedbyissuer
          - name: identification_issuedby
          - name: identification_issueddate
          - name: identification_validfrom
          - name: identification_validto
          - name: identification_latinnumber
          - name: identification_nameondocument
          - name: identification_typecode
          - name: identification_typedescription
          - name: identification_region
          - name: identification_countryiso2code
          - name: identification_countrydescription
          - name: identification_logicalid
          - name: identification_regulationlanguage
          - name: identification_remark
          - name: identification_regulation_type
          - name: identification_regulation_organisationtype
          - name: identification_regulation_publicationdate
          - name: identification_regulation_entryintoforcedate
          - name: identification_regulation_numbertitle
          - name: identification_regulation_programme
          - name: identification_regulation_publicationurl
          - name: citizenship_region
          - name: citizenship_countryiso2code
          - name: citizenship_countrydescription
          - name: citizenship_logicalid
          - name: citizenship_regulationlanguage
          - name: citizenship_remark
          - name: citizenship_regulation_type
          - name: citizenship_regulation_organisationtype
          - name: citizenship_regulation_publicationdate
          - name: citizenship_regulation_entryintoforcedate
          - name: citizenship_regulation_numbertitle
          - name: citizenship_regulation_programme
          - name: citizenship_regulation_publicationurl

models:
  - name: stg_eu__entries
    description: >
      The EU's list in the shape of `entries`. One row per listed party, and run of releases.
    data_tests:
      - rows_are_readable:
          name: eu_rows_are_readable
          arguments: {key: [entry_id]}
