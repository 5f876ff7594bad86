# The node is ready, so nobody is told to give it up.
serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: ""
    resource: nodes
    kind: Node
    objects:
    - {name: full, status: {conditions: [{type: DiskPressure, status: "True"}]}}
  - group: ""
    resource: pods
    kind: Pod
    objects:
    - {namespace: shop, name: web-a, deleted: "2026-03-01T10:00:00Z", pods: {}, settings: {spec.nodeName: full}}
want:
  outcome: found
  findings: [{subject: {name: web-a}, fix: {summary: "~Check its node."}}]
