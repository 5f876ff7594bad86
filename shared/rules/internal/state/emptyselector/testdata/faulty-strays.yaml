# Only shop/web is at fault. The others name their port, or are for peers.
serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: "apps"
    resource: deployments
    kind: Deployment
    objects:
    - {namespace: shop, name: idle, pods: {labels: {app: shop}}}
    - {namespace: shop, name: web, pods: {wanted: 1, ready: 1, labels: {app: shop}, containers: [{name: main, ports: [{name: http, number: 8080}]}]}}
    - {namespace: shop, name: worker, pods: {wanted: 1, ready: 1, labels: {app: shop}, containers: [{name: main}]}}
  - group: ""
    resource: services
    kind: Service
    objects:
    - {namespace: shop, name: named, ports: [{number: 80, target: http}], references: &all [{field: spec.selector, kind: Pod, selector: {requirements: [{key: app, operator: In, values: [shop]}]}}]}
    - {namespace: shop, name: peers, ports: [{number: 8080}], settings: {spec.publishNotReadyAddresses: "true"}, references: *all}
    - {namespace: shop, name: web, ports: [{number: 80, target: "8080"}], references: *all}
want:
  outcome: found
  findings: [{severity: warning, subject: {name: web}, title: "~also selects Deployment shop/worker", related: [{name: worker}, {name: web}]}]
