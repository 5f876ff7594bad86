//go:build e2e

package export

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/kubedossier/kubedossier/e2e/internal/harness"
	"github.com/kubedossier/kubedossier/e2e/internal/lab"
	"github.com/kubedossier/kubedossier/internal/crdschema"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// The exporter reads CRDs in protobuf, by field numbers that only a real server can confirm.
func TestCRDIsReadAsItsJSONSays(t *testing.T) {
	manifest, err := os.ReadFile("testdata/keywords.yaml")
	harness.Check(t, err)
	for _, version := range []string{"1.24.3", lab.Latest} {
		t.Run(version, func(t *testing.T) {
			cluster := harness.Start(t, version)
			harness.Apply(t, cluster, string(manifest))
			_, err := cluster.Kubectl("", "wait", "--for=condition=Established", "crd/ledgers.books.test")
			harness.Check(t, err)
			text, err := cluster.Kubectl("", "get", "crd/ledgers.books.test", "-o", "json")
			harness.Check(t, err)
			var document any
			harness.Check(t, json.Unmarshal([]byte(text), &document))
			schema, _ := crdschema.FromCRD(document)

			s := harness.Export(t, cluster.Kubeconfig(lab.Admin), "--consistent", "--skip", "ledgers.books.test")
			harness.Equal(t, "schemas", s.Schemas, []snapshot.Schema{schema})
			harness.Equal(t, "CRDs", s.CRDs, []snapshot.CRD{{
				Name: "ledgers.books.test", Group: "books.test", StoredVersions: []string{"v1"},
				Names:    snapshot.CRDNames{Kind: "Ledger", ListKind: "Ledgers", Plural: "ledgers", Singular: "ledger", ShortNames: []string{"lg", "ldg"}},
				Versions: []snapshot.CRDVersion{{Name: "v1alpha1"}, {Name: "v1beta1", Served: true, Deprecated: true}, {Name: "v1", Served: true, Storage: true}},
				Conditions: []snapshot.Condition{
					{Type: "NamesAccepted", Status: "True", Reason: "NoConflicts"}, {Type: "Established", Status: "True", Reason: "InitialNamesAccepted"},
				},
				Conversion: &snapshot.WebhookClient{Service: &snapshot.ServiceRef{Namespace: "books", Name: "converter", Port: 8443}, NoCABundle: true},
			}})
		})
	}
}
