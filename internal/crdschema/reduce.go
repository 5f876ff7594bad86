// Package crdschema reduces a CRD's OpenAPI schemas to the names and types of their fields, and
// answers questions about the result. The exporter reduces the installed CRDs, and the manifest
// reader those in a chart, so that rules can compare the two.
package crdschema

import (
	"maps"
	"slices"
	"strconv"

	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// The values of snapshot.SchemaType.Type.
const (
	Any         = ""
	Object      = "object"
	Array       = "array"
	String      = "string"
	Integer     = "integer"
	Number      = "number"
	Boolean     = "boolean"
	IntOrString = "int-or-string"
)

// Reduce returns the schema of a CRD, given the openAPIV3Schema of each served version. A version
// with a nil schema keeps every field, as do all those of a CRD with spec.preserveUnknownFields.
func Reduce(crd string, versions map[string]*Props) snapshot.Schema {
	r := reducer{positions: map[string]int{}}
	schema := snapshot.Schema{CRD: crd}
	for _, version := range slices.Sorted(maps.Keys(versions)) {
		if schema.Versions == nil {
			schema.Versions = map[string]int{}
		}
		schema.Versions[version] = r.add(versions[version])
	}
	schema.Types = r.types
	return schema
}

// reducer stores each distinct type once. A large CRD repeats such types as a Pod's containers
// many times, and its versions are often equal.
type reducer struct {
	types     []snapshot.SchemaType
	positions map[string]int
}

func (r *reducer) add(p *Props) int {
	if p == nil {
		p = &Props{PreserveUnknown: true}
	}
	t := snapshot.SchemaType{PreserveUnknown: p.PreserveUnknown, Embedded: p.Embedded, Nullable: p.Nullable}
	if p.IntOrString {
		t.Type = IntOrString
	} else if slices.Contains([]string{Object, Array, String, Integer, Number, Boolean}, p.Type) {
		t.Type = p.Type
	}
	key := []byte(t.Type)
	for _, set := range []bool{t.PreserveUnknown, t.Embedded, t.Nullable} {
		key = strconv.AppendBool(key, set)
	}
	if len(p.Properties) > 0 {
		t.Fields = make(map[string]int, len(p.Properties))
	}
	for _, name := range slices.Sorted(maps.Keys(p.Properties)) {
		property := p.Properties[name]
		t.Fields[name] = r.add(property)
		key = append(append(strconv.AppendInt(append(key, ','), int64(len(name)), 10), ':'), name...)
		key = strconv.AppendInt(key, int64(t.Fields[name]), 10)
		// The server applies defaults before it validates.
		if slices.Contains(p.Required, name) && (property == nil || !bool(property.Default)) {
			t.Required, key = append(t.Required, name), append(key, '!')
		}
	}
	for _, elem := range []*Props{p.Items, p.AdditionalProperties.Values} {
		if elem != nil && t.Elem == nil {
			t.Elem = new(r.add(elem))
			key = strconv.AppendInt(append(key, '['), int64(*t.Elem), 10)
		}
	}
	position, known := r.positions[string(key)]
	if !known {
		position = len(r.types)
		r.positions[string(key)], r.types = position, append(r.types, t)
	}
	return position
}
