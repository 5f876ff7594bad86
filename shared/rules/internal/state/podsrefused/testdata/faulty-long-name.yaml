serves: [builtins]
snapshot:
  takenAt: "2026-03-01T12:00:00Z"
  cluster: {version: v1.34.3}
  state:
  - group: "apps"
    resource: statefulsets
    kind: StatefulSet
    objects:
    - namespace: shop
      name: a-name-that-leaves-no-room-for-the-hash-of-its-revision
      pods: {wanted: 1}
      status: {events: [FailedCreate], errors: [{shape: invalid, kind: Pod, cause: too-long, field: metadata.labels}]}
want:
  outcome: found
  findings: [{title: "~its name is too long", fix: {summary: "~at most 52 characters"}}]
