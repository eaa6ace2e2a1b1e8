# Porteira reads profiles/profiles.yml, and plain dbt its copy beside dbt_project.yml. Edit both.
porteira:
  target: "{{ env_var('PORTEIRA_TARGET', 'duckdb') }}"
  outputs:
    duckdb:
      type: duckdb
      # The plugin puts this file under PORTEIRA_HOME, limits memory and shows the landed data.
      path: porteira.duckdb
      plugins:
        - module: porteira.warehouse.dbt_plugin
      schema: raw
      threads: "{{ env_var('PORTEIRA_DBT_THREADS', '2') | as_number }}"

    bigquery:
      type: bigquery
      # Google's application default credentials, unless an access token is given.
      method: "{{ 'oauth-secrets' if env_var('PORTEIRA_BIGQUERY_TOKEN', '') else 'oauth' }}"
      token: "{{ env_var('PORTEIRA_BIGQUERY_TOKEN', '') }}"
      api_endpoint: "{{ env_var('PORTEIRA_BIGQUERY_ENDPOINT', '') }}"
      project: "{{ env_var('PORTEIRA_BIGQUERY_PROJECT') }}"
      location: "{{ env_var('PORTEIRA_BIGQUERY_LOCATION', '') or 'US' }}"
      schema: "{{ env_var('PORTEIRA_BIGQUERY_PREFIX', 'porteira_') }}raw"
      maximum_bytes_billed: >-
        {{ ((env_var('PORTEIRA_BIGQUERY_MAX_GB', '') or '500') | int(1) * 2 ** 30) | as_number }}
      threads: "{{ env_var('PORTEIRA_DBT_THREADS', '4') | as_number }}"

    # Nothing is built on Athena: this target tests the exported tables.
    athena:
      type: athena
      database: awsdatacatalog
      schema: "{{ env_var('PORTEIRA_ATHENA_DATABASE', '') or 'gta' }}"
      region_name: "{{ env_var('AWS_REGION', '') or env_var('AWS_DEFAULT_REGION') }}"
      work_group: "{{ env_var('PORTEIRA_ATHENA_WORKGROUP', '') or 'primary' }}"
      s3_staging_dir: "{{ env_var('PORTEIRA_ATHENA_RESULTS', '') }}"
      threads: "{{ env_var('PORTEIRA_DBT_THREADS', '4') | as_number }}"
