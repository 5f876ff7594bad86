package cluster

import (
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// LooksBlocked reports whether an error is what a Pod gets when a NetworkPolicy drops its calls to DNS or to the API server.
func LooksBlocked(facts snapshot.Facts) bool {
	return facts.Cause == shapes.Timeout && (facts.Shape == shapes.ServerUnreachable || facts.Shape == shapes.DNSFailed)
}

// EgressPolicies returns the NetworkPolicies that limit where a workload's Pods may connect to.
func EgressPolicies(g *graph.Graph, workload *graph.Object) (policies []graph.ID) {
	for _, policy := range g.In(workload.Namespace, "networking.k8s.io", "NetworkPolicy") {
		if strings.Contains(policy.Settings["spec.policyTypes"], "Egress") && policy.Selector().Matches(workload.Pods.Labels) {
			policies = append(policies, policy.ID)
		}
	}
	return policies
}

// AllowEgress is the remedy for calls that such a policy drops.
const AllowEgress = "Add a NetworkPolicy that lets those Pods reach DNS on port 53, over UDP and TCP, and the API server's own addresses and port, " +
	"which kubectl get endpointslices -n default shows. Policies do not match the address of the Service kubernetes."
