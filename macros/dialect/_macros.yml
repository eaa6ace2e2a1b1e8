macros:
  - name: stored_by
    description: Clusters and partitions the model's table on BigQuery. It does nothing on DuckDB.
    arguments:
      - {name: cluster, type: "list[string]", description: Up to four columns to cluster by.}
      - {name: year, type: "optional[string]", description: "A column of years, to partition by."}
