package collect

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/exporter/internal/collect/kubeapi"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/obsolete"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/wire"
	"github.com/kubedossier/kubedossier/internal/forms"
	"github.com/kubedossier/kubedossier/internal/state"
	"github.com/kubedossier/kubedossier/internal/tree"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// leases shows whether the controller manager and the scheduler run, even where a provider hides them.
var leases = schema.GroupResource{Group: "coordination.k8s.io", Resource: "leases"}

// stateReader reduces the objects of one resource to their state.
type stateReader struct {
	kind    schema.GroupVersionKind
	content kubeapi.Content
	listing *listing
	census  *podCensus

	entries []stateEntry
	// owners holds the controller of each ReplicaSet, through which a Pod leads to its Deployment.
	owners map[objectName]wire.Owner
	// undecoded means that an object was left out. It must not cost the other sources their list.
	undecoded bool
}

type stateEntry struct {
	snapshot.ObjectState
	created time.Time
}

func (r *stateReader) add(item *wire.Item) error {
	if r.listing.name == replicaSets && item.Controller.Kind != "" {
		r.owners[nameOf(item)] = item.Controller
	}
	entry := snapshot.ObjectState{Namespace: item.Namespace, Name: item.Name}
	switch whole, err := r.needsWhole(item); {
	case err != nil:
		r.undecoded = true
		return nil //nolint:nilerr // It becomes a gap of this source alone.
	case whole:
		object, err := item.Typed(r.kind)
		if err != nil {
			r.undecoded = true
			return nil //nolint:nilerr // It becomes a gap of this source alone.
		}
		described := r.describe(item, object)
		described.Labels = item.Labels.Map()
		entry = state.Observed(described)
		entry.Obsolete = obsoleteSettings(item, object)
	case r.listing.name == crds && item.Labels.Get(state.VersionLabel) != "", r.listing.name == secrets && item.Labels.Get(state.InvalidTokenLabel) != "":
		entry.Labels = item.Labels.Map()
	case item.Deleted.IsZero():
		return nil
	}
	entry.Owner = ownerOf(item.Controller)
	if entry.Deleted = item.Deleted; !entry.Deleted.IsZero() {
		for _, name := range item.Finalizers {
			entry.Finalizers = append(entry.Finalizers, snapshot.Finalizer{Name: forms.Name(name), Manager: item.FinalizerManager(name)})
		}
	}
	r.entries = append(r.entries, stateEntry{entry, item.Created})
	return nil
}

// needsWhole reports whether an object's spec is worth decoding. Of Pods and custom objects, which
// can be most of a cluster, only the status is decoded while it is well.
func (r *stateReader) needsWhole(item *wire.Item) (bool, error) {
	switch {
	case r.content == kubeapi.Metadata:
		return false, nil
	case r.listing.name == leases:
		return item.Namespace == systemNamespace && (item.Name == controllerManager || item.Name == scheduler), nil
	case r.listing.name == pods:
		var status wire.PodReadiness
		err := item.DecodeStatus(&status)
		ready := status.Ready()
		r.census.add(item, status.Phase, ready)
		well := ready || status.Phase == corev1.PodSucceeded
		return !well || !item.Deleted.IsZero() || standsAlone(item), err
	case state.Describes(r.kind.Group, r.kind.Kind):
		return true, nil
	}
	var status any
	err := item.DecodeStatus(&status)
	return status != nil && state.MayBeUnwell(r.describe(item, map[string]any{"status": status})), err
}

func (r *stateReader) describe(item *wire.Item, content any) state.Object {
	return state.Object{
		Group: r.kind.Group, Kind: r.kind.Kind, Namespace: item.Namespace, Name: item.Name,
		Annotation: item.Annotations.Get, Generation: item.Generation, Created: item.Created, Content: tree.Of(content),
	}
}

func obsoleteSettings(item *wire.Item, object any) []string {
	switch object := object.(type) {
	case *corev1.Service:
		return obsolete.Service(item.Annotations.Get(obsolete.TolerateUnready), &object.Spec)
	case *corev1.PersistentVolume:
		return obsolete.PersistentVolume(&object.Spec)
	case *corev1.Pod:
		if item.Controller.Kind == "" {
			return obsolete.PodTemplate(item.Annotations.Map(), &object.Spec)
		}
	}
	if template := templateOf(object); template != nil {
		return obsolete.PodTemplate(template.Annotations, &template.Spec)
	}
	return nil
}

func ownerOf(owner wire.Owner) *snapshot.Owner {
	if owner.Kind == "" {
		return nil
	}
	return &snapshot.Owner{Group: schema.FromAPIVersionAndKind(owner.APIVersion, "").Group, Kind: owner.Kind, Name: owner.Name}
}

// dropPastRuns keeps, of the Jobs of a CronJob, only the latest, and that only if it is unwell.
func (r *stateReader) dropPastRuns() {
	slices.SortFunc(r.entries, func(a, b stateEntry) int { return cmp.Or(b.created.Compare(a.created), cmp.Compare(b.Name, a.Name)) })
	seen := map[objectName]bool{}
	r.entries = slices.DeleteFunc(r.entries, func(job stateEntry) bool {
		if job.Owner == nil || job.Owner.Kind != "CronJob" || !job.Deleted.IsZero() {
			return false
		}
		cronJob := objectName{job.Namespace, job.Owner.Name}
		past := seen[cronJob]
		seen[cronJob] = true
		return past || job.Status == nil
	})
}
