// Package drain finds disruption budgets that keep a node from being drained.
package drain

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/check"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

//go:embed doc.md
var doc string

// Rule is drain-blocked.
var Rule = &analysis.Rule{
	ID:       "drain-blocked",
	Doc:      doc,
	Needs:    []snapshot.Source{snapshot.SourceState},
	Reads:    append([]snapshot.Source{snapshot.SourceVersion}, graph.Sources...),
	Explains: []snapshot.Shape{shapes.EvictionRefused},
	Run:      run,
}

// budget is a PodDisruptionBudget with the workloads that it covers.
type budget struct {
	*graph.Object
	workloads []*graph.Object
}

func (b budget) count(field string) int {
	count, _ := strconv.Atoi(b.Settings["status."+field])
	return count
}

// cannotCount reports whether the controller has seen the budget's Pods, and could not tell how many there should be.
func (b budget) cannotCount() bool {
	seen := b.count("currentHealthy") > 0 || b.Settings["status.conditions.reason"] == "SyncFailed"
	return seen && b.count("expectedPods") == 0 && b.count("disruptionsAllowed") == 0 &&
		slices.ContainsFunc(b.References, func(r snapshot.Reference) bool { return r.Ready > 0 })
}

func run(pass *analysis.Pass) {
	g := cluster.Graph.Of(pass)
	coveredBy := map[graph.ID]budget{}
	for _, object := range g.OfKind("policy", "PodDisruptionBudget") {
		if object.Selector() == nil || cluster.Leaving(g, object) {
			continue
		}
		b := budget{object, g.Selected(object.Namespace, object.Selector())}
		finding := result.Finding{
			Severity: result.Warning, When: result.Now, Confidence: result.Confirmed, Subject: b.ID, Related: graph.IDs(b.workloads),
			Blocks: []string{"draining the nodes that run its Pods"},
			Verify: cluster.Kubectl(g, b.ID, "get", "-o", "jsonpath={.status.disruptionsAllowed}") + " | grep '^[1-9]'",
		}
		if pass.Current != 0 && pass.Target > pass.Current {
			finding.When, finding.Release = result.Upgrade, (pass.Current + 1).String()
		}
		given := b.refusals(pass)
		if !b.describe(g, coveredBy, len(given) > 0, &finding) {
			continue
		}
		if cluster.ExplainAll(pass, &finding, given); len(given) > 0 {
			finding.Severity, finding.When, finding.Release = result.Error, result.Now, ""
		}
		pass.Report(finding)
	}
}

// refusals returns the user's errors that name the budget, or one of its Pods.
func (b budget) refusals(pass *analysis.Pass) []snapshot.Symptom {
	return slices.DeleteFunc(cluster.Given(pass, shapes.EvictionRefused), func(symptom snapshot.Symptom) bool {
		switch {
		case symptom.Namespace != "" && symptom.Namespace != b.Namespace:
			return true
		case symptom.OtherName != "":
			return symptom.OtherName != b.Name
		}
		return symptom.Name != "" && !slices.ContainsFunc(b.workloads, func(workload *graph.Object) bool {
			return cluster.Graph.Of(pass).NamesPod(workload.ID, symptom.Name)
		})
	})
}

// describe fills in a finding, and returns false when the budget lets a drain through, or soon will.
func (b budget) describe(g *graph.Graph, coveredBy map[graph.ID]budget, refused bool, finding *result.Finding) bool {
	var where string
	finding.Actor, where = cluster.Maintainer(g, b.ID)
	expected, healthy, desired := b.count("expectedPods"), b.count("currentHealthy"), b.count("desiredHealthy")
	limit := "minAvailable " + b.Settings["spec.minAvailable"]
	if value := b.Settings["spec.maxUnavailable"]; value != "" {
		limit = "maxUnavailable " + value
	}
	covered := cmp.Or(cluster.Listed(finding.Related), "its Pods")
	finding.Evidence = []result.Evidence{cluster.Seen(b.ID, "it has %s; of %s, %d must be healthy and %d %s", limit, words.Count(expected, "Pod"), desired, healthy, words.Agree(healthy, "is", "are"))}
	const bypass = " Deleting the Pod, or draining with --disable-eviction, gets past the budget and causes the outage that it is there to prevent."

	var twin *budget
	for _, workload := range b.workloads {
		if other, taken := coveredBy[workload.ID]; taken && workload.Pods.Ready > 0 {
			twin = &other
		}
		coveredBy[workload.ID] = b
	}
	switch {
	case twin != nil:
		finding.Title = fmt.Sprintf("%s and %s cover the same Pods, which can therefore never be evicted", twin.ID, b.ID)
		finding.Cause = "The eviction API refuses a Pod that has more than one budget, whatever they allow."
		finding.Related = append(finding.Related, twin.ID)
		finding.Fix.Summary = "Remove one of the two, or narrow its selector." + where
		finding.Verify = check.Either(check.Omits(cluster.Kubectl(g, b.ID, "get", "--ignore-not-found", "-o", "name"), b.Name),
			check.Omits(cluster.Kubectl(g, twin.ID, "get", "--ignore-not-found", "-o", "name"), twin.Name))
	case b.cannotCount():
		finding.Title = fmt.Sprintf("%s cannot count its Pods, and so allows no eviction of %s", b.ID, covered)
		finding.Cause = "maxUnavailable and percentages need an owner with a number of replicas. A bare Pod has none, nor has a DaemonSet, a Job, or a custom kind without the scale subresource."
		finding.Fix.Summary = "Give the budget minAvailable as a whole number, or narrow its selector to Pods that have such an owner." + where + bypass
		// A drain leaves the Pods of a DaemonSet alone, and to hold it until a Job has ended may be the budget's purpose.
		return refused || slices.ContainsFunc(b.workloads, func(workload *graph.Object) bool {
			return workload.ID.Group != "batch" && workload.ID.Kind != "DaemonSet"
		})
	case b.count("disruptionsAllowed") > 0 || expected == 0:
		return false
	case desired >= expected:
		finding.Title = fmt.Sprintf("%s never allows a Pod of %s to be evicted", b.ID, covered)
		finding.Cause = fmt.Sprintf("With %s and %s, none is ever to spare. A drain retries for ever, and a cluster upgrade hangs or ends the Pod by force.",
			limit, words.Count(expected, "replica"))
		finding.Fix.Summary = fmt.Sprintf("Run %d replicas, if the program can, or relax the budget to maxUnavailable 1.%s%s", desired+1, where, bypass)
		if strings.HasPrefix(limit, "max") || strings.HasSuffix(limit, "100%") {
			finding.Fix.Summary = "Relax the budget to maxUnavailable 1: as it is, no number of replicas helps." + where + bypass
		}
		if b.Owner != nil && !refused { // An operator sets such a budget so that it can move the Pod itself.
			finding.Severity, finding.Actor = result.Info, result.ActorNobody
		}
		return healthy > 0 || refused
	default:
		finding.Title = fmt.Sprintf("%s allows no eviction while Pods of %s are not ready", b.ID, covered)
		finding.Cause = "The Pods that it could spare are the ones that are down."
		finding.Fix.Summary = "Get those Pods ready. With unhealthyPodEvictionPolicy: AlwaysAllow, the ones that are not could be evicted meanwhile." + bypass
		finding.DependsOn = graph.IDs(b.workloads)
		return refused
	}
	return true
}
