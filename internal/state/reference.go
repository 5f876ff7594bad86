package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/forms"
	"github.com/kubedossier/kubedossier/internal/tree"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// NamespaceNameLabel is the label in which the API server repeats a namespace's name.
const NamespaceNameLabel = "kubernetes.io/metadata.name"

// itself is the path of a name that is not in a field, but is the item of a list.
const itself = "."

// ownName is the path of the object's own name.
const ownName = "metadata.name"

// reference is one row of the table of references. Its paths start at each value of at, and a path
// that starts with @ names an annotation.
type reference struct {
	// to is the kind that is pointed at, as KIND.GROUP.
	to string
	at string

	// One of these says how: by a name, a LabelSelector or a plain map of labels.
	name, selector, labels string
	// orName is looked at when name is not set.
	orName string
	// typed means that kind, group or apiVersion, and namespace may stand beside the name.
	typed           bool
	namespace, port string
	// namespaces is a LabelSelector, and namespaceNames the Prometheus operator's {any, matchNames}.
	namespaces, namespaceNames string

	// defaulted means that without a name the cluster's default class is meant.
	defaulted         bool
	optional, creates bool
}

// find adds what the row finds under root, whose own path is prefix.
func (r reference) find(o *Object, root tree.Node, prefix string, found []snapshot.Reference) []snapshot.Reference {
	for holder := range root.Each(r.at) {
		reference, ok := r.read(o, holder)
		if !ok {
			continue
		}
		reference.Field = joinPath(prefix, r.at, reference.Field)
		if reference.Namespace == o.Namespace {
			reference.Namespace = ""
		}
		ports := []string{""}
		if r.port != "" && holder.Has(r.port) {
			ports = ports[:0]
			for port := range holder.Each(r.port) {
				ports = append(ports, forms.Name(cmp.Or(port.Text(), port.Field("name").Text(), port.Field("number").Text())))
			}
		}
		for _, reference.Port = range ports {
			// A Secret that fills forty variables is one reference.
			if !slices.Contains(found, reference) {
				found = append(found, reference)
			}
		}
	}
	return found
}

func (r reference) read(o *Object, holder tree.Node) (reference snapshot.Reference, ok bool) {
	reference.Kind, reference.Group, _ = strings.Cut(r.to, ".")
	reference.Optional, reference.Creates = r.optional || r.creates || holder.Field("optional").True(), r.creates
	switch {
	case r.labels != "":
		reference.Field, reference.Selector = r.labels, labelSet(holder.Get(r.labels))
		return reference, len(reference.Selector.Requirements) > 0
	case r.selector != "":
		reference.Field, reference.Selector = r.selector, LabelSelector(holder.Get(r.selector))
		reference.Namespaces = r.namespacesOf(holder)
		return reference, reference.Selector != nil
	}
	for _, path := range []string{r.name, r.orName} {
		var name tree.Node
		switch {
		case strings.HasPrefix(path, "@"):
			name = o.at(path)
		case path == itself:
			name = holder
		case path == ownName:
			name = tree.Of(o.Name)
		default:
			name = holder.Get(path)
		}
		if path == "" || !name.Exists() {
			continue
		}
		reference.Field, reference.Name = fieldName(path), forms.Name(name.Text())
		if r.namespace != "" {
			reference.Namespace = forms.Name(holder.Get(r.namespace).Text())
		}
		if r.typed {
			readType(holder, &reference)
		}
		return reference, reference.Name != "" && reference.Kind != ""
	}
	reference.Field = r.name
	return reference, r.defaulted
}

// readType reads the fields with which an object reference names its target's kind and namespace.
func readType(holder tree.Node, reference *snapshot.Reference) {
	reference.Kind = cmp.Or(forms.Identifier(holder.Field("kind").Text()), reference.Kind)
	reference.Namespace = forms.Name(holder.Field("namespace").Text())
	for _, key := range []string{"group", "apiGroup"} {
		if group := holder.Field(key); group.Exists() {
			reference.Group = forms.Name(group.Text())
		}
	}
	if reference.Group == "core" { // Some users of the Gateway API spell the core group so.
		reference.Group = ""
	}
	if apiVersion := holder.Field("apiVersion").Text(); apiVersion != "" {
		reference.Group = forms.Name(apiVersion[:max(0, strings.IndexByte(apiVersion, '/'))])
	}
}

func (r reference) namespacesOf(holder tree.Node) *snapshot.Selector {
	if r.namespaces != "" {
		return LabelSelector(holder.Get(r.namespaces))
	}
	if r.namespaceNames == "" {
		return nil
	}
	choice := holder.Get(r.namespaceNames)
	if choice.Field("any").True() {
		return &snapshot.Selector{}
	}
	var names []string
	for name := range choice.Each("matchNames") {
		names = append(names, forms.Name(name.Text()))
	}
	if names == nil {
		return nil
	}
	return &snapshot.Selector{Requirements: []snapshot.Requirement{oneOf(NamespaceNameLabel, names...)}}
}

// conventionalReferences finds references in a kind that has no rows, by the names that API authors
// give them: secretRef, configMapRef, and any other …Ref that states a kind. Nothing says whether the
// object can do without them, so they serve only to explain why it is unwell.
func conventionalReferences(node tree.Node, path string, found []snapshot.Reference) []snapshot.Reference {
	const maxDepth, maxReferences = 6, 20
	for _, key := range node.Keys() {
		if forms.Identifier(key) == "" || strings.Count(path, ".") >= maxDepth || len(found) >= maxReferences {
			continue
		}
		row, lower := reference{at: key, name: "name", typed: true, optional: true}, strings.ToLower(key)
		switch {
		case !strings.HasSuffix(lower, "ref"):
			for inner := range node.Each(key) {
				found = conventionalReferences(inner, path+"."+key, found)
			}
			continue
		case strings.HasSuffix(lower, "secretref"), strings.HasSuffix(lower, "secretkeyref"):
			row.to = "Secret"
		case strings.HasSuffix(lower, "configmapref"), strings.HasSuffix(lower, "configmapkeyref"):
			row.to = "ConfigMap"
		}
		found = row.find(&Object{}, node, path, found)
	}
	return found
}

// fieldName spells the path of an annotation as a field's.
func fieldName(path string) string { return strings.Replace(path, "@", "metadata.annotations.", 1) }

func joinPath(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" || part == itself }), ".")
}
