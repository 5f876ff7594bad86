// Package graph joins a snapshot's objects by their references. It says whether an object exists,
// what it points at and what points at it, why it is not well, and who runs the controller behind it.
//
// Absence is evidence only where the snapshot's coverage says that the resource was read.
package graph

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/shared/discovery"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// Sources lists what a graph reads. A rule that uses one declares them all.
var Sources = []snapshot.Source{
	snapshot.SourceState, snapshot.SourceObjects, snapshot.SourceDiscovery, snapshot.SourceRBAC, snapshot.SourceHelm, snapshot.SourceCRDs,
}

// ID names an object.
type ID = result.Subject

// Object is an object that has an entry in the snapshot's state.
type Object struct {
	ID ID
	*snapshot.ObjectState
}

// Graph indexes one snapshot. Its indexes are built on first use, so it is not safe for concurrent use.
type Graph struct {
	// Alike answers every question about the spelling of names. A rule's graph has analysis.Pass.Alike here.
	Alike func(how, name string, find func() []string) []string

	snapshot *snapshot.Snapshot
	served   *discovery.Index

	objects []*Object
	byID    map[ID]*Object
	byKind  map[schema.GroupKind][]*Object
	// byPlace has the IDs without a name for keys: a kind in a namespace.
	byPlace   map[ID][]*Object
	owned     map[ID][]*Object
	workloads map[string][]*Object

	inventories map[schema.GroupKind]*inventory
	labelled    map[ID]map[[2]string][]*Object
	troubles    map[ID]*Trouble
	incoming    map[schema.GroupKind]map[ID][]Edge
	makers      func() map[ID]ID
	grants      func() *grantIndex
	byName      func() map[string][]ID
	controllers func() *controllerIndex
}

// New returns the graph of a snapshot, whose discovery has been indexed.
func New(s *snapshot.Snapshot, served *discovery.Index) *Graph {
	count := 0
	for _, resource := range s.State {
		count += len(resource.Objects)
	}
	g := &Graph{
		snapshot: s, served: served, byID: make(map[ID]*Object, count), byKind: map[schema.GroupKind][]*Object{}, byPlace: map[ID][]*Object{},
		owned: map[ID][]*Object{}, workloads: map[string][]*Object{}, inventories: map[schema.GroupKind]*inventory{},
		labelled: map[ID]map[[2]string][]*Object{}, troubles: map[ID]*Trouble{}, incoming: map[schema.GroupKind]map[ID][]Edge{},
	}
	g.Alike = func(_, _ string, find func() []string) []string { return find() }
	g.makers, g.byName = sync.OnceValue(g.indexMakers), sync.OnceValue(g.indexNames)
	g.controllers, g.grants = sync.OnceValue(g.indexControllers), sync.OnceValue(g.indexGrants)
	for _, resource := range s.State {
		for i := range resource.Objects {
			state := &resource.Objects[i]
			object := &Object{ID{Group: resource.Group, Kind: resource.Kind, Namespace: state.Namespace, Name: state.Name}, state}
			g.objects, g.byID[object.ID] = append(g.objects, object), object
			g.byKind[kindOf(object.ID)] = append(g.byKind[kindOf(object.ID)], object)
			g.byPlace[placeOf(object.ID)] = append(g.byPlace[placeOf(object.ID)], object)
			if owner, ok := g.Owner(object); ok {
				g.owned[owner] = append(g.owned[owner], object)
			}
		}
	}
	for _, object := range g.objects {
		if g.IsWorkload(object) {
			g.workloads[object.Namespace] = append(g.workloads[object.Namespace], object)
		}
	}
	return g
}

func kindOf(id ID) schema.GroupKind { return schema.GroupKind{Group: id.Group, Kind: id.Kind} }

func placeOf(id ID) ID {
	id.Name = ""
	return id
}

// Objects returns every object that has state, in the snapshot's order.
func (g *Graph) Objects() []*Object { return g.objects }

// Object returns an object's state, or nil when it has none. That does not mean that it is absent.
func (g *Graph) Object(id ID) *Object { return g.byID[id] }

// OfKind returns the objects of a kind that have state.
func (g *Graph) OfKind(group, kind string) []*Object {
	return g.byKind[schema.GroupKind{Group: group, Kind: kind}]
}

// In is OfKind for one namespace.
func (g *Graph) In(namespace, group, kind string) []*Object {
	return g.byPlace[ID{Group: group, Kind: kind, Namespace: namespace}]
}

// Workloads returns what runs Pods in a namespace. A Pod counts only if no workload here controls it.
func (g *Graph) Workloads(namespace string) []*Object { return g.workloads[namespace] }

// IsWorkload reports whether an object is one of those that Workloads returns.
func (g *Graph) IsWorkload(object *Object) bool {
	if object.Pods == nil || object.Owner == nil {
		return object.Pods != nil
	}
	owner, _ := g.Owner(object)
	return g.byID[owner] == nil || g.byID[owner].Pods == nil || object.ID.Kind == "Job"
}

// Owner returns an object's controlling owner.
func (g *Graph) Owner(object *Object) (ID, bool) {
	if object.Owner == nil {
		return ID{}, false
	}
	return g.scoped(ID{Group: object.Owner.Group, Kind: object.Owner.Kind, Namespace: object.Namespace, Name: object.Owner.Name}), true
}

// Owned returns the objects with state that an object controls, such as a workload's unwell Pods.
func (g *Graph) Owned(id ID) []*Object { return g.owned[id] }

// Age returns how long before the export something happened. An unknown time is long ago.
func (g *Graph) Age(since time.Time) time.Duration { return g.snapshot.TakenAt.Sub(since) }

// scoped drops the namespace from the ID of a cluster-scoped object.
func (g *Graph) scoped(id ID) ID {
	if resource := g.served.Kind(kindOf(id)); resource != nil && !resource.Namespaced {
		id.Namespace = ""
	}
	return id
}

// ResourceName returns how kubectl is told an object's kind: deployments.apps.
func (g *Graph) ResourceName(id ID) string {
	if resource := g.served.Kind(kindOf(id)); resource != nil {
		return resource.GroupResource().String()
	}
	return kindOf(id).String()
}

// Serves reports whether discovery lists an object's kind.
func (g *Graph) Serves(id ID) bool { return g.served.Kind(kindOf(id)) != nil }
