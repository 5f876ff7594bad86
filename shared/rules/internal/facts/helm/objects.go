package helm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/discovery"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

// Reads lists the sources of a rule that compares releases with the cluster's objects.
var Reads = slices.Concat(graph.Sources, []snapshot.Source{snapshot.SourceVersion})

// Object is a stored document, with the identity of the live object that it stands for.
type Object struct {
	ID graph.ID
	// HelmObject is the snapshot's own, and must not be changed.
	*snapshot.HelmObject
}

// Resolve returns those of some documents that the cluster could hold. It leaves out a version that is
// not served, and the group extensions, whose objects a snapshot lists under their later groups.
func (r Release) Resolve(pass *analysis.Pass, documents []snapshot.HelmObject) []Object {
	objects, known := make([]Object, 0, len(documents)), kinds.Of(pass)
	for i := range documents {
		document := &documents[i]
		if kind := known(document); kind != nil && document.Name != "" {
			id := graph.ID{Group: kind.Group, Kind: document.Kind, Name: document.Name}
			if kind.Namespaced {
				id.Namespace = cmp.Or(document.Namespace, r.Namespace)
			}
			objects = append(objects, Object{id, document})
		}
	}
	return objects
}

// kinds gives the resource of a document, or nil for one that Resolve leaves out. Thousands of
// documents share a few kinds.
var kinds = analysis.NewFact(func(pass *analysis.Pass) func(*snapshot.HelmObject) *discovery.Resource {
	resources := map[[2]string]*discovery.Resource{}
	return func(document *snapshot.HelmObject) *discovery.Resource {
		name := [2]string{document.APIVersion, document.Kind}
		resource, known := resources[name]
		if !known {
			if api := APIOf(*document); api.Group != "extensions" && pass.Discovery.ServesKind(api) == discovery.Served {
				resource = pass.Discovery.Kind(api.GroupKind())
			}
			resources[name] = resource
		}
		return resource
	}
})

// Manifest is Resolve without the hooks.
func (r Release) Manifest(pass *analysis.Pass, documents []snapshot.HelmObject) []Object {
	return slices.DeleteFunc(r.Resolve(pass, documents), func(object Object) bool { return len(object.Hook) > 0 })
}

// IDs returns the identities of some objects.
func IDs(objects []Object) []graph.ID {
	ids := make([]graph.ID, len(objects))
	for i, object := range objects {
		ids[i] = object.ID
	}
	return ids
}

// UnfinishedHook returns the hook at which a revision's operation stopped. Helm records a hook as
// Running before it starts it, and is not always able to record how it ended.
func (r Release) UnfinishedHook(pass *analysis.Pass, revision snapshot.HelmAttempt) (Object, bool) {
	for _, hook := range r.Resolve(pass, revision.Objects) {
		if hook.LastRun != "" && hook.LastRun != "Succeeded" && !slices.Equal(hook.Hook, []string{"test"}) {
			return hook, true
		}
	}
	return Object{}, false
}

// Label names a hook: "pre-upgrade hook Job shop/migrate".
func (o Object) Label() string { return fmt.Sprintf("%s hook %s", words.List(o.Hook), o.ID) }

// RunsAt reports whether the object is a hook before or after an operation: install, upgrade, rollback or delete.
func (o Object) RunsAt(operation string) bool {
	return slices.Contains(o.Hook, "pre-"+operation) || slices.Contains(o.Hook, "post-"+operation)
}

// neverAwaited holds the kinds that can be unwell, and that Helm's --wait takes for ready regardless.
var neverAwaited = []string{"Ingress", "HorizontalPodAutoscaler", "PodDisruptionBudget", "CronJob"}

// Unready returns the troubles of those of some objects that Helm would wait for, definite ones first.
func Unready(pass *analysis.Pass, objects []Object) (troubles []*graph.Trouble) {
	var unseen []*graph.Trouble
	for _, object := range objects {
		switch trouble := cluster.Graph.Of(pass).Trouble(object.ID); {
		case trouble == nil, slices.Contains(neverAwaited, object.Kind):
		case trouble.Stage == graph.Unseen:
			unseen = append(unseen, trouble)
		default:
			troubles = append(troubles, trouble)
		}
	}
	return append(troubles, unseen...)
}

// Trace adds to a finding the chain from the release to the first of some troubles, and evidence of them.
func (r Release) Trace(finding *result.Finding, troubles ...*graph.Trouble) {
	const maxShown = 5
	finding.Chain = append([]result.Link{{Subject: r.Subject()}}, troubles[0].Chain...)
	for i, trouble := range troubles {
		finding.Related = append(finding.Related, trouble.Chain[0].Subject)
		if i < maxShown {
			finding.Evidence = append(finding.Evidence, cluster.Seen(trouble.At.ID, "%s", trouble))
		}
	}
}
