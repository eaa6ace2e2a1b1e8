exposures:
  - name: plant_report
    label: A plant's report
    type: dashboard
    description: The HTML page that `porteira report plant` writes.
    owner: {name: Porteira}
    depends_on:
      - ref('holdings')
      - ref('suppliers')
      - ref('supply_sheds')
      - ref('exposures')
      - ref('pass_throughs')
      - ref('list_checks')
      - ref('gaps')
      - ref('method')

  - name: trace
    label: porteira trace
    type: application
    description: A plant's suppliers and exposures, to any depth.
    owner: {name: Porteira}
    depends_on:
      - ref('holdings')
      - ref('method')
