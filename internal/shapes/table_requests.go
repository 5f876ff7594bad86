package shapes

// The shapes of a request that is wrong in itself, or that fails for a reason that the server does not give.
const (
	// PatchFailed is a patch that cannot be computed or applied. It has the object.
	PatchFailed = "patch-failed"
	// BadRequest has a Cause for each common mistake, and the object.
	BadRequest = "bad-request"
	// AdmissionRefused is an "is forbidden" whose reason has no shape of its own. It has the object.
	AdmissionRefused = "admission-refused"
	// KubeletUnreachable is the API server failing to reach a node, with the Cause of a failed call.
	KubeletUnreachable = "kubelet-unreachable"
)

// The causes of those shapes.
const (
	mergeKey      = "merge-key"
	listOrder     = "list-order"
	jsonPath      = "json-path"
	patchType     = "patch-type"
	noMethod      = "no-method"
	noObjects     = "no-objects"
	noName        = "no-name"
	elsewhere     = "other-namespace"
	savedState    = "saved-state"
	badOwner      = "bad-owner"
	notAccepted   = "not-accepted"
	noScheme      = "no-scheme"
	fieldSelector = "field-selector"
)

var requestShapes = []Shape{
	{
		Name: PatchFailed, Words: "`does not contain declared merge key`, `The order in patch list`, `omits key field`, `doc is missing path`",
		patterns: []pattern{
			{template: `does not contain declared merge key: <key>`, cause: mergeKey, refine: wrapped},
			{template: `has an element that omits key field "<key>"`, cause: mergeKey, refine: wrapped},
			{template: `The order in patch list`, cause: listOrder, refine: wrapped},
			{template: `operation does not apply: doc is missing`, cause: jsonPath, refine: wrapped},
			{template: `the body of the request was in an unknown format`, cause: patchType, refine: wrapped},
			{template: `strategic merge patch is not supported`, cause: patchType},
			{template: `error when applying patch:`, refine: skipPatch},
			{template: `failed to create patch`, vague: true, refine: wrapped},
			{template: `the server rejected our request due to an error in our request`, vague: true, refine: requestedObject},
		},
		claim: "a patch[[ of <object>]] could not be applied[[ (<cause>)]]",
		answers: []answer{{
			cause: mergeKey, title: "An entry of a list lacks <field>, by which patches match entries",
			meaning: "The key is misspelled or empty, or a stray dash has split one entry in two. The first install may have dropped it in silence.",
			remedy:  "Give every entry of that list its <field>. If the bad entry is in Helm's stored manifest, roll back to a revision without it first.", actor: chart,
		}, {
			cause: listOrder, title: "A list in <object|an object> has the same key twice, so it cannot be patched",
			meaning: "Usually an environment variable is set twice, by the chart and by your values. A create accepts that, and the next change fails.",
			remedy:  "Remove the duplicate from the manifest, and from the live object with kubectl edit, and apply again.",
		}, {
			cause: jsonPath, title: "A JSON patch names a path that <object|the object> does not have",
			meaning: "replace and remove need the path to exist, and add needs its parent. The patch may come from Kustomize or from a mutating webhook.",
			remedy:  "Compare the path with the object. Add the parent first, and write a / inside a key as ~1.",
		}, {
			cause: patchType, title: "The server does not take this type of patch for <object|this kind>",
			meaning: "Custom resources have no strategic merge patch, and a patch needs its own content type.", remedy: "Use a merge patch (kubectl patch --type=merge), or server-side apply.",
		}, {
			title:   "A patch does not fit <object|its object>",
			meaning: "A path in it does not exist, one of its tests failed, or the old, new and live forms of the object cannot be merged.",
			remedy:  "Print the patch (kubectl -v=8, helm --debug) and compare it with the live object.",
		}},
		Examples: []Example{{`failed to create patch: map: map[name:data] does not contain declared merge key: mountPath`, "cause=merge-key field=mountPath"}},
	},
	{
		Name: BadRequest, Words: "`does not allow this method`, `does not match the namespace`, `resource name may not be empty`, `no objects passed to apply`, `cross-namespace owner references`",
		patterns: []pattern{
			{template: `the server does not allow this method on the requested resource`, cause: noMethod, refine: requestedObject},
			{template: `no objects passed to `, cause: noObjects},
			{template: `no objects visited`, cause: noObjects},
			{template: `error: no matching resources found`, cause: noObjects},
			{template: `resource name may not be empty`, cause: noName},
			{template: `cannot use generate name with apply`, cause: noName},
			{template: `field label not supported: <key>`, cause: fieldSelector},
			{template: `an empty namespace may not be set`, cause: elsewhere},
			{template: `the namespace from the provided object "<namespace>" does not match the namespace "<other namespace>"`, cause: elsewhere},
			{template: `the namespace of the object (<namespace>) does not match the namespace on the request (<other namespace>)`, cause: elsewhere},
			{template: `the namespace of the provided object does not match`, cause: elsewhere},
			{template: `does not match the name on the URL`, cause: noName},
			{template: `resourceVersion should not be set on objects to be created`, cause: savedState, refine: wrapped},
			{template: `metadata.managedFields must be nil`, cause: savedState, refine: wrapped},
			{template: `cross-namespace owner references are disallowed`, cause: badOwner},
			{template: `cluster-scoped resource must not have a namespace-scoped owner`, cause: badOwner},
			{template: `is already owned by another`, cause: badOwner, refine: required(`Object <namespace/name> `)},
			{template: `no kind "<kind>" is registered for version "<group/version>"`, cause: noScheme},
			{template: `no kind is registered for the type`, cause: noScheme},
		},
		claim: "a request[[ for <object>]] was malformed (<cause>)",
		answers: []answer{{
			cause: noMethod, title: "The server does not allow that method on <type|the resource>",
			meaning: "A create gets this while the CRD is being deleted, or when a namespaced object is sent without a namespace. Some resources are read-only.",
			remedy:  "Check whether the CRD has a deletionTimestamp, set the object's namespace, and see its verbs in kubectl api-resources -o wide.",
		}, {
			cause: noObjects, title: "The command had no object to act on",
			meaning: "The manifests rendered empty, the step that should produce them failed, or a selector matched nothing yet.",
			remedy:  "Run the step before it alone and read its output. For kubectl wait, wait for the workload instead of its Pods.",
		}, {
			cause: noName, title: "A manifest or a request has no name, or two that differ",
			meaning: "metadata.name rendered empty or is indented wrongly, or the manifest has only generateName, which apply cannot use.",
			remedy:  "Find that document in the rendered manifests, and set its name.",
		}, {
			cause: elsewhere, title: "A manifest names the namespace <namespace>, and is sent to <other namespace> || An object's namespace and the request's do not agree",
			meaning: "The manifest names one namespace, and the command or the client another, or none.", remedy: "Leave the namespace out of the manifest or make it a value, or install into[[ <namespace>,]] the one that it names.",
		}, {
			cause: fieldSelector, title: "The server cannot select this kind by <field|that field>",
			meaning: "Each kind has a few fields that selectors may use. A custom one has only its name and namespace, unless its CRD lists selectableFields. " +
				"An index in a controller's cache does not exist on the server.",
			remedy: "Select by a label, or filter in the client. If the program is not yours, check that it supports this version of Kubernetes.",
		}, {
			cause: savedState, title: "<object|A manifest> has metadata that only the server may set",
			meaning: "It was saved from a live object.", remedy: "Remove resourceVersion, uid and managedFields from it.",
		}, {
			cause: badOwner, title: "A controller cannot make itself the owner of <object|an object>",
			meaning: "An owner must be in the object's namespace or cluster-scoped, and an object has only one controlling owner.",
			remedy:  "Keep the custom object in the namespace that its operator expects, and give two custom objects different names for what they make.", actor: controller,
		}, {
			title:   "A Go program has no type for <api|a kind>",
			meaning: "The fault is in the client, not the cluster: it is older or newer than that API version, or did not add the type to its scheme.",
			remedy:  "Use a release of the program that knows the version, or write the manifest in one that it knows.", actor: controller,
		}},
		Examples: []Example{
			{`the server does not allow this method on the requested resource (post sweeps.example.com)`, "group=example.com resource=sweeps cause=no-method"},
			{`the namespace of the object (flow) does not match the namespace on the request (shop)`, "namespace=flow cause=other-namespace otherNamespace=shop"},
		},
	},
	{
		Name: AdmissionRefused, Words: "Any other `RESOURCE \"…\" is forbidden`",
		patterns: []pattern{{template: `is forbidden: `, vague: true, refine: func(h *hit) bool {
			// RBAC's refusal is no use without its scope.
			return !h.followedBy(`User `) && namedResource(h) && wrapped(h)
		}}},
		claim: "admission refused <object|an object>",
		answers: []answer{{
			title:   "Admission refuses <object|an object>",
			meaning: `The caller has the permission, and an admission plugin objects to the request itself. The words after "is forbidden" give its reason.`,
			remedy:  "Change the object as those words ask, or take them to the cluster's administrator. A wider role does not help.",
		}},
		Examples: []Example{{`namespaces "default" is forbidden: this namespace may not be deleted`, "resource=namespaces name=default"}},
	},
	{
		Name: KubeletUnreachable, Words: "`error dialing backend`, `unable to upgrade connection`, a failed call to port 10250",
		patterns: []pattern{
			{template: `error dialing backend`, vague: true, refine: causeFrom(networkClues...)},
			{template: `unable to upgrade connection`, vague: true, refine: causeFrom(networkClues...)},
			{template: `no preferred addresses found`},
			{template: `10250/containerLogs`, vague: true, refine: causeFrom(networkClues...)},
			{template: `10250/metrics/resource`, vague: true, refine: causeFrom(networkClues...)},
			{template: `10250/stats/summary`, vague: true, refine: causeFrom(networkClues...)},
			{template: `unable to upgrade connection: Unauthorized`, cause: notAccepted},
			{template: `the server has asked for the client to provide credentials ( pods/log`, cause: notAccepted},
		},
		claim: "a call to a kubelet failed[[ (<cause>)]]",
		answers: []answer{{
			cause: notAccepted, title: "A kubelet does not accept the API server's credentials",
			meaning: "Your own login is fine. For logs and exec the API server calls the kubelet with a client certificate, which is missing, has expired or is from another CA.",
			remedy:  "Check the API server's --kubelet-client-certificate and the kubelet's clientCAFile. After renewing certificates, restart the API server.",
		}, {
			cause: UnknownAuthority + " " + WrongHost + " " + BadCertificate + " " + CertificateExpired, title: "A kubelet's serving certificate is not accepted",
			meaning: "By default a kubelet signs its own certificate, without the node's IP address. With serverTLSBootstrap it has none until its request is approved.",
			remedy:  "Set serverTLSBootstrap: true on the kubelets and approve their requests (kubectl get csr). Only on a test cluster, give metrics-server --kubelet-insecure-tls.",
		}, {
			title:   "A node's kubelet cannot be reached[[ (<cause>)]]",
			meaning: "Logs, exec and metrics go to port 10250 of the node. The node is down, reports the wrong address, or a firewall or a broken tunnel is in between.",
			remedy:  "Check the node's readiness and address (kubectl get nodes -o wide), and open that port to the control plane and the metrics server.",
		}},
		Examples: []Example{{`Get "https://10.0.0.4:10250/metrics/resource": x509: cannot validate certificate for 10.0.0.4 because it doesn't contain any IP SANs`, "cause=wrong-host"}},
	},
}

// requestedObject reads what client-go adds to a status that has no message of its own.
func requestedObject(h *hit) bool {
	h.followedBy(` (<method> <resource.group>)`, ` (<method> <resource.group> <name>)`)
	return wrapped(h)
}

// skipPatch steps over the manifest that kubectl prints before its error, whose values may read like errors.
func skipPatch(h *hit) bool {
	if !h.search(h.end, min(len(h.text), h.end+maxReach), []string{`to: Resource: "`}, false) {
		return false
	}
	h.facts.Shape, h.end = "", h.foundAt
	return true
}
