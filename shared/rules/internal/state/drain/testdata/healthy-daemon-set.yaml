# The budget cannot count these Pods, and a drain does not evict them.
serves: [builtins]
snapshot:
  cluster: {version: v1.34.3}
  state:
  - group: "apps"
    resource: daemonsets
    kind: DaemonSet
    objects:
    - {namespace: shop, name: logs, pods: {wanted: 1, ready: 1, labels: {app: logs}}}
  - group: "policy"
    resource: poddisruptionbudgets
    kind: PodDisruptionBudget
    objects:
    - namespace: shop
      name: logs
      settings: {spec.maxUnavailable: "1", status.conditions.reason: SyncFailed}
      references: [{field: spec.selector, kind: Pod, selected: 1, ready: 1, selector: {requirements: [{key: app, operator: In, values: [logs]}]}}]
want:
  outcome: passed
