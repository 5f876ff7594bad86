package workload

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/internal/shell"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

func describe(g *graph.Graph, c *cluster.Case, workload *graph.Object, finding *result.Finding) {
	_, where := cluster.Maintainer(g, workload.ID)
	finding.Cause = cluster.Sentence(c.String())
	logs := shell.Kubectl(c.At.Namespace, "logs", g.ResourceName(c.At.ID)+"/"+c.At.Name)
	if c.Container != nil {
		logs += " -c " + shell.Quote(c.Container.Name)
	}
	switch c.Stage {
	case graph.Unscheduled:
		describeScheduling(g, c, finding)
		finding.Fix.Summary += where
	case graph.Pulling:
		describePull(g, c, finding)
	case graph.Mounting:
		finding.Title = fmt.Sprintf("%s cannot mount a volume", podsOf(workload.ID))
		finding.Fix.Summary = advice(c, "The Pod's events name the volume, and its driver's log says more: "+cluster.Kubectl(g, c.At.ID, "describe"))
	case graph.Starting:
		finding.Title = fmt.Sprintf("The container %s of %s cannot be started", c.Container.Name, workload.ID)
		for _, facts := range c.Errors {
			finding.Cause += " " + cluster.Sentence(facts.String())
		}
		finding.Fix.Summary = advice(c, "The Pod's events say what the kubelet could not do: "+cluster.Kubectl(g, c.At.ID, "describe")) + where
	case graph.Crashing:
		describeCrash(c, logs, finding)
		if policies := cluster.EgressPolicies(g, workload); len(policies) > 0 && slices.ContainsFunc(c.Errors, cluster.LooksBlocked) {
			finding.Cause += fmt.Sprintf(" Its last words are of a call that timed out, and its egress is limited by %s.", cluster.Listed(policies))
			finding.Related, finding.Fix.Summary = append(finding.Related, policies...), cluster.AllowEgress
		}
		if groups := g.UnservedGroups(workload); len(groups) > 0 && finding.Symptomatic {
			finding.Cause += fmt.Sprintf(" One lead: its account may write to %s, which the cluster does not serve, and a controller ends when its CRDs are missing.", words.Some(groups, 3))
			finding.Fix.Summary = fmt.Sprintf("Check that the CRDs of %s have been applied. %s", words.Some(groups, 3), finding.Fix.Summary)
		}
	case graph.Failed:
		finding.Symptomatic = true
		finding.Title = fmt.Sprintf("%s has failed", workload.ID)
		finding.Cause += " Why is inside the container, which the API does not show."
		finding.Fix.Summary = "Read its log, put the cause right, and run it again: " + logs
	case graph.Unseen, graph.Stale:
		finding.Symptomatic = true
		finding.Title = fmt.Sprintf("%s is not ready: nothing has acted on it yet", workload.ID)
		finding.Fix.Summary = "If it stays so, check that the controller manager and the scheduler run, and that the cluster has a ready node."
		if scheduler := ownScheduler(c.At); scheduler != "" {
			finding.Symptomatic, finding.Confidence = false, result.Likely
			finding.Title = fmt.Sprintf("%s waits for the scheduler %s", workload.ID, scheduler)
			finding.Cause = "The default scheduler leaves a Pod with another schedulerName alone, and no event says so. That one is not installed, does not run, or holds the Pod in a queue."
			finding.Fix.Summary = fmt.Sprintf("Get the scheduler %s running, or take schedulerName out of the Pod template.%s", scheduler, where)
		}
	default:
		finding.Symptomatic = true
		if lacksPods(g, c) {
			describeLack(g, workload, finding)
			return
		}
		finding.Title = fmt.Sprintf("%s is not ready", workload.ID)
		finding.Cause += " Why is inside the container or in its network, which the API does not show."
		finding.Fix.Summary = "Read the container's log, and check that its readiness probe asks the right port and path: " + logs
	}
}

func describeCrash(c *cluster.Case, logs string, finding *result.Finding) {
	finding.Title = fmt.Sprintf("The container %s of %s keeps crashing", c.Container.Name, finding.Subject)
	if c.Container.LastReason == "OOMKilled" {
		finding.Title = fmt.Sprintf("The container %s of %s runs out of memory", c.Container.Name, finding.Subject)
		limit := cmp.Or(container(c).Resources["limits.memory"], "not set, so the node itself ran short")
		finding.Cause += " Its memory limit is " + limit + "."
		finding.Fix.Summary = "Raise the container's memory limit, or make it use less."
		return
	}
	finding.Symptomatic = true
	finding.Cause += " Why is inside the container, which the API does not show."
	if slices.ContainsFunc(c.Errors, func(e snapshot.Facts) bool { return e.Shape == shapes.ProbeFailed && e.Items != "readiness" }) {
		finding.Cause += " Its liveness or startup probe fails, so the kubelet may be what ends it."
	}
	finding.Fix.Summary = advice(c, "Read the log of its last run, and give any Kubernetes error in it to kubedossier why: "+logs+" --previous")
}

// container returns the spec of the container that has the trouble.
func container(c *cluster.Case) snapshot.Container {
	for _, container := range c.At.Pods.Containers {
		if container.Name == c.Container.Name {
			return container
		}
	}
	return snapshot.Container{}
}

// describeStatefulSet adds what only a StatefulSet can suffer from.
func describeStatefulSet(g *graph.Graph, c *cluster.Case, statefulSet *graph.Object, finding *result.Finding) {
	outdated := slices.ContainsFunc(statefulSet.Pods.Containers, func(wanted snapshot.Container) bool {
		return slices.ContainsFunc(c.At.Pods.Containers, func(has snapshot.Container) bool {
			// A webhook may have pointed the Pod's image at a mirror.
			return has.Name == wanted.Name && path.Base(has.Image) != path.Base(wanted.Image) && !strings.Contains(has.Image, "@")
		})
	})
	if outdated && c.At != statefulSet {
		finding.Symptomatic = false
		finding.Cause += " The Pod still has the image of an earlier template: a StatefulSet waits for a Pod to be ready before it replaces any, even that one."
		finding.Fix.Summary = "If the present template is the right one, delete the Pod. It is made again from that template, and keeps its claims."
		finding.Fix.Commands = []string{cluster.Kubectl(g, c.At.ID, "delete")}
		return
	}
	for _, edge := range g.Edges(statefulSet.ID) {
		if edge.Kind == "Service" && edge.Presence == graph.Absent && finding.Symptomatic {
			finding.Cause += fmt.Sprintf(" Its serviceName, %s, does not exist, so its Pods have no DNS names by which to find each other.", edge.Name)
			finding.Related = append(finding.Related, edge.To...)
		}
	}
}
