package wire

import "github.com/kubedossier/kubedossier/internal/crdschema"

// The field numbers come from apiextensions.k8s.io/v1's generated.proto.
const (
	validationSchema = 1 // CustomResourceValidation

	propsType, propsDefault, propsRequired, propsItems, propsProperties, propsAdditional = 5, 8, 23, 24, 29, 30
	propsNullable, propsPreserveUnknown, propsEmbedded, propsIntOrString                 = 37, 38, 39, 40

	itemsSchema                        = 1 // JSONSchemaPropsOrArray
	additionalAllows, additionalSchema = 1, 2
)

// maxSchemaDepth is the depth at which the API server's own JSON decoder gives up.
const maxSchemaDepth = 10_000

// CRDSchemas is the part of a CustomResourceDefinition that holds its schemas.
type CRDSchemas struct {
	Spec struct {
		PreserveUnknownFields bool
		Versions              []schemaVersion
	}
}

type schemaVersion struct {
	Name   string
	Served bool
	Schema struct{ OpenAPIV3Schema *crdschema.Props }
}

// Unmarshal decodes protobuf.
func (c *CRDSchemas) Unmarshal(message []byte) error {
	d := protobufDecoder{known: interned{}}
	for f := (field{rest: d.find(message, objectSpec)}); d.next(&f); {
		switch f.number {
		case crdPreserveUnknownFields:
			c.Spec.PreserveUnknownFields = f.varint != 0
		case crdVersions:
			described := d.crdVersion(f.bytes)
			version := schemaVersion{Name: described.Name, Served: described.Served}
			version.Schema.OpenAPIV3Schema = d.props(d.find(d.find(f.bytes, versionSchema), validationSchema), 0)
			c.Spec.Versions = append(c.Spec.Versions, version)
		}
	}
	return d.fault()
}

// props returns nil for a schema that is absent.
func (d *protobufDecoder) props(message []byte, depth int) *crdschema.Props {
	if d.broken = d.broken || depth > maxSchemaDepth; message == nil || d.broken {
		return nil
	}
	p := new(crdschema.Props)
	for f := (field{rest: message}); d.next(&f); {
		switch f.number {
		case propsType:
			p.Type = d.known.get(f.bytes)
		case propsDefault:
			p.Default = true
		case propsRequired:
			p.Required = append(p.Required, d.known.get(f.bytes))
		case propsItems:
			p.Items = d.props(d.find(f.bytes, itemsSchema), depth+1)
		case propsProperties:
			if p.Properties == nil {
				p.Properties = map[string]*crdschema.Props{}
			}
			p.Properties[d.known.get(d.find(f.bytes, pairKey))] = d.props(d.find(f.bytes, pairValue), depth+1)
		case propsAdditional:
			p.AdditionalProperties.Values = d.additionalProperties(f.bytes, depth+1)
		case propsNullable:
			p.Nullable = f.varint != 0
		case propsPreserveUnknown:
			p.PreserveUnknown = f.varint != 0
		case propsEmbedded:
			p.Embedded = f.varint != 0
		case propsIntOrString:
			p.IntOrString = f.varint != 0
		}
	}
	return p
}

func (d *protobufDecoder) additionalProperties(message []byte, depth int) (values *crdschema.Props) {
	for f := (field{rest: message}); d.next(&f); {
		switch {
		case f.number == additionalSchema:
			return d.props(f.bytes, depth)
		case f.number == additionalAllows && f.varint != 0:
			values = new(crdschema.Props)
		}
	}
	return values
}
