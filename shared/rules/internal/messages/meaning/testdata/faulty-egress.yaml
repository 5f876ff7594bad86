serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  inputs: {symptoms: [{shape: dns-failed, cause: timeout}]}
  state:
  - group: ""
    resource: pods
    kind: Pod
    objects:
    - {namespace: shop, name: calm, pods: {wanted: 1, ready: 1}}
    - namespace: shop
      name: till
      pods: {wanted: 1, containers: [{name: main}]}
      status: {since: "2026-03-01T10:00:00Z", containers: [{name: main, reason: CrashLoopBackOff}], errors: [{shape: server-unreachable, cause: timeout}]}
  - group: "networking.k8s.io"
    resource: networkpolicies
    kind: NetworkPolicy
    objects:
    - {namespace: shop, name: deny, settings: {spec.policyTypes: "Ingress,Egress"}, references: [{field: spec.podSelector, kind: Pod, optional: true, selector: {}}]}
    - {namespace: shop, name: inbound, settings: {spec.policyTypes: Ingress}, references: [{field: spec.podSelector, kind: Pod, optional: true, selector: {}}]}
want:
  outcome: found
  findings: [{confidence: likely, cause: "~the egress of Pod shop/till is limited by NetworkPolicy shop/deny."}]
