# The cluster lacks a metrics API too, which is not what stops these.
serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: "autoscaling"
    resource: horizontalpodautoscalers
    kind: HorizontalPodAutoscaler
    objects:
    - namespace: shop
      name: cart
      status: &ambiguous {since: "2026-03-01T10:00:00Z", conditions: [{type: ScalingActive, status: "False", reason: AmbiguousSelector}]}
      settings: {target.cpu: Utilization}
      references: &cart [{field: spec.scaleTargetRef.name, group: apps, kind: Deployment, name: cart}]
    - {namespace: shop, name: cart-by-queue, status: *ambiguous, references: *cart}
  - group: "apps"
    resource: deployments
    kind: Deployment
    objects:
    - {namespace: shop, name: cart, pods: {wanted: 1, ready: 1}}
want:
  outcome: found
  findings: [{subject: {name: cart}, cause: "~shop/cart-by-queue has the same target", fix: {summary: "~Keep one"}}]
