// Package addonapi finds uses of API versions that a later release of a well-known add-on has removed.
package addonapi

import (
	_ "embed" // The rule's page is part of the program.
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/internal/deprecations"
	"github.com/kubedossier/kubedossier/internal/grouping"
	"github.com/kubedossier/kubedossier/internal/writers"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/discovery"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/helm"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/traces"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/unserved"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

//go:embed doc.md
var doc string

// Rule is addon-api-removed.
var Rule = &analysis.Rule{
	ID:    "addon-api-removed",
	Doc:   doc,
	Reads: []snapshot.Source{snapshot.SourceDiscovery, snapshot.SourceObjects, snapshot.SourceHelm},
	Run:   run,
}

// use is one object, release or file that names a removed version.
type use struct {
	deprecations.Removal
	by       result.Subject
	evidence result.Evidence
	location *result.Location
}

func run(pass *analysis.Pass) {
	if !pass.Snapshot.Offline() {
		if pass.Lacks(snapshot.SourceDiscovery) && !pass.Snapshot.Has(snapshot.SourceDiscovery) {
			return
		}
		pass.Lacks(snapshot.SourceObjects)
		pass.Lacks(snapshot.SourceHelm)
	}
	uses := slices.Concat(inReleases(pass), inObjects(pass), inManifests(pass))
	for _, group := range grouping.By(uses, func(u use) schema.GroupVersionKind { return u.API }) {
		pass.Report(describe(pass, group), unserved.Name(group[0].API))
	}
}

// removalOf returns the removal of a version that the cluster still serves. Other rules report one that is gone.
func removalOf(pass *analysis.Pass, api schema.GroupVersionKind) (deprecations.Removal, bool) {
	removal, known := deprecations.AddonRemoval(api)
	// The table knows no pseudonym, so an anonymized snapshot carries the successor, without the project's name.
	successor := pass.Alike("addon-successor", path(api), func() []string {
		if !known {
			return nil
		}
		return []string{path(removal.Use)}
	})
	if len(successor) == 0 || !pass.Snapshot.Offline() && pass.Discovery.ServesKind(api) != discovery.Served {
		return removal, false
	}
	if kind := strings.LastIndexByte(successor[0], '/'); !known && kind > 0 {
		removal = deprecations.Removal{API: api, Use: schema.FromAPIVersionAndKind(successor[0][:kind], successor[0][kind+1:])}
	}
	_, declared := unserved.RemovalOf(pass, api) // The user's removals file outranks the table.
	return removal, !declared
}

func path(api schema.GroupVersionKind) string { return api.GroupVersion().String() + "/" + api.Kind }

func inReleases(pass *analysis.Pass) (uses []use) {
	unaffected := map[[2]string]bool{} // Thousands of objects share a few APIs.
	for i := range pass.Snapshot.HelmReleases {
		release := helm.Release{HelmRelease: &pass.Snapshot.HelmReleases[i]}
		for _, object := range release.Objects {
			api := [2]string{object.APIVersion, object.Kind}
			if unaffected[api] {
				continue
			}
			removal, ok := removalOf(pass, helm.APIOf(object))
			if unaffected[api] = !ok; ok && !release.Is(helm.Uninstalled) && !defines(pass, release, removal.API) {
				evidence := release.Evidence(release.Revision, fmt.Sprintf("of %s holds %s %s", release, unserved.Name(removal.API), object.Name))
				uses = append(uses, use{Removal: removal, by: release.Subject(), evidence: evidence})
			}
		}
	}
	return uses
}

// defines reports whether a release is the add-on itself, whose chart moves on together with its CRDs.
func defines(pass *analysis.Pass, release helm.Release, api schema.GroupVersionKind) bool {
	resource := pass.Discovery.Kind(api.GroupKind())
	if resource == nil {
		return false
	}
	name := resource.GroupResource().String()
	return slices.Contains(release.CRDs, name) || slices.ContainsFunc(release.Objects, func(object snapshot.HelmObject) bool { return object.Name == name })
}

// inObjects returns the objects that were last applied from a manifest with the version. The writes of
// controllers do not count, since the add-on's own are upgraded with it.
func inObjects(pass *analysis.Pass) (uses []use) {
	for i := range pass.Snapshot.Objects {
		resource := &pass.Snapshot.Objects[i]
		for j := range resource.Sets {
			set := &resource.Sets[j]
			applied, source := traces.LastApplied(set), result.FromLastApplied
			for _, entry := range set.Managers {
				if writers.Of(entry.Name) == writers.Deployer && (entry.Operation == "Apply" || set.LastApplied == "") {
					applied, source = entry.APIVersion, result.FromManagedFields
				}
			}
			api, own := traces.VersionOf(resource, applied)
			if removal, ok := removalOf(pass, api); own && ok {
				for _, object := range traces.Subjects(resource, set) {
					evidence := result.Evidence{Source: source, Detail: fmt.Sprintf("%s was last applied as %s", object, applied), Object: &object}
					uses = append(uses, use{Removal: removal, by: object, evidence: evidence})
				}
			}
		}
	}
	return uses
}

func inManifests(pass *analysis.Pass) (uses []use) {
	for _, manifest := range pass.Snapshot.Inputs.Manifests {
		if removal, ok := removalOf(pass, schema.FromAPIVersionAndKind(manifest.APIVersion, manifest.Kind)); ok {
			uses = append(uses, use{
				Removal: removal, location: &result.Location{File: manifest.File, Line: manifest.Line},
				by:       result.Subject{Group: removal.API.Group, Kind: manifest.Kind, Namespace: manifest.Namespace, Name: manifest.Name},
				evidence: result.Evidence{Source: result.FromManifest, Detail: fmt.Sprintf("%s:%d has %s", manifest.File, manifest.Line, unserved.Name(removal.API))},
			})
		}
	}
	return uses
}
