package wire

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"

	"github.com/kubedossier/kubedossier/internal/crdschema"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// The field numbers come from apiextensions.k8s.io/v1's generated.proto. Its generated types would
// copy every description, which is most of a CRD.
const (
	objectSpec = 2

	crdGroup, crdNames, crdScope, crdVersions = 1, 3, 4, 7
	crdConversion, crdPreserveUnknownFields   = 9, 10
	crdConditions, crdStoredVersions          = 1, 3
	conditionReason                           = 4

	namesPlural, namesSingular, namesShort, namesKind, namesListKind = 1, 2, 3, 4, 5

	versionName, versionServed, versionStorage, versionSchema, versionDeprecated = 1, 2, 3, 4, 7

	conversionStrategy, conversionWebhook, webhookClientConfig = 1, 2, 2

	validationSchema = 1 // CustomResourceValidation

	propsType, propsDefault, propsRequired, propsItems, propsProperties, propsAdditional = 5, 8, 23, 24, 29, 30
	propsNullable, propsPreserveUnknown, propsEmbedded, propsIntOrString                 = 37, 38, 39, 40

	itemsSchema                        = 1 // JSONSchemaPropsOrArray
	additionalAllows, additionalSchema = 1, 2
)

// maxSchemaDepth is the depth at which the API server's own JSON decoder gives up.
const maxSchemaDepth = 10_000

// CRD is what a snapshot keeps of a CustomResourceDefinition, apart from its schemas.
type CRD struct {
	Spec struct {
		Group, Scope string
		Names        snapshot.CRDNames
		Versions     []snapshot.CRDVersion
		Conversion   struct {
			Strategy string
			Webhook  struct {
				ClientConfig admissionv1.WebhookClientConfig
			}
		}
	}
	Status struct {
		StoredVersions []string
		Conditions     []snapshot.Condition
	}
}

// Unmarshal decodes protobuf.
func (c *CRD) Unmarshal(message []byte) error {
	var d protobufDecoder
	spec, status := &c.Spec, &c.Status
	for f := (field{rest: d.find(message, objectSpec)}); d.next(&f); {
		switch f.number {
		case crdGroup:
			spec.Group = string(f.bytes)
		case crdScope:
			spec.Scope = string(f.bytes)
		case crdNames:
			spec.Names = d.crdNames(f.bytes)
		case crdVersions:
			spec.Versions = append(spec.Versions, d.crdVersion(f.bytes))
		case crdConversion:
			spec.Conversion.Strategy = string(d.find(f.bytes, conversionStrategy))
			// Admission's type has the same fields under the same numbers.
			if err := spec.Conversion.Webhook.ClientConfig.Unmarshal(d.find(d.find(f.bytes, conversionWebhook), webhookClientConfig)); err != nil {
				return err
			}
		}
	}
	for f := (field{rest: d.find(message, objectStatus)}); d.next(&f); {
		switch f.number {
		case crdStoredVersions:
			status.StoredVersions = append(status.StoredVersions, string(f.bytes))
		case crdConditions:
			status.Conditions = append(status.Conditions, snapshot.Condition{
				Type: string(d.find(f.bytes, conditionType)), Status: string(d.find(f.bytes, conditionStatus)), Reason: string(d.find(f.bytes, conditionReason)),
			})
		}
	}
	return d.fault()
}

func (d *protobufDecoder) crdNames(message []byte) (names snapshot.CRDNames) {
	for f := (field{rest: message}); d.next(&f); {
		switch f.number {
		case namesPlural:
			names.Plural = string(f.bytes)
		case namesSingular:
			names.Singular = string(f.bytes)
		case namesShort:
			names.ShortNames = append(names.ShortNames, string(f.bytes))
		case namesKind:
			names.Kind = string(f.bytes)
		case namesListKind:
			names.ListKind = string(f.bytes)
		}
	}
	return names
}

func (d *protobufDecoder) crdVersion(message []byte) (version snapshot.CRDVersion) {
	for f := (field{rest: message}); d.next(&f); {
		switch f.number {
		case versionName:
			version.Name = string(f.bytes)
		case versionServed:
			version.Served = f.varint != 0
		case versionStorage:
			version.Storage = f.varint != 0
		case versionDeprecated:
			version.Deprecated = f.varint != 0
		}
	}
	return version
}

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
