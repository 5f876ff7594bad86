// Package obsoletesetting finds annotations, selectors and fields that have lost their effect, or will by the target.
package obsoletesetting

import (
	_ "embed" // The rule's page is part of the program.
	"fmt"
	"slices"

	"github.com/kubedossier/kubedossier/internal/deprecations"
	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/grouping"
	"github.com/kubedossier/kubedossier/internal/writers"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/helm"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/check"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

//go:embed doc.md
var doc string

// Rule is obsolete-setting.
var Rule = &analysis.Rule{
	ID:    "obsolete-setting",
	Doc:   doc,
	Needs: []snapshot.Source{snapshot.SourceVersion, snapshot.SourceState},
	Reads: append(slices.Clone(helm.Reads), snapshot.SourceKubeadm),
	Run:   run,
}

// use is one object that has a setting.
type use struct {
	setting string
	id      graph.ID
}

func run(pass *analysis.Pass) {
	g := cluster.Graph.Of(pass)
	var uses []use
	for _, object := range g.Objects() {
		if len(object.Obsolete) == 0 || !object.Deleted.IsZero() {
			continue
		}
		if provenance := g.Provenance(object.ID); provenance != nil && writers.ProviderOwned(provenance.Labels) {
			continue
		}
		// A workload answers for its Pods and Jobs, and a run that has ended needs nothing any more.
		owner, _ := g.Owner(object)
		ended := (object.ID.Kind == "Job" || object.ID.Kind == "Pod") && object.Pods != nil && object.Pods.Wanted == 0
		if parent := g.Object(owner); !ended && (parent == nil || parent.Pods == nil) {
			for _, name := range object.Obsolete {
				uses = append(uses, use{name, object.ID})
			}
		}
	}
	for _, group := range grouping.By(uses, func(u use) string { return u.setting }) {
		setting, known := deprecations.LookupSetting(group[0].setting)
		if !known {
			continue // A later exporter knows more of them.
		}
		ids := make([]graph.ID, len(group))
		for i, u := range group {
			ids[i] = u.id
		}
		if finding, matters := describe(pass, setting, ids); matters {
			pass.Report(finding, setting.Name)
		}
	}
}

func describe(pass *analysis.Pass, setting deprecations.Setting, ids []graph.ID) (result.Finding, bool) {
	g := cluster.Graph.Of(pass)
	label := "the " + setting.Place() + " " + setting.Key()
	have := cluster.Listed(ids) + " " + words.Agree(len(ids), "has", "have") + " " + label
	actor, where := cluster.Maintainer(g, ids[0])
	finding := result.Finding{
		Severity: result.Info, When: result.Now, Confidence: result.Confirmed, Actor: actor, Subject: ids[0], Related: ids[1:],
		Cause:    "The API server still accepts it, but " + setting.Effect + ".",
		Evidence: []result.Evidence{cluster.Seen(ids[0], "%s", have)},
		Fix:      result.Fix{Summary: "Use " + setting.Instead + " instead." + where},
		Verify:   check.Omits("kubedossier analyze --fail-on never -o json --target "+pass.Target.String(), label),
	}
	if ids[0].Kind == "PersistentVolume" && setting.Place() == "volume" {
		finding.Fix.Summary = "A volume's source cannot be changed. Set its reclaim policy to Retain, and move the data to a volume of " + setting.Instead + "."
	}

	switch {
	case setting.Dead == 0 || setting.Dead > pass.Target:
		finding.Title, finding.Cause = have+", which is deprecated", "It still works."
		return finding, setting.Deprecated <= pass.Current
	case setting.Dead > pass.Current:
		finding.When, finding.Release = result.Upgrade, setting.Dead.String()
		finding.Title = fmt.Sprintf("%s, which stops working in %s", have, setting.Dead)
		finding.Cause = fmt.Sprintf("From %s the API server still accepts it, but %s.", setting.Dead, setting.Effect)
	default:
		finding.Title = have + ", which no longer works"
	}
	if setting.Dead > 1 {
		finding.Evidence = append(finding.Evidence, result.Evidence{Source: result.FromLifecycle, Detail: fmt.Sprintf("%s has no effect from %s", label, setting.Dead)})
	}

	switch {
	case setting.Name == deprecations.MasterToleration:
		return finding, pass.Snapshot.Kubeadm != nil
	case setting.Name == deprecations.MasterSelector && !gradeMasterSelector(pass, &finding):
	case setting.Harm == deprecations.Fatal:
		gradeFatal(g, ids, &finding)
	case setting.Harm == deprecations.Ignored:
		finding.Severity = result.Warning
	}
	return finding, true
}

// gradeMasterSelector reports whether the selector matches no node, now or after the upgrade. Distributions
// other than kubeadm, and people, still set the label.
func gradeMasterSelector(pass *analysis.Pass, finding *result.Finding) (unmatched bool) {
	nodes := cluster.Graph.Of(pass).OfKind("", "Node")
	labelled := slices.ContainsFunc(nodes, func(node *graph.Object) bool {
		_, has := node.Labels["node-role.kubernetes.io/master"]
		return has
	})
	if finding.When == result.Upgrade && pass.Snapshot.Kubeadm != nil || finding.When == result.Now && !labelled && cluster.Graph.Of(pass).Covers("", "Node", "") {
		return true
	}
	finding.Title = finding.Evidence[0].Detail + ", which is deprecated"
	finding.When, finding.Release, finding.Evidence = result.Now, "", finding.Evidence[:1]
	finding.Cause = "It works for as long as the nodes have that label, which kubeadm stopped setting in 1.24."
	return false
}

// gradeFatal grades a setting that keeps Pods from starting. Those that run may go on, and the kubelets
// can be older than the server, so it is an error only where Pods are seen to be stuck.
func gradeFatal(g *graph.Graph, ids []graph.ID, finding *result.Finding) {
	finding.Severity, finding.Blocks = result.Warning, []string{"starting the Pods that need " + cluster.Listed(ids)}
	if finding.When == result.Upgrade {
		finding.Severity = result.Error
		return
	}
	for _, id := range ids {
		if trouble := g.Trouble(id); trouble != nil && (trouble.Stage == graph.Unscheduled || trouble.Stage == graph.Mounting) {
			finding.Severity, finding.Stops = result.Error, append(finding.Stops, id)
			finding.Evidence = append(finding.Evidence, cluster.Seen(trouble.At.ID, "%s", trouble))
		}
	}
}
