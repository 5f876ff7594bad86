package wire

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"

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
)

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
