package graph

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Incoming returns the references that lead to an object, or would if it existed.
func (g *Graph) Incoming(id ID) []Edge {
	kind := kindOf(id)
	if g.incoming[kind] == nil {
		g.incoming[kind] = g.indexIncoming(kind)
	}
	return g.incoming[kind][id]
}

// indexIncoming follows the references that can lead to one kind. Rules ask about few kinds.
func (g *Graph) indexIncoming(kind schema.GroupKind) map[ID][]Edge {
	incoming := map[ID][]Edge{}
	runsPods := slices.ContainsFunc(g.byKind[kind], g.IsWorkload)
	for _, object := range g.objects {
		for i := range object.References {
			reference := &object.References[i]
			toKind := reference.Kind == kind.Kind && reference.Group == kind.Group || runsPods && reference.Kind == "Pod"
			// Most workloads select most nodes, and nobody asks which lead to one.
			if !toKind || reference.Kind == "Node" && reference.Selector != nil || object.Pods != nil && reference.Kind == "Pod" {
				continue
			}
			edge := g.Follow(object, *reference)
			for _, target := range edge.To {
				if kindOf(target) == kind {
					incoming[target] = append(incoming[target], edge)
				}
			}
		}
	}
	return incoming
}

// Maker returns the object whose controller makes an object, such as the Certificate of a Secret.
func (g *Graph) Maker(id ID) (ID, bool) {
	maker, made := g.makers()[id]
	return maker, made
}

func (g *Graph) indexMakers() map[ID]ID {
	makers := map[ID]ID{}
	for _, object := range slices.Backward(g.objects) { // The first one wins.
		for i := range object.References {
			if reference := &object.References[i]; reference.Creates {
				for _, made := range g.Follow(object, *reference).To {
					makers[made] = object.ID
				}
			}
		}
	}
	return makers
}
