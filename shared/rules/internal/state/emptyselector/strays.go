package emptyselector

import (
	"fmt"
	"slices"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/check"
)

// judgeStrays finds a Service that also selects a workload that is not its server, as when the
// components of a chart share their selector labels.
func judgeStrays(pass *analysis.Pass, g *graph.Graph, service *graph.Object, backends []*graph.Object) {
	if len(backends) < 2 || !spreadsConnections(g, service) {
		return
	}
	servers := slices.DeleteFunc(slices.Clone(backends), func(workload *graph.Object) bool { return !listensFor(workload, service) })
	strays := slices.DeleteFunc(slices.Clone(backends), func(workload *graph.Object) bool {
		return workload.ID.Group != "apps" || workload.Pods.Ready == 0 || reachesAny(service, containerPorts(workload))
	})
	if len(servers) == 0 || len(strays) == 0 {
		return
	}
	server, stray, port := servers[0], strays[0], target(service.Ports[0])
	finding, where := newFinding(g, service.ID)
	finding.Related = append(graph.IDs(strays), server.ID)
	finding.Title = fmt.Sprintf("%s also selects %s, whose Pods do not declare port %s", service.ID, stray.ID, port)
	finding.Cause = "Unless they listen on it all the same, the share of connections that goes to them is refused, so the Service fails now and then."
	finding.Evidence = []result.Evidence{
		cluster.Seen(service.ID, "it selects %s, which the Pods of both %s and %s have", service.Selector(), server.ID, stray.ID),
		cluster.Seen(stray.ID, "the ports that its containers declare: %s", graph.SpellPorts(containerPorts(stray))),
	}
	finding.Chain = []result.Link{{Subject: service.ID, Broken: true, Note: "selects too much"}, {Subject: stray.ID}}
	finding.Fix.Summary = fmt.Sprintf("Add to the Service's selector a label that only the Pods of %s have. "+
		"If there is none, put one in its Pod template first, and wait for the rollout.%s", server.ID, where)
	finding.Verify = check.Omits("kubedossier analyze --fail-on never -o json", finding.Title)
	pass.Report(finding, "strays", service.Namespace, service.Name)
}

// spreadsConnections reports whether clients reach every selected Pod on the same ports. A targetPort that
// is a name leaves out the Pods that lack it, and a Service through which peers find each other is not called.
func spreadsConnections(g *graph.Graph, service *graph.Object) bool {
	governs := func(edge graph.Edge) bool { return edge.From.Kind == "StatefulSet" }
	return len(service.Ports) > 0 && !slices.ContainsFunc(service.Ports, hasNamedTarget) &&
		service.Settings["spec.publishNotReadyAddresses"] != "true" && !slices.ContainsFunc(g.Incoming(service.ID), governs)
}
