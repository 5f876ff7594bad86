# The cluster lacks metrics-server too, which neither of these needs.
serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: "autoscaling"
    resource: horizontalpodautoscalers
    kind: HorizontalPodAutoscaler
    objects:
    - {namespace: shop, name: agent, settings: {target.cpu: Utilization}, status: {since: "2026-03-01T10:00:00Z", conditions: [{type: AbleToScale, status: "False", reason: FailedGetScale}]}}
    - {namespace: shop, name: queue, status: {since: "2026-03-01T10:00:00Z", conditions: [{type: ScalingActive, status: "False", reason: FailedGetExternalMetric}]}}
want:
  outcome: found
  findings:
  - {subject: {name: agent}, cause: "~cannot read the scale of its target"}
  - {subject: {name: queue}, cause: "~no APIService for external.metrics.k8s.io", fix: {summary: "~such as KEDA"}}
