// Package workload finds workloads whose Pods do not come up, and says at which step they stop.
package workload

import (
	_ "embed"
	"slices"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

//go:embed doc.md
var doc string

// Rule is workload-not-ready.
var Rule = &analysis.Rule{
	ID:    "workload-not-ready",
	Doc:   doc,
	Needs: []snapshot.Source{snapshot.SourceState},
	Reads: graph.Sources,
	Explains: append([]snapshot.Shape{
		shapes.ImagePull, shapes.Unschedulable, shapes.VolumeFailed, shapes.ProbeFailed, shapes.ContainerFailed, shapes.JobFailed, shapes.MissingReference,
	}, cluster.Waits...),
	Run: run,
}

func run(pass *analysis.Pass) {
	g := cluster.Graph.Of(pass)
	reported := map[graph.ID]bool{}
	for _, c := range cluster.Cases.Of(pass) {
		if c.At.Pods == nil || c.Stage == graph.Missing || c.Stage == graph.Refused {
			continue
		}
		workload, asked := c.Holder(g), c.Asked(pass)
		severity := grade(g, c, workload)
		if len(asked) > 0 {
			severity = result.Error
		}
		// The Pods of a kind that is not known here each stand alone, and share their owner.
		owner, owned := g.Owner(workload)
		if severity == "" || owned && workload.ID.Kind == "Pod" && reported[owner] {
			continue
		}
		reported[owner] = true
		finding := c.Finding(g)
		finding.Severity, finding.Verify = severity, cluster.Recovered(g, workload.ID)
		describe(g, c, workload, &finding)
		if workload.ID.Kind == "StatefulSet" {
			describeStatefulSet(g, c, workload, &finding)
		}
		cluster.ExplainAll(pass, &finding, asked)
		if owned && (workload.ID.Kind == "Pod" || workload.ID.Kind == "Job") {
			finding.Related = append(finding.Related, owner)
			pass.Report(finding, owner.Group, owner.Kind, owner.Namespace, owner.Name)
		} else {
			pass.Report(finding)
		}
	}
	for _, daemonSet := range g.OfKind("apps", "DaemonSet") {
		reportNowhere(pass, g, daemonSet)
	}
}

// lacksPods reports whether a workload has fewer Pods than it wants, with none on the way and no refusal.
func lacksPods(g *graph.Graph, c *cluster.Case) bool {
	return c.At.ID.Group == "apps" && c.At.Pods.Current < c.At.Pods.Wanted && c.At.Pods.Current == c.At.Pods.Ready &&
		c.At.Settings["spec.paused"] != "true" && len(g.Owned(c.At.ID)) == 0
}

// ownScheduler returns the scheduler that a Pod names, unless that is the cluster's own.
func ownScheduler(pod *graph.Object) string {
	if name := pod.Settings["spec.schedulerName"]; name != "default-scheduler" {
		return name
	}
	return ""
}

// grade returns "" for what may be no more than a start, a rollout or a node being added.
func grade(g *graph.Graph, c *cluster.Case, workload *graph.Object) result.Severity {
	lasting := c.Lasting(g)
	switch c.Stage {
	case graph.Unseen:
		if ownScheduler(c.At) != "" && lasting {
			return result.Warning
		}
		return ""
	case graph.Stale:
		return "" // The API does not say when the change was made, so it may be a moment old.
	case graph.Failed:
		if workload.ID.Kind == "Pod" || workload.ID.Kind != "Job" && !lasting {
			return "" // A Pod that has ended is a record.
		}
		return result.Warning
	case graph.Crashing:
		// A container often ends once or twice while what it needs is still starting.
		if c.Container.Reason != "CrashLoopBackOff" && c.Container.Reason != "OOMKilled" && !lasting {
			return ""
		}
	case graph.Unscheduled, graph.Mounting:
		if !lasting {
			return passing(c, workload)
		}
	case graph.NotReady:
		if lacksPods(g, c) && lasting {
			return result.Warning
		}
		if !lasting || c.At.ID.Kind != "Pod" || workload.ID.Kind == "Job" || workload.Settings["spec.paused"] == "true" {
			return ""
		}
		return result.Warning
	}
	if workload.ID.Kind == "Job" && workload.Pods.Wanted == 0 {
		return result.Warning
	}
	return result.Error
}

// passing grades a young Pod that waits for a node or a volume. Lack of room may end when an autoscaler
// adds a node, and a claim may be a moment from being bound.
func passing(c *cluster.Case, workload *graph.Object) result.Severity {
	if c.Stage == graph.Unscheduled && !slices.ContainsFunc(c.Errors, func(e snapshot.Facts) bool { return e.Cause == shapes.UnboundClaim }) {
		return result.Warning
	}
	if slices.ContainsFunc(c.Errors, func(e snapshot.Facts) bool {
		// A rolling update keeps the old Pod, which holds the volume, until the new one is ready.
		deadlock := e.Cause == shapes.MultiAttach && workload.ID.Kind == "Deployment" && workload.Pods.Ready > 0
		return e.Cause == shapes.NoDriver || e.Cause == shapes.MissingKey || deadlock
	}) {
		return result.Warning
	}
	return ""
}
