package emptyselector

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/jsonpatch"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

func judgeService(pass *analysis.Pass, g *graph.Graph, service *graph.Object) {
	if service.Selector() == nil || service.Settings["spec.type"] == "ExternalName" {
		return
	}
	switch g.Follow(service, service.References[0]).Presence {
	case graph.Unknown:
		pass.NotChecked("not every workload was read")
	case graph.Absent:
		reportEmpty(pass, g, service)
	case graph.Present:
		backends := g.Backends(service.ID)
		judgeTargetPorts(pass, g, service, backends)
		judgeStrays(pass, g, service, backends)
	}
}

// routes returns the Ingresses and routes that send requests to a Service, with their references.
func routes(g *graph.Graph, service graph.ID) []graph.Edge {
	return slices.DeleteFunc(slices.Clone(g.Incoming(service)), func(edge graph.Edge) bool {
		return edge.From.Kind != "Ingress" && !strings.Contains(edge.Field, "backendRefs") && edge.Field != "spec.to.name"
	})
}

// reportEmpty is silent on a Service that nothing uses and no workload resembles. Charts make many for
// Pods that an operator may create later, or that only some clusters run.
func reportEmpty(pass *analysis.Pass, g *graph.Graph, service *graph.Object) {
	selector, meant, senders := service.Selector(), meantWorkload(g, service), routes(g, service.ID)
	if meant == nil && len(senders) == 0 {
		return
	}
	finding, where := newFinding(g, service.ID)
	finding.Stops = []result.Subject{service.ID}
	finding.Title = fmt.Sprintf("%s selects no Pods", service.ID)
	finding.Cause = "It has no endpoints, so every connection to it fails."
	finding.Evidence = []result.Evidence{cluster.Seen(service.ID, "no Pod or Pod template in the namespace has %s", selector)}
	finding.Fix.Summary = "Start the workload that it is for, or correct spec.selector." + where
	finding.Verify = selectsSomething(g, service.ID, ".spec.selector", "pods")
	if len(senders) > 0 {
		finding.Severity, finding.Confidence = result.Error, result.Confirmed
		finding.Cause += fmt.Sprintf(" %s sends requests to it.", senders[0].From)
		finding.Related, finding.Chain = []result.Subject{senders[0].From}, []result.Link{{Subject: senders[0].From}}
	}
	finding.Chain = append(finding.Chain, result.Link{Subject: service.ID, Broken: true, Note: "selects nothing"})
	if meant != nil {
		finding.Title += fmt.Sprintf(": its selector misses %s", meant.ID)
		finding.Related, finding.Chain = append(finding.Related, meant.ID), append(finding.Chain, result.Link{Subject: meant.ID})
		finding.Evidence = append(finding.Evidence, cluster.Seen(meant.ID, "the Pods of %s have %s", meant.ID, spelled(meant.Pods.Labels)))
		finding.Fix.Summary = fmt.Sprintf("Give the Service the selector of %s.%s", meant.ID, where)
		if labels := matchLabels(meant.Selector()); len(labels) > 0 {
			patch := jsonpatch.Args(jsonpatch.Step{Op: "replace", Path: "/spec/selector", Value: labels})
			finding.Fix.Commands = []string{cluster.Kubectl(g, service.ID, "patch", patch...)}
		}
	}
	pass.Report(finding)
}

// meantWorkload returns the one workload that a Service was evidently made for, or nil.
func meantWorkload(g *graph.Graph, service *graph.Object) *graph.Object {
	selector := service.Selector()
	var meant []*graph.Object
	for _, workload := range candidates(g, g.Workloads(service.Namespace), service.Name) {
		if workload.ID.Group == "batch" {
			continue
		}
		labels := workload.Pods.Labels
		unmet := selector.Unmet(labels)
		// A label that the template lacks may be set later, as on the primary of a database.
		differs := !slices.ContainsFunc(unmet, func(r snapshot.Requirement) bool { return labels[r.Key] == "" })
		if mistyped(g, selector, labels) || workload.Name == service.Name && differs {
			return workload
		}
		if (workload.Name == service.Name || len(unmet) == 1 && listensFor(workload, service)) && !hasService(g, workload) {
			meant = append(meant, workload)
		}
	}
	if len(meant) == 1 && service.Namespace != "kube-system" {
		return meant[0]
	}
	return nil
}

func hasService(g *graph.Graph, workload *graph.Object) bool {
	return slices.ContainsFunc(g.Incoming(workload.ID), func(edge graph.Edge) bool { return edge.From.Kind == "Service" })
}

// listensFor reports whether a workload declares every port that a Service sends to.
func listensFor(workload, service *graph.Object) bool {
	return len(service.Ports) > 0 && !slices.ContainsFunc(service.Ports, func(port snapshot.Port) bool {
		_, declared := graph.FindPort(containerPorts(workload), target(port))
		return !declared
	})
}

// reachesAny reports whether a Service sends to at least one of some container ports.
func reachesAny(service *graph.Object, declared []snapshot.Port) bool {
	return slices.ContainsFunc(service.Ports, func(port snapshot.Port) bool {
		_, found := graph.FindPort(declared, target(port))
		return found
	})
}

func hasNamedTarget(port snapshot.Port) bool {
	_, err := strconv.Atoi(target(port))
	return err != nil
}

func target(port snapshot.Port) string { return cmp.Or(port.Target, strconv.Itoa(int(port.Number))) }

func containerPorts(workloads ...*graph.Object) (ports []snapshot.Port) {
	for _, workload := range workloads {
		for _, container := range workload.Pods.Containers {
			ports = append(ports, container.Ports...)
		}
	}
	return ports
}

// matchLabels returns a selector as a plain map, or nil when it is more than that.
func matchLabels(selector *snapshot.Selector) map[string]string {
	if selector == nil {
		return nil
	}
	labels := map[string]string{}
	for _, requirement := range selector.Requirements {
		if requirement.Operator != "In" || len(requirement.Values) != 1 {
			return nil
		}
		labels[requirement.Key] = requirement.Values[0]
	}
	return labels
}
