package graph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubedossier/kubedossier/internal/state"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

// Edge is one reference, followed.
type Edge struct {
	From ID
	snapshot.Reference
	// To holds the object that a name points at, whether or not it exists, or those that a selector
	// matches. A selector of Pods leads to their workloads.
	To []ID
	// Presence is Absent when the reference leads nowhere.
	Presence Presence
}

// OwnerField is the Field of the edge from an object to its controlling owner.
const OwnerField = "metadata.ownerReferences"

// Edges returns what an object points at, its owner included.
func (g *Graph) Edges(id ID) (edges []Edge) {
	object := g.byID[id]
	if object == nil {
		return nil
	}
	for _, reference := range object.References {
		if object.Pods == nil || reference.Kind != "Pod" { // A workload's own selector leads back to it.
			edges = append(edges, g.Follow(object, reference))
		}
	}
	if owner, ok := g.Owner(object); ok {
		reference := snapshot.Reference{Field: OwnerField, Group: owner.Group, Kind: owner.Kind, Name: owner.Name, Optional: true}
		edges = append(edges, g.Follow(object, reference))
	}
	return edges
}

// Follow returns where one of an object's references leads.
func (g *Graph) Follow(from *Object, reference snapshot.Reference) Edge {
	edge := Edge{From: from.ID, Reference: reference}
	target := g.scoped(ID{Group: reference.Group, Kind: reference.Kind, Namespace: cmp.Or(reference.Namespace, from.Namespace), Name: reference.Name})
	switch {
	case reference.Name != "":
		edge.To, edge.Presence = []ID{target}, g.Exists(target)
		return edge
	case reference.Selector == nil:
		edge.To = IDs(g.Defaults(reference.Group, reference.Kind))
	case reference.Namespaces == nil:
		edge.To = IDs(g.selectIn(target, reference.Selector))
	default:
		for _, namespace := range g.Namespaces(reference.Namespaces) {
			target.Namespace = namespace
			edge.To = append(edge.To, IDs(g.selectIn(target, reference.Selector))...)
		}
		if target.Namespace = ""; len(edge.To) == 0 && !g.Covers("", "Namespace", "") {
			return edge
		}
	}
	switch {
	case len(edge.To) > 0 || reference.Selected > 0:
		edge.Presence = Present
	case g.Covers(target.Group, target.Kind, target.Namespace) && (target.Kind != "Pod" || g.CoversWorkloads(target.Namespace)):
		edge.Presence = Absent
	}
	return edge
}

// Defaults returns the classes of a kind that are marked as the default.
func (g *Graph) Defaults(group, kind string) []*Object {
	return slices.DeleteFunc(slices.Clone(g.OfKind(group, kind)), func(class *Object) bool {
		return !strings.Contains(class.Settings[state.DefaultClass], "true")
	})
}

// Namespaces returns the names of the namespaces that a selector matches.
func (g *Graph) Namespaces(selector *snapshot.Selector) (names []string) {
	for _, namespace := range g.OfKind("", "Namespace") {
		if selector.Matches(g.NamespaceLabels(namespace.Name)) {
			names = append(names, namespace.Name)
		}
	}
	return names
}

// NamespaceLabels returns the labels of a namespace that selectors use.
func (g *Graph) NamespaceLabels(name string) map[string]string {
	if namespace := g.byID[ID{Kind: "Namespace", Name: name}]; namespace != nil && namespace.Labels != nil {
		return namespace.Labels
	}
	return map[string]string{state.NamespaceNameLabel: name}
}

// Selected returns the workloads of a namespace whose Pods a selector matches.
func (g *Graph) Selected(namespace string, selector *snapshot.Selector) []*Object {
	return g.selectIn(ID{Kind: "Pod", Namespace: namespace}, selector)
}

// selectIn tries a selector on the fewest objects among which its matches must be.
func (g *Graph) selectIn(place ID, selector *snapshot.Selector) (selected []*Object) {
	candidates, labels := g.byPlace[place], func(object *Object) map[string]string { return object.Labels }
	if place.Kind == "Pod" {
		candidates, labels = g.workloads[place.Namespace], func(object *Object) map[string]string { return object.Pods.Labels }
	}
	if g.labelled[place] == nil {
		index := map[[2]string][]*Object{}
		for _, object := range candidates {
			for key, value := range labels(object) {
				index[[2]string{key, value}] = append(index[[2]string{key, value}], object)
			}
		}
		g.labelled[place] = index
	}
	for _, requirement := range selector.Requirements {
		if requirement.Operator == "In" && len(requirement.Values) == 1 {
			if having := g.labelled[place][[2]string{requirement.Key, requirement.Values[0]}]; len(having) < len(candidates) {
				candidates = having
			}
		}
	}
	for _, object := range candidates {
		if selector.Matches(labels(object)) {
			selected = append(selected, object)
		}
	}
	return selected
}

// Backends returns the workloads that a Service selects.
func (g *Graph) Backends(service ID) []*Object {
	if selector := g.byID[service].Selector(); selector != nil {
		return g.Selected(service.Namespace, selector)
	}
	return nil
}

// Selector returns the selector with which an object picks Pods, or nil. The object may be nil.
func (o *Object) Selector() *snapshot.Selector {
	if o != nil {
		for _, reference := range o.References {
			if reference.Kind == "Pod" {
				return reference.Selector
			}
		}
	}
	return nil
}

// ServiceAccount returns the name of the account that a workload's Pods run as.
func (o *Object) ServiceAccount() string {
	for _, reference := range o.References {
		if reference.Kind == "ServiceAccount" {
			return reference.Name
		}
	}
	return "default"
}

// FindPort returns the port that has a name or a number.
func FindPort(ports []snapshot.Port, nameOrNumber string) (snapshot.Port, bool) {
	for _, port := range ports {
		if port.Name == nameOrNumber || strconv.Itoa(int(port.Number)) == nameOrNumber {
			return port, true
		}
	}
	return snapshot.Port{}, false
}

// IDs returns the IDs of objects.
func IDs(objects []*Object) (ids []ID) {
	for _, object := range objects {
		ids = append(ids, object.ID)
	}
	return ids
}

// SpellPorts lists ports by number, with the name of each that has one.
func SpellPorts(ports []snapshot.Port) string {
	var spelled []string
	for _, port := range ports {
		spelled = append(spelled, strings.TrimSuffix(strconv.Itoa(int(port.Number))+" ("+port.Name+")", " ()"))
	}
	return cmp.Or(words.List(spelled), "none")
}
