serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: ""
    resource: nodes
    kind: Node
    objects:
    - {name: lost, status: {conditions: [{type: Ready, status: Unknown}]}}
  - group: ""
    resource: pods
    kind: Pod
    objects:
    - {namespace: shop, name: web-a, owner: {group: apps, kind: Deployment, name: web}, deleted: "2026-03-01T10:00:00Z", pods: {}, settings: {spec.nodeName: lost}}
  - group: "apps"
    resource: replicasets
    kind: ReplicaSet
    objects:
    - {namespace: shop, name: web-1, owner: {group: apps, kind: Deployment, name: web}, deleted: "2026-03-01T10:00:00Z", finalizers: [{name: foregroundDeletion}]}
want:
  outcome: found
  findings: [{subject: {name: web-a}, cause: "~Node lost is not ready. As a result: The finalizer foregroundDeletion keeps ReplicaSet"}]
