# Every field of a CRD that a snapshot keeps, and every keyword of a schema.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ledgers.books.test}
spec:
  group: books.test
  scope: Cluster
  names: {plural: ledgers, singular: ledger, kind: Ledger, listKind: Ledgers, shortNames: [lg, ldg], categories: [all]}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {service: {namespace: books, name: converter, path: /convert, port: 8443}}
  versions:
    - {name: v1alpha1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
    - {name: v1beta1, served: true, storage: false, deprecated: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: A ledger.
          required: [currency, owner]
          properties:
            currency: {type: string, default: "", enum: ["", EUR]}
            owner: {type: string, nullable: true, maxLength: 9}
            rate: {type: number, maximum: 1.5}
            port: {x-kubernetes-int-or-string: true}
            entries: {type: array, items: {type: object, properties: {amount: {type: integer}, booked: {type: boolean}}}}
            totals: {type: object, additionalProperties: {type: integer}}
            open: {type: object, additionalProperties: true}
            closed: {type: object, additionalProperties: false}
            template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
