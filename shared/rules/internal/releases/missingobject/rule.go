// Package missingobject finds objects that a deployed Helm release lists, and that the cluster does not have.
package missingobject

import (
	"cmp"
	_ "embed" // The rule's page is part of the program.
	"fmt"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/grouping"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/internal/shell"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/helm"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

//go:embed doc.md
var doc string

// Rule is helm-object-missing.
var Rule = &analysis.Rule{
	ID:       "helm-object-missing",
	Doc:      doc,
	Needs:    []snapshot.Source{snapshot.SourceHelm, snapshot.SourceDiscovery},
	Reads:    helm.Reads,
	Explains: []snapshot.Shape{shapes.NotFound, shapes.MissingReference},
	Run:      run,
}

// transient holds the kinds whose objects are deleted in the normal course of things once they have done their work.
var transient = []string{"Job", "Pod", "Event", "CertificateSigningRequest"}

func run(pass *analysis.Pass) {
	for _, release := range helm.Releases(pass) {
		// An operation that ended during the export may have created objects after their kind was listed.
		settled := !release.Newest().Updated.After(pass.Snapshot.TakenAt)
		if release.Status(release.Revision) != helm.Deployed || !release.Is(helm.Deployed) && !release.Is(helm.Failed) || !settled || !release.Detailed(pass) {
			continue
		}
		if missing := missingFrom(pass, release); len(missing) > 0 {
			finding := describe(pass, release, missing)
			explain(pass, &finding, missing)
			release.Report(pass, finding)
		}
	}
}

func missingFrom(pass *analysis.Pass, release helm.Release) (missing []graph.ID) {
	g := cluster.Graph.Of(pass)
	unseen := slices.DeleteFunc(release.Manifest(pass, release.Objects), func(object helm.Object) bool {
		return slices.Contains(transient, object.Kind) || g.Exists(object.ID) == graph.Present
	})
	if len(unseen) == 0 {
		return nil
	}
	// A failed upgrade may have deleted, on purpose, what its chart no longer has.
	wanted := map[graph.ID]bool{}
	for _, object := range release.Manifest(pass, release.Latest().Objects) {
		wanted[object.ID] = true
	}
	for _, id := range grouping.Distinct(helm.IDs(unseen)) {
		switch {
		case !wanted[id]:
		case g.Exists(id) == graph.Absent:
			missing = append(missing, id)
		default:
			pass.Lacks(snapshot.SourceObjects)
		}
	}
	return missing
}

func describe(pass *analysis.Pass, release helm.Release, missing []graph.ID) result.Finding {
	finding := result.Finding{
		Severity: result.Warning, When: result.Now, Confidence: result.Confirmed, Actor: result.ActorUser,
		Subject: release.Subject(), Related: missing, Stops: missing,
		Title: fmt.Sprintf("%s %s missing from Helm release %s", cluster.Listed(missing), words.Agree(len(missing), "is", "are"), release),
		Cause: "Helm created " + words.Agree(len(missing), "it", "them") + ", and somebody or something has deleted " + words.Agree(len(missing), "it", "them") +
			" since. Helm does not watch a release, so it still calls this one deployed.",
		Evidence: []result.Evidence{
			release.Evidence(release.Revision, "is deployed, and lists "+cluster.Listed(missing)),
			cluster.Seen(missing[0], "the cluster has no %s", missing[0]),
		},
	}
	var names, checks []string
	var volumes []graph.ID
	for _, id := range missing {
		checks = append(checks, cluster.Kubectl(cluster.Graph.Of(pass), id, "get", "-o", "name"))
		if id.Kind == "PersistentVolumeClaim" || id.Kind == "PersistentVolume" {
			volumes = append(volumes, id)
		} else {
			names = append(names, id.Kind+"/"+id.QualifiedName())
		}
	}
	finding.Verify = strings.Join(checks, " && ")

	var steps []string
	if len(names) > 0 {
		// Server-side apply under Helm's own name gives a later Helm 4 no conflict.
		finding.Fix.Commands = []string{release.GetRecord(release.Revision) + " |\n" +
			shell.Command(append([]string{"kubedossier", "helm-extract"}, names...)...) + " |\nkubectl apply --server-side --field-manager=helm -f -"}
		steps = append(steps, "The command creates what is missing from the stored manifest, and touches nothing else. The next helm upgrade would do so too.")
	}
	if len(volumes) > 0 {
		steps = append(steps, fmt.Sprintf("Restore %s from a backup or a retained volume before the next upgrade, which would create it empty.", cluster.Listed(volumes)))
	}
	finding.Fix.Summary = strings.Join(append(steps, "If the deletion was meant, turn the object off in the release's values instead."), " ")
	return finding
}

// explain links the errors that name a missing object, as what was asked for or as what another needs.
func explain(pass *analysis.Pass, finding *result.Finding, missing []graph.ID) {
	for _, symptom := range pass.Symptoms() {
		facts := symptom.Facts
		if symptom.Shape == shapes.MissingReference {
			facts = snapshot.Facts{Kind: symptom.OtherKind, Namespace: cmp.Or(symptom.OtherNamespace, symptom.Namespace), Name: symptom.OtherName}
		}
		if slices.ContainsFunc(missing, func(id graph.ID) bool { return cluster.Names(pass, facts, id) }) {
			pass.Explain(finding, symptom)
			finding.Severity = result.Error
		}
	}
}
