// Package state reduces one object to what it is going through and what it refers to. The exporter
// calls it for live objects, and the readers of manifests for those that are still to be applied.
//
// It collects by allowlist: a value is kept only if a table here names its path, and it has the form
// that its field should have. Messages go through the error parser, and only their facts are kept.
package state

import (
	"strings"
	"time"

	"github.com/kubedossier/kubedossier/internal/tree"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// Object is one object. Its metadata stands apart, because a list in protobuf gives it so.
type Object struct {
	Group, Kind     string
	Namespace, Name string
	Labels          map[string]string
	// Annotation returns the value of one annotation, or "".
	Annotation func(key string) string
	Generation int
	Created    time.Time
	// Content is the object, and may lack its metadata.
	Content tree.Node
}

// FromDocument returns the object in a decoded JSON or YAML document.
func FromDocument(document any) Object {
	root := tree.Of(document)
	metadata := root.Field("metadata")
	group, _, grouped := strings.Cut(root.Field("apiVersion").Text(), "/")
	if !grouped {
		group = ""
	}
	return Object{
		Group: group, Kind: root.Field("kind").Text(), Namespace: metadata.Field("namespace").Text(), Name: metadata.Field("name").Text(),
		Labels:     labelsOf(metadata.Field("labels")),
		Annotation: func(key string) string { return metadata.Field("annotations").Field(key).Text() },
		Generation: metadata.Field("generation").Int(), Created: metadata.Field("creationTimestamp").Time(), Content: root,
	}
}

// kind returns the name under which the tables list the object: Deployment.apps, or Pod.
func (o *Object) kind() string { return kindName(o.Group, o.Kind) }

func kindName(group, kind string) string { return strings.TrimSuffix(kind+"."+group, ".") }

// at returns the field at a path, or for a path such as @example.com/key that annotation.
func (o *Object) at(path string) tree.Node {
	key, isAnnotation := strings.CutPrefix(path, "@")
	if !isAnnotation {
		return o.Content.Get(path)
	}
	if value := o.Annotation(key); value != "" {
		return tree.Of(value)
	}
	return tree.Node{}
}

// Describes reports whether a table names a kind, so that its objects are worth an entry while they are well.
func Describes(group, kind string) bool {
	name := kindName(group, kind)
	_, isWorkload := workloads[name]
	return isWorkload || references[name] != nil || settings[name] != nil
}

// Declared returns what an object's spec says. It holds all labels, until KeepLabels is called.
func Declared(o Object) snapshot.ObjectState {
	state := snapshot.ObjectState{Namespace: o.Namespace, Name: o.Name, Labels: o.Labels, Settings: o.settings()}
	for _, row := range references[o.kind()] {
		state.References = row.find(&o, o.Content, "", state.References)
	}
	if workload, ok := workloads[o.kind()]; ok {
		workload.declare(&o, &state)
	}
	if o.kind() == "Service" {
		state.Ports = ports(o.Content.Get("spec"), "port")
	}
	return state
}

// Observed returns what a live object's spec and status say.
func Observed(o Object) snapshot.ObjectState {
	state := Declared(o)
	if workload, ok := workloads[o.kind()]; ok {
		workload.count(&o, state.Pods)
	}
	state.Status = o.status(state.Pods)
	if state.Status != nil && !Describes(o.Group, o.Kind) {
		state.References = conventionalReferences(o.Content.Field("spec"), "spec", nil)
	}
	return state
}
