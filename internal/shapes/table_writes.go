package shapes

import (
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/managers"
	"github.com/kubedossier/kubedossier/shared/lifecycle"
)

// The shapes of a request that is at odds with what the server holds. Each has the object.
const (
	// AlreadyExists has the Cause BeingDeleted, or none.
	AlreadyExists = "already-exists"
	// NotFound is also a missing namespace, with the Resource "namespaces".
	NotFound = "not-found"
	Conflict = "conflict"
	// ApplyConflict is one conflict of a server-side apply, with Manager and Field.
	ApplyConflict = "apply-conflict"
	// TooLarge is a request over the limit of the API server, etcd or a proxy.
	TooLarge = "too-large"
)

// The causes of AlreadyExists and Conflict.
const (
	BeingDeleted = "being-deleted"
	otherUID     = "other-uid"
)

var writeShapes = []Shape{
	{
		Name: AlreadyExists, Words: "`RESOURCE \"…\" already exists`", Routine: true,
		patterns: []pattern{{template: `already exists`, refine: func(h *hit) bool {
			if !namedResource(h) {
				return false
			}
			if h.precededBy(`object is being deleted: `) {
				h.facts.Cause = BeingDeleted
			}
			return wrapped(h)
		}}},
		claim: "<object|an object> already exists[[ (<cause>)]]",
		answers: []answer{{
			cause: BeingDeleted, title: "<object|An object> is still being deleted, so it cannot be created again",
			meaning: "It has a deletionTimestamp, and stays until its finalizers are removed.",
			remedy:  "Wait for it to go. If it does not, get the controller behind its finalizer running; removing a finalizer by hand skips that cleanup.",
		}, {
			when:    func(f Facts) bool { return f.Resource == "namespaces" },
			meaning: "A create never overwrites. If Helm says this, --create-namespace has made the namespace, and the chart has a template for it too.",
			remedy: "Let only one thing create it: switch the chart's Namespace off in the values, or use kubectl apply in place of create. " +
				"Deleting the namespace deletes everything in it.",
		}, {
			title:   "<object|An object> exists already",
			meaning: "A create never overwrites. An earlier attempt or another tool made it, or the manifests hold it twice.",
			remedy:  "Use kubectl apply, import it into the tool's state, or choose another name. See who made it (kubectl get --show-managed-fields) before you delete it.",
		}},
		Examples: []Example{
			{`Error from server (AlreadyExists): deployments.apps "web" already exists`, "group=apps resource=deployments name=web"},
			{`object is being deleted: namespaces "shop" already exists`, "resource=namespaces name=shop cause=being-deleted"},
		},
	},
	{
		Name: NotFound, Words: "`RESOURCE \"…\" not found`", Routine: true,
		patterns: []pattern{{template: `not found`, refine: missingObject}},
		claim:    "<object|an object> was not found",
		answers: []answer{{
			when:    func(f Facts) bool { return f.Resource == "namespaces" },
			title:   "The namespace <name> does not exist",
			meaning: "A manifest or a flag names it, and nothing has created it. Helm's --create-namespace makes only the release's own.",
			remedy:  "Create it with kubectl create namespace <name>, or correct the name and the context.",
			verify:  "kubectl get namespace <name>",
		}, {
			title:   "<object|An object> does not exist",
			meaning: "It is in another namespace or cluster, has another name, has been deleted, or is created by a step that has not run yet.",
			remedy:  "Look for it with kubectl get <type> --all-namespaces. Then correct the name or the namespace, or create it first.",
			verify:  "kubectl -n <namespace> get <type> <name>",
		}},
		Examples: []Example{
			{`Error from server (NotFound): error when creating "web.yaml": namespaces "shop" not found`, "resource=namespaces name=shop"},
			{`failed to get the issuer: Issuer.cert-manager.io "public" not found`, "group=cert-manager.io kind=Issuer name=public"},
		},
	},
	{
		Name: Conflict, Words: "`Operation cannot be fulfilled on`", Routine: true,
		patterns: []pattern{{template: `Operation cannot be fulfilled on <resource.group> "<object>"`, refine: all(
			func(h *hit) bool { return !h.followedBy(`: The system is ensuring`) }, causeFrom(means(otherUID, "UID in precondition")), wrapped,
		)}},
		claim: "a write to <object> lost a race with another",
		answers: []answer{{
			cause: otherUID, title: "<object> was deleted or replaced while a client worked on it",
			meaning: "The request names the uid of an earlier object of that name.",
			remedy:  "Remove metadata.uid from the manifest. From a controller this is harmless, unless it never stops.",
		}, {
			title:   "<object> changed between a client's read and its write",
			meaning: "The write carried an old resourceVersion. Controllers log this and retry, which is harmless. From kubectl it means that the manifest holds a resourceVersion.",
			remedy:  "Remove metadata.resourceVersion from the manifest, or try again. If a controller never gets past it, look for a second one that writes the same object.",
		}},
		Examples: []Example{{
			`Operation cannot be fulfilled on deployments.apps "web": the object has been modified; please apply your changes to the latest version and try again`,
			"group=apps resource=deployments name=web",
		}},
	},
	{
		Name: ApplyConflict, Words: "`Apply failed with 1 conflict: conflict with \"MANAGER\"`",
		patterns: []pattern{
			{template: `conflict with "<manager>"`, refine: conflictingFields},
			{template: `conflicts with "<manager>"`, refine: conflictingFields},
		},
		claim: "an apply[[ of <object>]] conflicts with the field manager <manager>[[ over <field>]]",
		answers: []answer{{
			when:    func(f Facts) bool { return f.Field == "spec.replicas" && !managers.ByHand(f.Manager) },
			meaning: "Server-side apply does not overwrite a field that another manager set to another value.[[ <manager> is <manager is>.]] An autoscaler writes replicas in this way.",
			remedy:  "If something scales the workload, remove replicas from the manifest: forcing the conflict would resize it on every apply. Otherwise apply with --force-conflicts.",
		}, {
			when: func(f Facts) bool { return managers.ByHand(f.Manager) },
			remedy: "Decide which value is right. To restore the manifest's, apply once with conflicts forced (--force-conflicts, or force_conflicts in Terraform's field_manager block). " +
				"To keep the live value, put it in the manifest or leave the field out. Neither the object nor its managedFields need deleting.",
		}, {
			title:   "The field manager <manager> owns <field|a field>[[ of <object>]], and the manifest has another value",
			meaning: "Server-side apply does not overwrite a field that another manager set, and changes nothing.[[ <manager> is <manager is>.]]",
			remedy: "If <manager> should go on setting the field, leave it out of the manifest; forced, the two would overwrite each other. " +
				"If the manifest takes over from it, apply once with --force-conflicts. Neither the object nor its managedFields need deleting.",
		}},
		Examples: []Example{
			{`Apply failed with 1 conflict: conflict with "kubectl-edit" using apps/v1: .spec.replicas`, "group=apps version=v1 field=spec.replicas manager=kubectl-edit"},
			{"Apply failed with 2 conflicts: conflicts with \"helm\":\n- .spec.type\n- .spec.ports[port=80].name", "field=spec.type manager=helm\nfield=spec.ports.name manager=helm"},
		},
	},
	{
		Name: TooLarge, Words: "`Request entity too large`, `etcdserver: request is too large`",
		patterns: []pattern{
			{template: `Request entity too large: limit is <quantity>`, refine: wrapped},
			{template: `etcdserver: request is too large`, refine: wrapped},
			{template: `trying to send message larger than max`, refine: wrapped},
			{template: `the server responded with the status code 413`, refine: wrapped},
		},
		claim: "a request[[ for <object>]] was too large",
		answers: []answer{{
			title:   "<object|An object> is too large to store",
			meaning: "The API server takes 3 MiB in a request, and etcd 1.5 MiB in an object by default. A proxy in front of the server may allow less.",
			remedy:  "Move the bulk out of the object, or split it. Apply with --server-side, which does not keep a second copy in an annotation. For a chart, check .helmignore.",
		}},
		Examples: []Example{{`Error from server (RequestEntityTooLarge): Request entity too large: limit is 3145728`, "limit=3145728"}},
	},
}

