package collect

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/kubedossier/kubedossier/exporter/internal/collect/wire"
	"github.com/kubedossier/kubedossier/internal/crdschema"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

func planSchemas(e *export) task {
	return planList(e, crds, crdDemand, &e.snapshot.Schemas, readSchema)
}

func readSchema(item *wire.Item, object *wire.CRDSchemas) snapshot.Schema {
	served := map[string]*crdschema.Props{}
	for _, version := range object.Spec.Versions {
		switch {
		case !version.Served:
		case object.Spec.PreserveUnknownFields:
			served[version.Name] = nil
		default:
			served[version.Name] = version.Schema.OpenAPIV3Schema
		}
	}
	return crdschema.Reduce(item.Name, served)
}

// differingSchemas returns those of a chart's schemas whose CRD is installed with another. Leaving out
// the equal ones, which are nearly all, keeps the snapshot small.
func (e *export) differingSchemas(shipped []snapshot.Schema) (differing []snapshot.Schema) {
	e.await(snapshot.SourceSchemas)
	for _, schema := range shipped {
		i, installed := slices.BinarySearchFunc(e.snapshot.Schemas, schema.CRD, func(s snapshot.Schema, name string) int { return cmp.Compare(s.CRD, name) })
		if installed && !reflect.DeepEqual(e.snapshot.Schemas[i], schema) {
			differing = append(differing, schema)
		}
	}
	return differing
}
