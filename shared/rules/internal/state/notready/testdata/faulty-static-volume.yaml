# The second claim has a volume that fits, and waits for its first Pod.
serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: ""
    resource: persistentvolumeclaims
    kind: PersistentVolumeClaim
    objects:
    - namespace: shop
      name: large
      status: {since: "2026-03-01T10:00:00Z", phase: Pending, events: [ProvisioningFailed]}
      settings: {status.phase: Pending, spec.accessModes: ReadWriteOnce, spec.resources.requests.storage: 8Gi}
      references: &local [{field: spec.storageClassName, group: storage.k8s.io, kind: StorageClass, name: local}]
    - namespace: shop
      name: medium
      status: {since: "2026-03-01T10:00:00Z", phase: Pending}
      settings: {status.phase: Pending, spec.accessModes: ReadWriteOnce, spec.resources.requests.storage: 2Gi}
      references: *local
  - group: ""
    resource: persistentvolumes
    kind: PersistentVolume
    objects:
    - {name: a, settings: {status.phase: Available, spec.accessModes: ReadWriteOnce, spec.capacity.storage: 1Gi}, references: *local}
    - {name: b, settings: {status.phase: Available, spec.accessModes: ReadWriteOnce, spec.capacity.storage: 2Gi}, references: *local}
  - group: "storage.k8s.io"
    resource: storageclasses
    kind: StorageClass
    objects:
    - {name: local, settings: {provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}}
want:
  outcome: found
  findings: [{subject: {name: large}, cause: "~is free, but it has 2Gi, and the claim asks for 8Gi"}]
