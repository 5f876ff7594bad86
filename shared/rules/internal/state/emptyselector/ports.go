package emptyselector

import (
	"fmt"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/jsonpatch"
)

// judgeTargetPorts finds a Service that reaches its Pods on no port. A container need not declare what
// it listens on, and a sidecar may bring a named port, so one odd port among good ones proves nothing.
func judgeTargetPorts(pass *analysis.Pass, g *graph.Graph, service *graph.Object, backends []*graph.Object) {
	declared := containerPorts(backends...)
	if len(backends) == 0 || len(service.Ports) == 0 || reachesAny(service, declared) {
		return
	}
	port := service.Ports[0]
	named, senders := hasNamedTarget(port), routes(g, service.ID)
	if !named && (len(senders) == 0 || len(declared) == 0) {
		return
	}
	finding, where := newFinding(g, service.ID)
	finding.Related = graph.IDs(backends)
	finding.Title = fmt.Sprintf("%s sends to port %s, which the Pods of %s do not declare", service.ID, target(port), backends[0].ID)
	finding.Cause = "Unless they listen on it all the same, connections are refused, and an Ingress answers 502."
	if named {
		finding.Stops = []result.Subject{service.ID}
		finding.Cause = "A targetPort that is a name must be that of a container's port. No Pod has it, so the Service has no endpoints."
	}
	finding.Evidence = []result.Evidence{cluster.Seen(backends[0].ID, "the ports that its containers declare: %s", graph.SpellPorts(declared))}
	finding.Chain = []result.Link{{Subject: service.ID, Broken: true, Note: "wrong targetPort"}, {Subject: backends[0].ID}}
	finding.Fix.Summary = "Set targetPort to the port on which the container listens." + where
	finding.Verify = "port=$(" + cluster.Kubectl(g, service.ID, "get", "-o", "jsonpath={.spec.ports[0].targetPort}") + ") && " +
		cluster.Kubectl(g, backends[0].ID, "get", "-o", "jsonpath={.spec..ports[*].containerPort} {.spec..ports[*].name}") + ` | grep -Fw -e "$port"`
	if named && len(declared) == 1 && len(service.Ports) == 1 {
		patch := jsonpatch.Args(jsonpatch.Step{Op: "replace", Path: "/spec/ports/0/targetPort", Value: declared[0].Number})
		finding.Fix.Commands = []string{cluster.Kubectl(g, service.ID, "patch", patch...)}
	}
	pass.Report(finding, "targetPort", service.Namespace, service.Name)
}
