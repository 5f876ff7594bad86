# Only the first has waited long for a scheduler of its own.
serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: ""
    resource: pods
    kind: Pod
    objects:
    - {namespace: shop, name: a, pods: {wanted: 1}, settings: {spec.schedulerName: gang}, status: {since: "2026-03-01T10:00:00Z", unseen: true}}
    - {namespace: shop, name: b, pods: {wanted: 1}, settings: {spec.schedulerName: gang}, status: {since: "2026-03-01T11:59:50Z", unseen: true}}
    - {namespace: shop, name: c, pods: {wanted: 1}, settings: {spec.schedulerName: default-scheduler}, status: {since: "2026-03-01T10:00:00Z", unseen: true}}
want:
  outcome: found
  findings: [{severity: warning, subject: {name: a}, title: "~waits for the scheduler gang"}]
