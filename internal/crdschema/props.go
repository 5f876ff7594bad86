package crdschema

import (
	"encoding/json"

	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// Props is the part of an openAPIV3Schema that Reduce reads. It decodes from JSON.
type Props struct {
	Type                 string            `json:"type"`
	Properties           map[string]*Props `json:"properties"`
	Required             []string          `json:"required"`
	Items                *Props            `json:"items"`
	AdditionalProperties additional        `json:"additionalProperties"`
	Default              present           `json:"default"`
	Nullable             bool              `json:"nullable"`
	PreserveUnknown      bool              `json:"x-kubernetes-preserve-unknown-fields"`
	Embedded             bool              `json:"x-kubernetes-embedded-resource"`
	IntOrString          bool              `json:"x-kubernetes-int-or-string"`
}

// present records that a keyword has a value, and discards the value.
type present bool

// UnmarshalJSON implements json.Unmarshaler.
func (p *present) UnmarshalJSON(value []byte) error {
	*p = string(value) != "null"
	return nil
}

// additional is additionalProperties, which is a schema or a boolean.
type additional struct{ Values *Props }

// UnmarshalJSON implements json.Unmarshaler.
func (a *additional) UnmarshalJSON(value []byte) error {
	switch string(value) {
	case "false":
		return nil
	case "true":
		a.Values = &Props{}
		return nil
	}
	return json.Unmarshal(value, &a.Values)
}

// FromValue reads a schema that was decoded from YAML or JSON into map[string]any and []any.
// It returns nil for what is not a mapping, and ignores a keyword whose value has the wrong type.
func FromValue(schema any) *Props {
	keywords, ok := schema.(map[string]any)
	if !ok {
		return nil
	}
	p := &Props{
		Items: FromValue(keywords["items"]), Default: keywords["default"] != nil, Nullable: keywords["nullable"] == true,
		AdditionalProperties: additional{FromValue(keywords["additionalProperties"])},
		PreserveUnknown:      keywords["x-kubernetes-preserve-unknown-fields"] == true,
		Embedded:             keywords["x-kubernetes-embedded-resource"] == true,
		IntOrString:          keywords["x-kubernetes-int-or-string"] == true,
	}
	p.Type, _ = keywords["type"].(string)
	if keywords["additionalProperties"] == true {
		p.AdditionalProperties.Values = &Props{}
	}
	if properties, ok := keywords["properties"].(map[string]any); ok {
		p.Properties = make(map[string]*Props, len(properties))
		for name, property := range properties {
			p.Properties[name] = FromValue(property)
		}
	}
	required, _ := keywords["required"].([]any)
	for _, name := range required {
		if name, ok := name.(string); ok {
			p.Required = append(p.Required, name)
		}
	}
	return p
}

// FromCRD reduces a whole decoded document, and reports whether it is a CustomResourceDefinition.
func FromCRD(document any) (snapshot.Schema, bool) {
	field := func(value any, path ...string) any {
		for _, name := range path {
			fields, _ := value.(map[string]any)
			value = fields[name]
		}
		return value
	}
	name, _ := field(document, "metadata", "name").(string)
	versions, _ := field(document, "spec", "versions").([]any)
	served := map[string]*Props{}
	for _, version := range versions {
		if name, ok := field(version, "name").(string); ok && field(version, "served") == true {
			served[name] = FromValue(field(version, "schema", "openAPIV3Schema"))
		}
	}
	return Reduce(name, served), field(document, "kind") == "CustomResourceDefinition"
}
