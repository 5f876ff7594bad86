package shapes

import "strings"

func fieldHas(part string) func(Facts) bool {
	return func(f Facts) bool { return strings.Contains(f.Field, part) }
}

// invalidAnswers explains the field errors that are about a value, and not about changing one.
var invalidAnswers = []answer{{
	cause: TooLong, when: func(f Facts) bool { return strings.HasSuffix(f.Field, "annotations") },
	title: "<object|An object> is too large for client-side apply",
	meaning: "kubectl apply copies the whole manifest into the annotation kubectl.kubernetes.io/last-applied-configuration, and an object's annotations " +
		"may hold only 256 KiB. So a large CRD or ConfigMap is refused, although it has no long annotation of its own.",
	remedy: "Apply it with kubectl apply --server-side, which needs no such annotation. In Argo CD, set the sync option ServerSideApply=true. " +
		"Cutting the schema down would lose fields, and deleting a CRD deletes its objects.",
}, {
	cause: TooLong, kinds: "Secret ConfigMap", when: func(f Facts) bool { return !strings.HasPrefix(f.Field, "metadata") },
	title:   "<object|A Secret or ConfigMap> holds more than 1 MiB",
	meaning: "The limit is for all of its keys together, and cannot be raised.",
	remedy:  "Split or compress the data, or put it in an image or a volume.",
}, {
	cause: TooLong, title: "<field|A field> of <object|an object> is too long[[: the limit is <limit>]]",
	meaning: "A label's value and many names may have 63 characters, a CronJob's name 52, and a port's name 15. Charts build them from the release's name or an image's tag.",
	remedy:  "Shorten the value, or the release name (fullnameOverride). In a template, cut it with trunc 63 and trimSuffix \"-\".",
}, {
	cause: Allocated, when: func(f Facts) bool { return fold(f.Field).has("port") },
	title:   "Node port[[ <port>]] of <object|a Service> is taken",
	meaning: "A node port belongs to one Service in the whole cluster. Another Service has it, in any namespace, or this Service had it under another name.",
	remedy:  "Choose another nodePort, or leave it out so that the server picks one. kubectl get services --all-namespaces shows which Service holds it.",
}, {
	cause: Allocated, title: "The cluster IP that <object|a Service> asks for is taken",
	meaning: "The manifest has a fixed clusterIP that another Service holds. A manifest that was saved from a live Service has one.",
	remedy:  "Remove clusterIP and clusterIPs from the manifest, or choose a free address.",
}, {
	cause: Exhausted, title: "The cluster has no address or node port left for <object|a Service>",
	meaning: "Every one in the Service range is allocated.",
	remedy:  "Remove Services that are not used, make some headless, or extend the range; a ServiceCIDR object adds addresses.",
}, {
	cause: OutOfRange + " " + BadValue, kinds: "Service", fields: "spec.ports.nodePort spec.clusterIP spec.clusterIPs",
	title:   "<field> of <object|a Service> is outside what this cluster allows",
	meaning: "Node ports must be in the API server's range, 30000 to 32767 by default, and a cluster IP in the Service network. A headless Service can have neither.",
	remedy:  "Leave the field out so that the server picks a value, or use one in the range that the message gives.",
}, {
	cause: Forbidden, kinds: "Service", fields: "spec.ports.nodePort",
	title:   "<object|A Service> keeps a nodePort while its type becomes ClusterIP",
	meaning: "The manifest or the live Service still has node ports, which that type may not have.",
	remedy:  "Set nodePort to null on each port in the same change as the type.",
}, {
	cause: SelectorMismatch, kinds: "Job",
	title:   "The manifest of <object|a Job> has the selector of an earlier Job",
	meaning: "The server generates a Job's selector and its controller-uid labels. This manifest was saved from a live Job, or replaces one.",
	remedy:  "Remove spec.selector and the controller-uid labels from the manifest, and create the Job anew.",
}, {
	cause: SelectorMismatch, title: "The selector of <object|a workload> does not match its own Pod template",
	meaning: "Every label in spec.selector must be in spec.template.metadata.labels with the same value. On an update the live selector counts, as it cannot change.",
	remedy:  "Add the selector's labels to the Pod template, and check that no extra label overrides one of them.", actor: chart,
}, {
	cause: Required + " " + BadValue, fields: "metadata.resourceVersion",
	title:   "An update of <object|an object> came without a resourceVersion",
	meaning: "A replace must say which version it replaces. kubectl apply gets this too when the last-applied annotation holds a resourceVersion, and so removes it.",
	remedy:  "Remove resourceVersion from the manifest, and run kubectl apply set-last-applied -f on it, or apply with --server-side. In a program, get the object before you update it.",
}, {
	cause: Forbidden, fields: "metadata.finalizers",
	title:   "<object|An object> is being deleted, and can get no new finalizer",
	meaning: "A manifest or a controller adds a finalizer to an object that already has a deletionTimestamp.",
	remedy:  "Let the deletion finish, and then create the object again.",
}, {
	cause: Exclusive,
	title: "<field|A field> of <object|an object> is set together with a field that excludes it",
	meaning: "Only one of them may be set. If the manifest has just one, the other is in the live object, as a default or from an edit, " +
		"and the patch merged the two.",
	remedy: "Set the unwanted field to null in the manifest, or remove it from the live object with kubectl patch, and apply again.",
}, {
	cause: Forbidden, when: fieldHas("securityContext.privileged"),
	title:   "The API server allows no privileged containers",
	meaning: "It runs without --allow-privileged=true.", remedy: "Drop privileged from the container, or have the cluster's administrator set that flag.",
}, {
	cause: OutOfRange + " " + BadValue, when: fieldHas("resources.requests"),
	title:   "A container of <object|a workload> requests more than its limit",
	meaning: "A request may not exceed the limit. If the manifest sets only one of them, the other is a default from the chart or from a LimitRange.",
	remedy:  "Set both the request and the limit, with the limit no lower.",
}, {
	cause: Dangling, when: fieldHas("volumeMounts"),
	title:   "A container of <object|a workload> mounts a volume that its Pod does not have",
	meaning: "Each volumeMounts entry must name one of spec.volumes. A volume with an error of its own counts as missing.",
	remedy:  "Add the volume or remove the mount. In a chart's values, extraVolumeMounts needs a matching extraVolumes.",
}, {
	kinds: "CustomResourceDefinition", fields: "spec.preserveUnknownFields",
	title:   "<object|A CRD> still has preserveUnknownFields: true from its days as v1beta1",
	meaning: "The live CRD keeps the old default, which rules out defaults and conversion webhooks in the new manifest.",
	remedy:  "Set spec.preserveUnknownFields: false in the manifest or on the live CRD. Fields that the schema lacks are then pruned, so check the objects first.",
}, {
	kinds: "CustomResourceDefinition", when: fieldHas("x-kubernetes-validations"),
	title: "This server does not accept a validation rule of <object|a CRD>",
	meaning: "A rule that does not compile usually calls a CEL function that came in a later Kubernetes. One that costs too much lacks maxItems or maxLength, " +
		"or an older server estimates it higher.",
	remedy: "Install a release of the product that supports this version of Kubernetes, or upgrade the cluster first. Without the rule, the server would accept objects that its controller does not expect.",
	actor:  chart,
}, {
	kinds: "CustomResourceDefinition", cause: Required, fields: "metadata.annotations",
	title:   "<object|A CRD> is in a group that Kubernetes reserves",
	meaning: "A CRD under k8s.io or kubernetes.io needs the annotation api-approved.kubernetes.io.",
	remedy:  `Use a group of your own. To keep the group, set that annotation to a value that starts with "unapproved".`, actor: chart,
}, {
	kinds: "CustomResourceDefinition", when: fieldHas("caBundle"),
	title:   "The caBundle of <object|a CRD> is no certificate",
	meaning: "From 1.31 the server refuses to replace a valid caBundle with a placeholder such as Cg==.",
	remedy:  "Remove caBundle from the manifest, and let the injector set it.", actor: chart,
}, {
	cause: Required, kinds: "Deployment DaemonSet StatefulSet ReplicaSet", fields: "spec.selector",
	meaning: "apps/v1 no longer derives the selector from the Pod template's labels, as the versions before it did.",
	title:   "<object> has no selector",
	remedy:  "Add spec.selector.matchLabels, without any label that holds a version. If the workload exists, copy its live selector exactly.", actor: chart,
}, {
	cause: Required, kinds: "Ingress", when: fieldHas("pathType"), title: "A path of <object> has no pathType",
	meaning: "networking.k8s.io/v1 requires it.", remedy: "Set pathType on each path. ImplementationSpecific keeps the earlier behaviour.", actor: chart,
}, {
	kinds: "Service", fields: "spec.ipFamilies spec.ipFamilyPolicy", title: "<object> asks for an IP family that this cluster lacks",
	meaning: "The cluster's Service network is not dual-stack, or is of the other family.",
	remedy:  "Remove ipFamilies, and set ipFamilyPolicy to PreferDualStack or leave it out.",
}, {
	cause: Required, title: "<object|An object> lacks <field|a field>, which is required",
	meaning: "A value rendered empty or at the wrong indentation, or the manifest is for another version of the API or the CRD, in which the field was optional.",
	remedy:  "Set <field|the field>; kubectl explain describes it. If a controller wrote the object, install the CRD of that controller's own release.",
}, {
	cause: Unsupported, title: "<field|A field> of <object|an object> has a value that this cluster does not support",
	meaning: "The message lists the values that are allowed, and case matters. A value that the product's manual gives may be newer than the installed CRD or the cluster.",
	remedy:  "Use one of the listed values, or update the CRD: Helm never upgrades those in a chart's crds directory.",
}, {
	cause: Duplicate, title: "<field|A list> of <object|an object> has the same entry twice",
	meaning: "Your values add an entry that the chart or a webhook adds too. Or a port was renumbered, and the patch kept the old entry under the same name.",
	remedy:  "Remove or rename one of the two. If the manifest has only one, remove the old entry from the live object.",
}, {
	cause: Dangling, title: "<field|A field> of <object|an object> names something that the object does not have",
	meaning: "The name must match another entry in the same object.", remedy: "Correct the name, or add the entry.",
}, {
	cause: WrongType, title: "<field|A field> of <object|an object> has the wrong type for its CRD",
	meaning: "YAML reads an unquoted number or boolean as such, and an empty value as null. Or the field's type differs between the installed CRD and the manifest's release.",
	remedy:  "Write the value in the type that the message asks for, or install the CRD of the same release as the manifest.",
}, {
	cause: BadName, title: "<field|A field> of <object|an object> has characters that are not allowed",
	meaning: "Names take lower-case letters, digits and hyphens, and labels also capitals, dots and underscores. Both start and end with a letter or a digit. " +
		"An empty template value, a + in a version, or a name that was cut at a hyphen is the usual cause.",
	remedy: "Correct the value where it is built, in the values or the template.",
}, {
	cause: TooMany + " " + OutOfRange, title: "<field|A field> of <object|an object> is outside its bounds",
	meaning: "The message gives the bound. A value that rendered empty counts as 0.", remedy: "Set <field|the field> within that bound.",
}, {
	cause: Forbidden, title: "<field|A field> may not be set on <object|this object>",
	meaning: "Another field's value rules it out, or it needs a feature that this cluster has turned off. The end of the message says which.",
	remedy:  "Remove the field, or change the one that excludes it. If only the live object has it, set it to null in the manifest.",
}, {
	title:   "The server refuses the value of <field|a field> in <object|an object>",
	meaning: "It fails a validation rule of the API or of the CRD, which the end of the message quotes. Nothing was changed.",
	remedy:  "Correct <field|the field> in the manifest or in the chart's values; kubectl explain describes it. Test it with kubectl apply --dry-run=server.",
}}
