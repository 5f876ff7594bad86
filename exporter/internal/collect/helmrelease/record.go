package helmrelease

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kubedossier/kubedossier/exporter/internal/collect/allowlist"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/wire"
	"github.com/kubedossier/kubedossier/internal/crdschema"
	"github.com/kubedossier/kubedossier/shared/manifest"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/triage"
)

// record names the few fields that are read. Decoding skips values, templates and notes.
type record struct {
	Name  string
	Info  struct{ Status, Description string }
	Chart struct {
		Metadata struct{ Name, Version, AppVersion, KubeVersion string }
		Files    []struct {
			Name string
			// Data is base64, and is decoded only for the files under crds/.
			Data json.RawMessage
		}
	}
	Manifest wire.LongText
	Hooks    []struct {
		Manifest       string
		Events         []string
		DeletePolicies []string               `json:"delete_policies"`
		LastRun        struct{ Phase string } `json:"last_run"`
	}
}

// reduce fills in what a snapshot keeps of the record.
func (r *record) reduce(release *snapshot.HelmRelease) (err error) {
	chart := r.Chart.Metadata
	release.Chart, release.ChartVersion = chart.Name, allowlist.Version(chart.Version)
	release.AppVersion, release.KubeVersion = allowlist.Version(chart.AppVersion), kubeVersion(chart.KubeVersion)
	release.Schemas = r.schemas()
	for _, schema := range release.Schemas {
		release.CRDs = append(release.CRDs, schema.CRD)
	}
	if r.Info.Status == "failed" {
		release.Errors = errorsIn(r.Info.Description)
	}
	if strings.HasPrefix(r.Info.Description, "Rollback to ") && release.Status(release.Revision-1) == "failed" {
		release.RolledBack = &snapshot.HelmAttempt{Revision: release.Revision - 1} // The caller reads it.
	}

	add := func(text string, object snapshot.HelmObject) {
		documents, problems := manifest.Parse(release.Name, text)
		kept := keptObjects(text)
		for _, document := range allowlist.Manifests(documents) {
			object.APIVersion, object.Kind = document.APIVersion, document.Kind
			object.Namespace, object.Name = document.Namespace, document.Name
			object.Keep = kept[identity{document.Kind, document.Namespace, document.Name}]
			release.Objects = append(release.Objects, object)
		}
		if len(problems) > 0 {
			err = errManifest
		}
	}
	add(string(r.Manifest), snapshot.HelmObject{})
	for _, hook := range r.Hooks {
		add(hook.Manifest, snapshot.HelmObject{
			Hook: hook.Events, DeletePolicies: deletePolicies(hook.DeletePolicies), LastRun: allowlist.Identifier(hook.LastRun.Phase),
		})
	}
	return err
}

// schemas returns the definitions in the chart's crds directory, sorted by name.
func (r *record) schemas() (schemas []snapshot.Schema) {
	for _, file := range r.Chart.Files {
		var content []byte
		if !strings.HasPrefix(file.Name, "crds/") || !manifest.HasManifestName(file.Name) || json.Unmarshal(file.Data, &content) != nil {
			continue
		}
		for decoder := yaml.NewDecoder(bytes.NewReader(content)); ; {
			var document any
			if decoder.Decode(&document) != nil {
				break
			}
			if schema, isCRD := crdschema.FromCRD(document); isCRD && crdName.MatchString(schema.CRD) {
				schemas = append(schemas, schema)
			}
		}
	}
	slices.SortStableFunc(schemas, func(a, b snapshot.Schema) int { return strings.Compare(a.CRD, b.CRD) })
	return slices.CompactFunc(schemas, func(a, b snapshot.Schema) bool { return a.CRD == b.CRD })
}

var crdName = regexp.MustCompile(`^[-a-z0-9]+(\.[-a-z0-9]+){2,}$`)

// errorsIn keeps the facts of the errors in a revision's description, and none of its text.
func errorsIn(description string) (facts []snapshot.Facts) {
	var tally triage.Tally
	tally.Add(description, 1)
	for _, symptom := range allowlist.Symptoms(tally.Symptoms("")) {
		facts = append(facts, symptom.Facts)
	}
	return facts
}

// deletePolicies replaces a policy that Helm does not know, which can be any text. Such a policy
// never matches, and still switches off the default one.
func deletePolicies(policies []string) []string {
	for i, policy := range policies {
		if policy != "before-hook-creation" && policy != "hook-succeeded" && policy != "hook-failed" {
			policies[i] = "unknown"
		}
	}
	return policies
}

var (
	prerelease   = regexp.MustCompile(`(\d)-[-.0-9A-Za-z]+`)
	build        = regexp.MustCompile(`\+[-.0-9A-Za-z]+`)
	versionRange = regexp.MustCompile(`^(?:[-<>=!~^|, ]*v?(?:\d{1,3}|[xX*])(?:\.(?:\d{1,3}|[xX*])){0,2}(?:[-<>=!~^|, ]+|$)){1,12}$`)
)

// kubeVersion returns a range of versions with every prerelease written as -0, or "" for other text.
func kubeVersion(text string) string {
	return versionRange.FindString(prerelease.ReplaceAllString(build.ReplaceAllString(strings.TrimSpace(text), ""), "$1-0"))
}

const resourcePolicy = "helm.sh/resource-policy"

type identity struct{ kind, namespace, name string }

// keptObjects returns the objects of a manifest that helm uninstall leaves in place. Few documents
// mention the annotation, and only those are parsed again.
func keptObjects(text string) map[identity]bool {
	if !strings.Contains(text, resourcePolicy) {
		return nil
	}
	kept := map[identity]bool{}
	for document := range strings.SplitSeq(text, "\n---") {
		var object struct {
			Kind     string
			Metadata struct {
				Namespace, Name string
				Annotations     map[string]string
			}
		}
		if strings.Contains(document, resourcePolicy) && yaml.Unmarshal([]byte(document), &object) == nil {
			policy := strings.ToLower(strings.TrimSpace(object.Metadata.Annotations[resourcePolicy]))
			kept[identity{object.Kind, object.Metadata.Namespace, object.Metadata.Name}] = policy == "keep"
		}
	}
	return kept
}
