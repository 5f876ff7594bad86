package notready

import (
	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
)

// describeLeader is for the Lease of the controller manager or the scheduler, which its leader renews every few seconds.
func describeLeader(g *graph.Graph, c *cluster.Case, finding *result.Finding) result.Severity {
	lease := c.At
	if g.Age(c.Since) < cluster.Grace {
		return ""
	}
	idle := "No workload gets or replaces its Pods, and no namespace is deleted."
	if lease.Name == "kube-scheduler" {
		idle = "No new Pod is given a node."
	}
	finding.Title = "No " + lease.Name + " is running"
	finding.Cause = "Nothing renews its Lease. " + idle
	finding.Evidence = []result.Evidence{cluster.Seen(lease.ID, "%s was last renewed %s before the export", lease.ID, cluster.Lasting(g.Age(c.Since)))}
	finding.Fix.Summary = "Start it on a control-plane node, and read its log. If it runs as a Deployment, it cannot bring itself back: start one as a static Pod. " +
		"On a managed cluster, tell the provider."
	renewed := cluster.Kubectl(g, lease.ID, "get", "-o", "jsonpath={.spec.renewTime}")
	finding.Verify = "before=$(" + renewed + ") && sleep 15 && " + `test "$before" != "$(` + renewed + `)"`
	for _, other := range g.Objects() {
		if trouble := g.Trouble(other.ID); trouble != nil && other.Pods != nil && (trouble.Stage == graph.Unseen || trouble.Stage == graph.Stale) {
			finding.Related = append(finding.Related, other.ID)
		}
	}
	// Unless something waits, the exporter's clock may simply be ahead of the cluster's.
	if finding.Stops = finding.Related; len(finding.Related) == 0 {
		return ""
	}
	return result.Error
}