// namedResource reads the object before the hit. Other programs word their errors alike, with anything
// in the quotes, so it takes only a valid name after a group or a kind that Kubernetes has.
func namedResource(h *hit) bool {
	if !h.precededBy(`<resource.group> "<valid name>" `, `<kind.group> "<valid name>" `) {
		return false
	}
	return strings.Contains(h.facts.Group, ".") || isBuiltIn(h.facts.Kind+h.facts.Resource)
}

// isBuiltIn takes a kind in any case, or a resource.
func isBuiltIn(name string) bool {
	return slices.ContainsFunc(lifecycle.APIs(), func(api lifecycle.API) bool { return api.Resource == name || strings.EqualFold(api.Kind, name) })
}

// conflictingFields reads the one path after a manager, or the list of them.
func conflictingFields(h *hit) bool {
	const maxFields = 10
	h.reach = longReach
	if !h.earlier(`Apply failed with`) {
		return false
	}
	h.followedBy(` with subresource "<subresource>"`)
	h.followedBy(` using <group/version> at <time>:`, ` using <group/version>:`, `:`)
	wrapped(h)
	if h.followedBy(` .`) {
		h.fieldAfter()
		return true
	}
	var listed []Facts
	for len(listed) < maxFields && h.followedBy(` - .`, `- .`) && h.fieldAfter() {
		listed = append(listed, h.facts)
	}
	if len(listed) > 0 {
		h.facts, h.others = listed[0], listed[1:]
	}
	return true
}
