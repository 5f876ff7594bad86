serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: ""
    resource: pods
    kind: Pod
    objects:
    - {namespace: shop, name: till, pods: {wanted: 1}, status: {errors: [{shape: unschedulable, cause: unbound-claim}]}}
  - group: ""
    resource: persistentvolumeclaims
    kind: PersistentVolumeClaim
    objects:
    - namespace: shop
      name: till-scratch
      owner: {kind: Pod, name: till}
      status: {phase: Pending}
      settings: {status.phase: Pending}
      references: [{field: spec.storageClassName, group: storage.k8s.io, kind: StorageClass, name: nvme}]
want:
  outcome: found
  findings: [{subject: {name: till-scratch}, chain: [{kind: Pod}, {kind: PersistentVolumeClaim}, {kind: StorageClass, broken: true}]}]
