package pending

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/grouping"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/rbac"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/helm"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/grant"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

// blameDeployer rewrites the finding if the release can have come from somebody who may create Helm's
// record and may not update it. Helm only logs that refusal and reports success, so every operation of
// theirs stays pending. A snapshot does not say who ran Helm, so the grant is printed only for a sole suspect.
func blameDeployer(pass *analysis.Pass, release helm.Release, finding *result.Finding) {
	// Helm updates the record before each hook, so the trace of one proves that it could.
	if slices.ContainsFunc(release.Latest().Objects, func(object snapshot.HelmObject) bool { return object.LastRun != "" }) {
		return
	}
	update := snapshot.Action{Verb: "update", Resource: strings.ToLower(release.Driver) + "s", Namespace: release.Namespace}
	suspects := deployersWithout(pass, release, update)
	var names []string
	for _, suspect := range suspects {
		names = append(names, rbac.SubjectObject(suspect).String())
	}
	if len(suspects) == 0 {
		return
	}
	finding.Cause += fmt.Sprintf(" There is another way to get here: %s may install this release and create %s in %s, but may not update them. "+
		"Helm then applies everything, cannot record the outcome, and still reports success.", words.Some(names, 3), update.Resource, release.Namespace)
	finding.Evidence = append(finding.Evidence, grant.Evidence(pass, suspects[0], []snapshot.Action{update})...)
	step := fmt.Sprintf("If Helm runs as %s, let it update %s in %s, or the next operation stays pending too.", strings.Join(names[:min(3, len(names))], " or "), update.Resource, release.Namespace)
	if len(suspects) == 1 {
		finding.Fix.Manifest = grant.Manifest(suspects, []snapshot.Action{update})
		step += " The manifest grants that; leave it out if somebody else ran Helm."
	}
	finding.Fix.Summary = step + " " + finding.Fix.Summary
}

// deployersWithout returns the subjects that may do all that Helm has done for the revision, but not one
// more thing. It leaves out the accounts that Kubernetes, a provider or a chart has set up.
func deployersWithout(pass *analysis.Pass, release helm.Release, lacking snapshot.Action) (subjects []snapshot.Subject) {
	done := grant.WithVerbs(lacking, "create", "list")
	for _, object := range release.Manifest(pass, release.Latest().Objects) {
		resource := pass.Discovery.Kind(helm.APIOf(*object.HelmObject).GroupKind())
		done = append(done, snapshot.Action{Verb: "create", Group: resource.Group, Resource: resource.Name, Namespace: object.ID.Namespace})
	}
	done = grouping.Distinct(done)
	for _, holder := range pass.Access().WhoCan(done[0]).Grants {
		if holder.Binding != nil && holder.Binding.Ownership == (snapshot.Ownership{}) && !slices.Contains(subjects, holder.Subject) &&
			pass.Access().Allows(rbac.RequestBy(holder.Subject, lacking)) == rbac.No && len(grant.Lacking(pass.Access(), holder.Subject, done)) == 0 {
			subjects = append(subjects, holder.Subject)
		}
	}
	return subjects
}
