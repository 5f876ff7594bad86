# The event is the API server's own, and says nothing of a load balancer.
serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: ""
    resource: services
    kind: Service
    objects:
    - {namespace: shop, name: web, status: {since: "2026-03-01T11:59:50Z", phase: Pending, events: [ClusterIPNotAllocated]}}
want:
  outcome: passed
