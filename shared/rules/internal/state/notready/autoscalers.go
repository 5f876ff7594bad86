package notready

import (
	"fmt"
	"slices"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/unserved"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

func describeAutoscaler(g *graph.Graph, c *cluster.Case, finding *result.Finding) result.Severity {
	autoscaler := c.At
	finding.Title = fmt.Sprintf("%s does not scale (%s)", autoscaler.ID, c.Conditions())
	switch {
	case hasRival(autoscaler):
		describeRivals(g, autoscaler, finding)
	case hasReason(autoscaler, "FailedGetScale"):
		finding.Cause = "It cannot read the scale of its target. A DaemonSet, a Job and a CronJob have none, and a custom object has one only if its CRD declares the scale subresource."
		finding.Fix.Summary = "Point scaleTargetRef at a Deployment, a StatefulSet or another object that can be scaled, or remove the autoscaler."
	case hasReason(autoscaler, "FailedGetExternalMetric"):
		describeAdapter(g, "external", finding)
	case hasReason(autoscaler, "FailedGetPodsMetric"), hasReason(autoscaler, "FailedGetObjectMetric"):
		describeAdapter(g, "custom", finding)
	default:
		return describeResourceMetrics(g, c, finding)
	}
	return onceLasting(g, c)
}

// describeAdapter is for the custom and the external metrics API, which metrics-server does not serve.
func describeAdapter(g *graph.Graph, api string, finding *result.Finding) {
	finding.Cause = fmt.Sprintf("The %s metrics API has no value for it. The metric's name or selector may be wrong, or its adapter cannot reach the source.", api)
	absent := true
	for _, version := range []string{"v1beta1", "v1beta2"} {
		id := graph.ID{Group: metricsAPI.Group, Kind: metricsAPI.Kind, Name: version + "." + api + ".metrics.k8s.io"}
		finding.DependsOn, absent = append(finding.DependsOn, id), absent && g.Exists(id) == graph.Absent
	}
	if absent {
		finding.Cause = fmt.Sprintf("The cluster has no APIService for %s.metrics.k8s.io, which metrics-server does not serve.", api)
		finding.Fix.Summary = unserved.MetricsRemedy(api + ".metrics.k8s.io")
	}
}

func describeResourceMetrics(g *graph.Graph, c *cluster.Case, finding *result.Finding) result.Severity {
	autoscaler := c.At
	finding.Cause = "It gets no metrics for its target's Pods. They may have only just started, or the metrics server cannot read their nodes."
	for _, edge := range g.Edges(autoscaler.ID) {
		target := g.Object(slices.Concat(edge.To, []graph.ID{{}})[0])
		if target == nil || target.Pods == nil {
			continue
		}
		finding.DependsOn = append(finding.DependsOn, target.ID)
		for _, resource := range []string{"cpu", "memory"} {
			for _, container := range target.Pods.Containers {
				unset := container.Resources["requests."+resource] == "" && container.Resources["limits."+resource] == ""
				defaulted := len(g.In(target.Namespace, "", "LimitRange")) > 0
				if autoscaler.Settings["target."+resource] == "Utilization" && unset && !container.Init && !defaulted {
					var where string
					finding.Actor, where = cluster.Maintainer(g, target.ID)
					finding.Related, finding.DependsOn = append(finding.Related, target.ID), nil
					finding.Cause = fmt.Sprintf("Utilization is a share of what the Pods request, and container %s of %s requests no %s.", container.Name, target.ID, resource)
					finding.Fix.Summary = fmt.Sprintf("Set resources.requests.%s on every container of %s.%s", resource, target.ID, where)
					return result.Warning
				}
			}
		}
	}
	if autoscaler.Settings["target.cpu"]+autoscaler.Settings["target.memory"] != "" && g.Exists(metricsAPI) == graph.Absent {
		finding.Cause = "The cluster has no metrics API: there is no APIService " + metricsAPI.Name + "."
		finding.Fix.Summary = "Install metrics-server."
	}
	finding.DependsOn = append(finding.DependsOn, metricsAPI)
	return onceLasting(g, c)
}

var metricsAPI = graph.ID{Group: "apiregistration.k8s.io", Kind: "APIService", Name: "v1beta1.metrics.k8s.io"}

func hasReason(object *graph.Object, reason string) bool {
	return object.Status != nil && slices.ContainsFunc(object.Status.Conditions, func(c snapshot.Condition) bool { return c.Reason == reason })
}

// hasRival reports whether an autoscaler has stopped because another one controls some of its Pods.
func hasRival(autoscaler *graph.Object) bool { return hasReason(autoscaler, "AmbiguousSelector") }

func describeRivals(g *graph.Graph, autoscaler *graph.Object, finding *result.Finding) {
	finding.Cause = "Another autoscaler controls some of the same Pods, because the selectors of their targets overlap. Neither scales then."
	finding.Fix.Summary = "Give each of the workloads a selector that matches only its own Pods. A selector is immutable, so create the workload again under a new name."
	for _, edge := range g.Edges(autoscaler.ID) {
		if edge.Field == graph.OwnerField || len(edge.To) == 0 {
			continue
		}
		for _, other := range g.Incoming(edge.To[0]) {
			if other.From.Kind == autoscaler.ID.Kind && other.From != autoscaler.ID {
				finding.Related = append(finding.Related, edge.To[0])
				finding.Cause = fmt.Sprintf("%s has the same target, %s. Neither scales then.", other.From, edge.To[0])
				finding.Fix.Summary = "Keep one of the two, with the metrics of both, and switch the other off where it comes from. A KEDA ScaledObject makes an autoscaler of its own."
				return
			}
		}
	}
}
