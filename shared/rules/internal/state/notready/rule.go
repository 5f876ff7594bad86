// Package notready finds objects other than workloads whose own status says that they are not well.
package notready

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/grouping"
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

// Rule is object-not-ready.
var Rule = &analysis.Rule{
	ID:       "object-not-ready",
	Doc:      doc,
	Needs:    []snapshot.Source{snapshot.SourceState, snapshot.SourceObjects, snapshot.SourceDiscovery},
	Reads:    graph.Sources,
	Explains: append([]snapshot.Shape{shapes.VolumeFailed, shapes.AutoscalerFailed}, cluster.Waits...),
	Run:      run,
}

func run(pass *analysis.Pass) {
	g := cluster.Graph.Of(pass)
	var findings []result.Finding
	for _, c := range cluster.Cases.Of(pass) {
		if c.At.Pods != nil || c.Stage == graph.Missing {
			continue
		}
		finding, asked := c.Finding(g), c.Asked(pass)
		if finding.Severity = describe(g, c, &finding); len(asked) > 0 {
			finding.Severity = result.Error
		}
		if finding.Severity != "" {
			cluster.ExplainAll(pass, &finding, asked)
			findings = append(findings, finding)
		}
	}
	// Objects of one kind that say the same share a cause more often than not.
	type likeness struct {
		group, kind, says string
		severity          result.Severity
	}
	for _, group := range grouping.By(findings, func(f result.Finding) likeness {
		return likeness{f.Subject.Group, f.Subject.Kind, says(g.Trouble(f.Subject)), f.Severity}
	}) {
		finding := group[0]
		for _, other := range group[1:] {
			finding.Related = slices.Concat(finding.Related, []result.Subject{other.Subject}, other.Related)
			finding.Stops = append(slices.Clip(finding.Stops), other.Stops...)
			cluster.ExplainAll(pass, &finding, other.Explains)
		}
		pass.Report(finding, finding.Subject.Group, finding.Subject.Kind, says(g.Trouble(finding.Subject)), string(finding.Severity))
	}
}

// says returns what an object's status says, in the same words for all that say the same.
func says(trouble *graph.Trouble) string {
	if trouble.At.ID.Kind == "Lease" {
		return trouble.At.Name
	}
	if hasRival(trouble.At) {
		return "rivals in " + trouble.At.Namespace
	}
	said := []string{trouble.Conditions()}
	for _, facts := range trouble.Errors {
		said = append(said, string(facts.Shape)+"/"+facts.Cause)
	}
	return strings.Join(said, " ")
}

// describe fills in a finding and returns its severity, which is "" for what may only be in progress.
func describe(g *graph.Graph, c *cluster.Case, finding *result.Finding) result.Severity {
	object, status := c.At, c.At.Status
	finding.Title = cluster.Capitalized(c.String())
	finding.Verify = recovered(g, object)
	finding.Fix.Summary = "Its conditions and events have the controller's own words: " + cluster.Kubectl(g, object.ID, "describe")
	switch kind := strings.TrimSuffix(object.ID.Kind+"."+object.ID.Group, "."); kind {
	case "PersistentVolumeClaim":
		return describeClaim(g, c, finding)
	case "HorizontalPodAutoscaler.autoscaling":
		return describeAutoscaler(g, c, finding)
	case "Lease.coordination.k8s.io":
		return describeLeader(g, c, finding)
	case "Node":
		finding.Symptomatic = true
		finding.Cause = "Its Pods may not run or be reachable. A node's health lies outside what the API shows."
		if status.Conditions == nil || status.Conditions[0].Reason == "NodeStatusNeverUpdated" {
			return ""
		}
		return onceLasting(g, c)
	case "Service", "Ingress.networking.k8s.io":
		finding.Title = fmt.Sprintf("%s has no address", object.ID)
		finding.Cause = "No load balancer has been made for it. Either no controller does that on this cluster, or its events say why it could not."
		finding.Verify = cluster.Kubectl(g, object.ID, "get", "-o", "jsonpath={.status.loadBalancer.ingress}") + " | grep ."
		if !slices.ContainsFunc(status.Events, func(reason string) bool { return !slices.Contains(repairs, reason) }) {
			// Many clusters have no load balancers, and many ingress controllers publish no address.
			if c.Lasting(g) && kind == "Service" {
				return result.Info
			}
			return ""
		}
		finding.Evidence = append(finding.Evidence, cluster.Seen(object.ID, "its Warning events are %s", words.List(status.Events)))
		return result.Warning
	case "PodDisruptionBudget.policy":
		finding.Cause = "Its status is behind its spec."
		return ""
	}
	return describeCustom(g, c, finding)
}

