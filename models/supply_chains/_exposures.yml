exposures:
  - name: plant_report
    label: A plant's report
    type: dashboard
    description: The HTML page that `porteira report plant` writes.
    owner: {name: Porteira}
    depends_on:
      - ref('holdings')
      - ref('gaps')
      - ref('method')
      - ref('finding_queries')
      - ref('quick_passes')

  - name: trace
    label: porteira trace
    type: application
    description: A plant's suppliers, exposures and leads, to any depth.
    owner: {name: Porteira}
    depends_on:
      - ref('holdings')
      - ref('gaps')
      - ref('method')
      - ref('finding_queries')
      - ref('quick_passes')

  - name: trace_forward
    label: porteira trace --forward
    type: application
    description: The plants and ports that a farmer's animals reached, to any depth.
    owner: {name: Porteira}
    depends_on:
      - ref('forward_queries')
      - ref('finding_queries')
      - ref('method')

  - name: plants
    label: porteira plants
    type: application
    description: Plants ranked by the head that came from listed suppliers.
    owner: {name: Porteira}
    depends_on:
      - ref('ranking_queries')
      - ref('finding_queries')
      - ref('method')
