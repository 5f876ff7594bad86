// Package podsrefused finds workloads that exist but can make no Pods, and what in admission refuses them.
package podsrefused

import (
	"cmp"
	_ "embed"
	"fmt"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/internal/shell"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

//go:embed doc.md
var doc string

// Rule is pods-refused.
var Rule = &analysis.Rule{
	ID:       "pods-refused",
	Doc:      doc,
	Needs:    []snapshot.Source{snapshot.SourceState},
	Reads:    graph.Sources,
	Explains: append([]snapshot.Shape{shapes.PodSecurity, shapes.Quota, shapes.LimitRange, shapes.SecurityContextConstraints}, cluster.Waits...),
	Run:      run,
}

// refusal is one workload's case, with the newest error that says why.
type refusal struct {
	g *graph.Graph
	*cluster.Case
	snapshot.Facts
}

func run(pass *analysis.Pass) {
	g := cluster.Graph.Of(pass)
	explained := map[snapshot.Symptom]bool{}
	for _, c := range cluster.Cases.Of(pass) {
		if c.Stage != graph.Refused {
			continue
		}
		r := refusal{g: g, Case: c}
		if len(c.Errors) > 0 {
			r.Facts = c.Errors[0]
		}
		finding := c.Finding(g)
		finding.Verify = created(g, c.At)
		if !r.describe(&finding) {
			continue
		}
		for _, symptom := range c.Asked(pass) {
			pass.Explain(&finding, symptom)
			explained[symptom] = true
		}
		pass.Report(finding)
	}
	// A quota also refuses what a person or a program creates directly, which leaves no trace in any status.
	for _, symptom := range cluster.Given(pass, shapes.Quota) {
		if !explained[symptom] {
			reportExceeded(pass, g, symptom)
		}
	}
}

// describe fills in a finding, and returns false when what refused the Pods has since been put right.
// A controller tries again only after a while, and its last error stands until then.
func (r refusal) describe(finding *result.Finding) bool {
	switch r.Shape {
	case shapes.PodSecurity:
		return r.podSecurity(finding)
	case shapes.Quota:
		return r.quota(finding)
	case shapes.LimitRange:
		r.limitRange(finding)
	case shapes.SecurityContextConstraints:
		r.securityContextConstraints(finding)
	case shapes.MissingReference:
		return false // Were it still missing, that would be the workload's trouble.
	default:
		if r.Shape == shapes.Invalid && r.invalid(finding) {
			break
		}
		// The rules about webhooks and policies say more, and take this finding in.
		finding.DependsOn, finding.Stops, finding.Symptomatic = []result.Subject{r.At.ID}, nil, true
		finding.Title = fmt.Sprintf("%s can make no Pods", r.At.ID)
		finding.Cause = cluster.Sentence(r.Trouble.String())
		finding.Fix.Summary = "Read the refusal in its events, and change the Pod template or whatever refuses it: " + cluster.Kubectl(r.g, r.At.ID, "describe")
	}
	return true
}

// created returns a command that succeeds once a workload has made its Pods.
func created(g *graph.Graph, workload *graph.Object) string {
	field, count := "updatedReplicas", workload.Pods.Wanted
	switch workload.ID.Kind {
	case "DaemonSet":
		field = "currentNumberScheduled"
	case "StatefulSet":
		field = "replicas"
	case "Job":
		return cluster.Kubectl(g, workload.ID, "get", "-o", "jsonpath={.status.active}{.status.succeeded}") + " | grep ."
	}
	return cluster.Wait(g, workload.ID, fmt.Sprintf("jsonpath={.status.%s}=%d", field, max(1, count)))
}

func (r refusal) limitRange(finding *result.Finding) {
	bound := map[string]string{shapes.AboveMaximum: "max", shapes.BelowMinimum: "min", shapes.Ratio: "maxLimitRequestRatio"}[r.Cause]
	ranges := r.g.In(r.At.Namespace, "", "LimitRange")
	guard := "a LimitRange"
	for _, limitRange := range ranges {
		for _, of := range []string{"Container", "Pod"} {
			if value := limitRange.Settings[bound+"."+of+"."+r.Items]; value != "" {
				guard = limitRange.ID.String()
				finding.Related = append(finding.Related, limitRange.ID)
				finding.Evidence = append(finding.Evidence, cluster.Seen(limitRange.ID, "its %s of %s for a %s is %s", bound, r.Items, of, value))
			}
		}
	}
	finding.Evidence = append(finding.Evidence, r.asks(r.Items)...)
	_, where := cluster.Maintainer(r.g, r.At.ID)
	finding.Title = fmt.Sprintf("%s can make no Pods: %s refuses their %s", r.At.ID, guard, cmp.Or(r.Items, "resources"))
	finding.Cause = cluster.Sentence(r.String()) + " A container that sets no value gets the range's default, which is checked too."
	finding.Fix.Summary = "Bring each container's requests and limits within the range, or ask whoever set the range to widen it." + where
}

// asks returns what each container asks of a resource such as cpu.
func (r refusal) asks(resource string) (evidence []result.Evidence) {
	for _, container := range r.At.Pods.Containers {
		evidence = append(evidence, cluster.Seen(r.At.ID, "container %s requests %s of %s, with the limit %s", container.Name,
			cmp.Or(container.Resources["requests."+resource], "none"), resource, cmp.Or(container.Resources["limits."+resource], "unset")))
	}
	return evidence
}

func (r refusal) securityContextConstraints(finding *result.Finding) {
	account := r.At.ServiceAccount()
	_, where := cluster.Maintainer(r.g, r.At.ID)
	finding.Title = fmt.Sprintf("%s can make no Pods: no SecurityContextConstraints admit them", r.At.ID)
	finding.Cause = fmt.Sprintf("OpenShift admits a Pod only if one of the SCCs that its ServiceAccount, %s, may use allows all that it asks for. "+
		"The default ones choose the user and group IDs themselves, so a fixed runAsUser or fsGroup is refused.", account)
	if needs := r.At.Pods.Baseline; len(needs) > 0 {
		finding.Cause += " These Pods also ask for " + words.List(needs) + "."
	}
	finding.Fix.Summary = "Take runAsUser, runAsGroup and fsGroup out of the template." + where + " If the Pods need what they ask for, an administrator can grant the " +
		"narrowest SCC that allows it, such as nonroot-v2: " + shell.Command("oc", "adm", "policy", "add-scc-to-user", "nonroot-v2", "-z", account, "-n", r.At.Namespace)
}
