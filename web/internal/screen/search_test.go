package screen

import (
	"net/url"
	"strings"
	"testing"

	"github.com/kubedossier/kubedossier/shared/snapshot"
)

func TestSearchTakesWhatKubectlDoes(t *testing.T) {
	session := load(t, recorded(t))
	for _, c := range []struct{ view, search, want string }{
		{"findings", "kube-system/kube-apiserver-cp1", "flag-repeated"},
		{"findings", "name:shop/shop", "helm-release-removed-api"},
		{"findings", "kind:Constraint", "kind-not-in-preferred-version"},
		{"findings", "kind:constraints.governance.example.com", "kind-not-in-preferred-version"},
		{"findings", "kind:APIService", "aggregated-api-missing-grant"},
		{"findings", "kind:sa", "aggregated-api-missing-grant"},
		{"findings", "roleRef", "aggregated-api-missing-grant"},
		{"findings", `"applying node-exporter.yaml"`, "node-exporter"},
		{"objects", "catalog/catalog", "ServiceAccount"},
		{"objects", "constraints.governance.example.com kind:constraint", "no-latest-tag"},
		{"objects", "kind:ing ns:shop", "Ingress"},
		{"apis", "deployments.apps", "Deployment"},
		{"access", "name:catalog/catalog", "catalog/catalog"},
	} {
		if shown := encoded(t, session.at("#/"+c.view+"?q="+url.QueryEscape(c.search))); strings.Contains(shown, `"Total":0`) || !strings.Contains(shown, c.want) {
			t.Errorf("in %s, %s does not find %s", c.view, c.search, c.want)
		}
	}
}

func TestADeprecatedVersionOfACRDIsNotTheOneToUse(t *testing.T) {
	s := recorded(t)
	for i, crd := range s.CRDs {
		for j := range crd.Versions {
			s.CRDs[i].Versions[j].Deprecated = crd.Versions[j].Name != "v1beta1"
		}
	}
	widgets := []snapshot.APIResource{{Name: "widgets", Kind: "Widget"}}
	s.Discovery.Groups = append(s.Discovery.Groups, snapshot.APIGroup{
		Name: "old.example.com", PreferredVersion: "v1", Versions: []snapshot.APIVersion{{Version: "v1", Resources: widgets}, {Version: "v2beta1", Resources: widgets}},
	})
	s.CRDs = append(s.CRDs, snapshot.CRD{
		Group: "old.example.com", Names: snapshot.CRDNames{Kind: "Widget"}, Versions: []snapshot.CRDVersion{{Name: "v1", Deprecated: true}, {Name: "v2beta1"}},
	})
	session := load(t, s)
	cells := session.at("#/apis?q=kind:Widget").APIs.Groups[0].Kinds[0].Cells
	if cells[0].Marks[0].Tone == Good || cells[1].Marks[0].Tone != Good {
		t.Errorf("got %s", encoded(t, cells))
	}
	if session.at("#/objects?q=kind:Constraint+is:deprecated").Objects.Pager.Total == 0 {
		t.Error("no object was written through a deprecated version")
	}
}

func TestOverviewHasTheNoteTheCausesAndWhatIsNew(t *testing.T) {
	s := recorded(t)
	s.Inputs.Note = "It hangs.\r\n\r\nSince Monday."
	s.Inputs.Symptoms = append(s.Inputs.Symptoms, snapshot.Symptom{
		Facts: snapshot.Facts{Shape: snapshot.ShapeKindNotMatched, Group: "apps", Version: "v1", Kind: "Deployment"}, Origin: "operator.log", Count: 2,
	})
	findings := load(t, s).clusters[0].results[question{}].Findings
	for _, finding := range findings[1:] {
		s.Inputs.Baseline = append(s.Inputs.Baseline, finding.Fingerprint)
	}
	session := load(t, s)
	overview := session.at("#/").Overview
	if len(overview.Note) != 2 || len(overview.Causes) != 2 || overview.Causes[0].Text != findings[0].Title {
		t.Errorf("the note is %q, and the causes are %s", overview.Note, encoded(t, overview.Causes))
	}
	if !strings.Contains(encoded(t, session.at("#/findings?q=operator.log").Findings.Cards)+encoded(t, overview.Unexplained), "twice in operator.log") {
		t.Error("an error from the log is shown nowhere")
	}
	if rows := overview.Sections[0].Rows; rows[0].Mark.Text == "" || rows[1].Mark.Text != "" || session.at("#/findings?q=is:new").Findings.Pager.Total != 1 {
		t.Errorf("the marks are %+v and %+v", rows[0].Mark, rows[1].Mark)
	}
}

func TestAPrintHasEveryFinding(t *testing.T) {
	session := withOldManifests(t, 40)
	for _, fragment := range []string{"#/findings", "#/findings?page=3", "#/overview"} {
		shown := session.at(fragment)
		text := encoded(t, shown) + encoded(t, shown.Printed)
		for _, finding := range session.clusters[0].results[question{}].Findings {
			if !strings.Contains(text, finding.Title) && !strings.Contains(text, strings.TrimSpace(encoded(t, finding.Title))) {
				t.Errorf("%s drops %q", fragment, finding.Title)
			}
		}
	}
}