// repairs lists the events that the API server writes about a new Service while its own caches lag.
var repairs = []string{"ClusterIPNotAllocated", "PortNotAllocated"}

func onceLasting(g *graph.Graph, c *cluster.Case) result.Severity {
	if !c.Lasting(g) {
		return ""
	}
	return result.Warning
}

func describeCustom(g *graph.Graph, c *cluster.Case, finding *result.Finding) result.Severity {
	object, status := c.At, c.At.Status
	resource, _, _ := strings.Cut(g.ResourceName(object.ID), ".")
	controller := g.Controller(graph.Job{Group: object.ID.Group, Resource: resource, Near: object.ID})
	severity := onceLasting(g, c)
	finding.Symptomatic, finding.Cause = true, "Its controller reports that, and why is in the controller's own words and log."
	switch {
	case c.Stage == graph.Failed:
		finding.Cause = "It records a run that has ended."
		return result.Info
	case c.Stage == graph.Stale:
		finding.Title = fmt.Sprintf("%s is not reconciled", object.ID)
		finding.Cause = "Its status is for an earlier generation than its spec, so its latest change is not in effect."
		// A running controller may be a moment from it, and some never update the number.
		if severity = ""; controller.Standing != graph.Running && controller.Standing != graph.Unidentified {
			severity = result.Warning
		}
	case status.Failing:
		severity = result.Warning
	}
	if len(status.Events) > 0 {
		finding.Evidence = append(finding.Evidence, cluster.Seen(object.ID, "its Warning events are %s", words.List(status.Events)))
	}
	for _, facts := range status.Errors {
		finding.Cause += " " + cluster.Sentence(facts.String())
	}
	for _, edge := range g.Edges(object.ID) {
		if edge.Presence == graph.Absent && edge.Name != "" && !edge.Creates && edge.Field != graph.OwnerField {
			finding.Symptomatic = false
			finding.Cause += fmt.Sprintf(" It names %s in %s, which does not exist.", edge.To[0], edge.Field)
			finding.Fix.Summary = fmt.Sprintf("Create %s, or correct the reference. %s", edge.To[0], finding.Fix.Summary)
			finding.Related = append(finding.Related, edge.To[0])
		}
	}
	// What it has made is the likelier place for the cause: a Certificate's request, a database's Pods.
	finding.DependsOn = graph.IDs(g.Owned(object.ID))
	switch controller.Standing {
	case graph.Running:
		finding.Fix.Summary += fmt.Sprintf(". Then read the log of %s, which seems to be its controller: %s.", controller.Workload.ID, controller.Because)
	case graph.Broken, graph.ScaledToZero:
		finding.Symptomatic = false
		finding.Cause += fmt.Sprintf(" Its controller, %s, is %s.", controller.Workload.ID, controller.Standing)
		finding.Fix.Summary = fmt.Sprintf("Get %s running again.", controller.Workload.ID)
		finding.Related, finding.DependsOn = append(finding.Related, controller.Workload.ID), []result.Subject{controller.Workload.ID}
	case graph.Gone:
		finding.Cause += " No workload in the cluster seems to be its controller."
	}
	return severity
}

// recovered returns a command that succeeds once an object's status no longer says what it says now.
func recovered(g *graph.Graph, object *graph.Object) string {
	status := object.Status
	switch {
	case len(status.Conditions) > 0:
		bad := status.Conditions[0]
		return check.Omits(cluster.Kubectl(g, object.ID, "get", "-o", fmt.Sprintf(`jsonpath={.status..conditions[?(@.type==%q)].status}`, bad.Type)), bad.Status)
	case status.Phase != "":
		return check.Omits(cluster.Kubectl(g, object.ID, "get", "-o", "jsonpath={.status..phase} {.status.state} {.status.health}"), status.Phase)
	}
	return cluster.Kubectl(g, object.ID, "get", "-o", "go-template={{eq .metadata.generation .status.observedGeneration}}") + " | grep true"
}
