package notserved

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/internal/shell"
	"github.com/kubedossier/kubedossier/internal/spelling"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/lifecycle"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/kinds"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/unserved"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/check"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

// judgeName judges an error that names a kind or a resource, and no group.
func judgeName(pass *analysis.Pass, facts snapshot.Facts) *absence {
	if len(kinds.InError(pass, facts)) > 0 || facts.Resource != "" && resolves(pass, facts) {
		return nil
	}
	if kind, known := knownKind(pass, facts); known {
		return judged(pass, unserved.Diagnose(pass, kind))
	}
	if pass.Lacks(snapshot.SourceDiscovery) {
		return nil
	}
	for _, group := range pass.Snapshot.Discovery.Groups {
		if slices.ContainsFunc(group.Versions, func(version snapshot.APIVersion) bool { return version.Stale }) {
			pass.NotChecked(group.Name + " did not answer discovery, and may serve what was asked for")
			return nil
		}
	}
	return unknownName(pass, facts)
}

// resolves reports whether kubectl finds a name as it was typed.
func resolves(pass *analysis.Pass, facts snapshot.Facts) bool {
	typed := slices.DeleteFunc([]string{facts.Resource, facts.Version, facts.Group}, func(part string) bool { return part == "" })
	_, found := pass.Discovery.Resolve(strings.Join(typed, "."))
	return found
}

// knownKind finds the group of a name: a built-in API of that very version, else a CRD or an aggregated API.
func knownKind(pass *analysis.Pass, facts snapshot.Facts) (schema.GroupVersionKind, bool) {
	name := strings.ToLower(cmp.Or(facts.Kind, facts.Resource))
	if name == "psp" { // The one short name that went with its kind.
		name = "podsecuritypolicies"
	}
	var newest lifecycle.API
	for _, api := range lifecycle.APIs() {
		named := name == strings.ToLower(api.Kind) || name == api.Resource
		if named && cmp.Or(facts.Version, api.Version) == api.Version && (newest.Kind == "" || api.Added > newest.Added || api.Removed > newest.Removed) {
			newest = api
		}
	}
	if newest.Kind != "" {
		return newest.GroupVersionKind().GroupKind().WithVersion(facts.Version), true
	}
	for _, crd := range pass.Snapshot.CRDs {
		if name == strings.ToLower(crd.Names.Kind) || name == crd.Names.Plural || slices.Contains(crd.Names.ShortNames, name) {
			return schema.GroupVersionKind{Group: crd.Group, Version: facts.Version, Kind: crd.Names.Kind}, true
		}
	}
	for _, resource := range pass.Discovery.Resources() {
		// A version that Kubernetes never had is that of a namesake in some other group.
		if resource.Kind == facts.Kind && !lifecycle.IsBuiltInGroup(resource.Group) {
			return resource.GroupKind().WithVersion(facts.Version), true
		}
	}
	return schema.GroupVersionKind{}, false
}

func unknownName(pass *analysis.Pass, facts snapshot.Facts) *absence {
	name := cmp.Or(facts.Kind, facts.Resource)
	if facts.Kind != "" && facts.Version != "" {
		name = facts.Version + " " + name
	}
	a := &absence{
		subject: result.Subject{Kind: "Kind", Name: cmp.Or(facts.Kind, facts.Resource)}, name: name, phrase: "no group serves",
		installed: "kubectl api-resources --no-headers | " + shell.Command("grep", "-Fiw", "-e", cmp.Or(facts.Kind, facts.Resource)),
		cause:     fmt.Sprintf("Neither Kubernetes nor any CRD or aggregated API in this cluster defines %s.", name),
		remedy:    "Install the CRD, or the operator that brings it, first.",
		evidence:  []result.Evidence{{Source: result.FromDiscovery, Detail: "no resource answers to " + name}},
	}
	if facts.Kind != "" {
		return a // It comes from a program's type, so it is no typo.
	}
	a.subject.Kind = "Resource"
	var names []string
	for _, resource := range pass.Discovery.Resources() {
		names = append(names, resource.Name, strings.ToLower(resource.Kind))
	}
	if meant, near := spelling.Closest(name, names); near {
		a.cause += fmt.Sprintf(" It is probably a typo for %s.", meant)
		a.installed = shell.Kubectl("", "explain", meant)
		a.remedy = fmt.Sprintf("Use %s. If you did mean %s, install its CRD first.", meant, name)
	}
	return a
}

func missingGroup(in schema.GroupVersion, served []string) *absence {
	name := path.Join(in.Group, in.Version)
	a := &absence{
		subject: result.Subject{Group: in.Group, Kind: "API", Name: name}, name: name, phrase: "is not installed", installed: check.Served(in, ""),
		cause:    fmt.Sprintf("No CRD or aggregated API in this cluster serves the group %s.", in.Group),
		remedy:   "Install the CRDs, or the operator that brings them, first.",
		evidence: []result.Evidence{{Source: result.FromDiscovery, Detail: name + " is not served", API: &result.API{Group: in.Group}}},
	}
	switch {
	case len(served) > 0:
		a.phrase, a.cause = "is not a served version", fmt.Sprintf("The group is served in %s, but not in %s.", words.List(served), in.Version)
		a.remedy = fmt.Sprintf("Use %s, or install a release of the API that serves %s.", served[0], in.Version)
	case unserved.MetricsRemedy(in.Group) != "":
		a.remedy = unserved.MetricsRemedy(in.Group)
	}
	return a
}
