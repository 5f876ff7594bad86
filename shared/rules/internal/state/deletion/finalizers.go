package deletion

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/grouping"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// inUse gives, for each of Kubernetes' finalizers that protect an object, what it is waiting for.
var inUse = map[string]func(*graph.Graph, *graph.Object) []graph.ID{
	"kubernetes.io/pvc-protection": func(g *graph.Graph, claim *graph.Object) []graph.ID { return graph.IDs(g.Mounters(claim)) },
	"kubernetes.io/pv-protection": func(g *graph.Graph, volume *graph.Object) (claims []graph.ID) {
		for _, edge := range g.Edges(volume.ID) {
			if edge.Kind == "PersistentVolumeClaim" && edge.Presence == graph.Present {
				claims = append(claims, edge.To...)
			}
		}
		return claims
	},
	"foregroundDeletion": func(g *graph.Graph, owner *graph.Object) []graph.ID {
		dependents := g.Owned(owner.ID)
		// A snapshot gives the Pods of a ReplicaSet to its Deployment.
		if above, owned := g.Owner(owner); owned && owner.ID.Kind == "ReplicaSet" {
			dependents = slices.DeleteFunc(slices.Clone(g.Owned(above)), func(object *graph.Object) bool { return object.ID.Kind != "Pod" || object.Deleted.IsZero() })
		}
		return graph.IDs(dependents)
	},
}

// ofKubernetes reports whether the control plane, a cloud's controller or a CSI driver removes a finalizer.
func ofKubernetes(finalizer string) bool {
	domain, _, _ := strings.Cut(finalizer, "/")
	return finalizer == "orphan" || domain == "external-attacher" || domain == "kubernetes.io" ||
		strings.HasSuffix(domain, ".kubernetes.io") || domain == "networking.gke.io"
}

// reportHeld reports the objects of one kind that one finalizer holds.
func reportHeld(pass *analysis.Pass, g *graph.Graph, group []hold) {
	slices.SortStableFunc(group, func(a, b hold) int { return a.object.Deleted.Compare(b.object.Deleted) })
	first := group[0]
	object := first.object
	finding := result.Finding{
		Severity: result.Error, When: result.Now, Confidence: result.Confirmed, Actor: result.ActorUser, Subject: object.ID, Verify: gone(g, object),
		Title:    fmt.Sprintf("The finalizer %s keeps %s from being deleted", first.Name, object.ID),
		Evidence: []result.Evidence{cluster.Seen(object.ID, "it has been deleting for %s", cluster.Lasting(g.Age(object.Deleted)))},
	}
	var given []snapshot.Symptom
	var containers []*graph.Object
	for i, h := range group {
		if i > 0 {
			finding.Related = append(finding.Related, h.object.ID)
		}
		finding.Stops, containers = append(finding.Stops, h.object.ID), append(containers, h.containers...)
		given = append(given, asked(pass, h.object)...)
	}
	for _, container := range grouping.Distinct(containers) {
		finding.Related, finding.Blocks = append(finding.Related, container.ID), append(finding.Blocks, blocked(container)...)
		given = append(given, asked(pass, container)...)
	}
	for _, container := range first.containers {
		finding.Chain = append(finding.Chain, result.Link{Subject: container.ID})
		finding.Evidence = append(finding.Evidence, cluster.Seen(container.ID, "%s is being deleted, and waits for it", container.ID))
	}
	finding.Chain = append(finding.Chain, result.Link{Subject: object.ID, Broken: true, Note: cmp.Or(first.Name, "not stopped")})

	certain := false
	switch {
	case first.Name == "":
		finding.Severity, finding.Symptomatic = result.Warning, true
		finding.Title = fmt.Sprintf("%s does not finish terminating", object.ID)
		finding.Cause = "It has no finalizer, so it waits for its kubelet to say that its containers have stopped. The node may be down, or unable to unmount a volume."
		finding.Fix.Summary = "Check its node. If the node is gone for good, delete the Node. Deleting the Pod by force does not stop its containers, so two copies could run."
		if node := (graph.ID{Kind: "Node", Name: object.Settings["spec.nodeName"]}); isDown(g.Object(node)) {
			finding.Cause = fmt.Sprintf("It waits for its kubelet to say that its containers have stopped, and %s is not ready.", node)
			finding.Related, finding.Symptomatic = append(finding.Related, node), false
			finding.Fix.Summary = fmt.Sprintf("Bring %s back. If it is surely switched off, delete the Node, or taint it node.kubernetes.io/out-of-service=nodeshutdown:NoExecute, "+
				"which also frees its volumes. On a node that still runs, either could leave two copies writing.", node)
		}
	case inUse[first.Name] != nil:
		describeInUse(g, first, &finding)
	case ofKubernetes(first.Name):
		finding.Severity, finding.Symptomatic = result.Warning, true
		finding.Cause = "A controller of Kubernetes, of the cloud or of a storage driver removes it once it has released what stands behind the object, and has not done so."
		finding.Fix.Summary = "The object's events, and that controller's log, say what it cannot release. " + lastResort(g, first)
	default:
		certain = describeController(g, group, &finding)
	}
	noteDeadWebhooks(pass, object, &finding)
	if certain || len(given) > 0 || g.Age(object.Deleted) >= cluster.Grace {
		if cluster.ExplainAll(pass, &finding, given); len(given) > 0 {
			finding.Severity = result.Error
		}
		if inUse[first.Name] != nil {
			pass.Report(finding, first.Name, object.ID.Kind, object.Namespace, object.Name)
		} else {
			pass.Report(finding, first.Name, object.ID.Group, object.ID.Kind)
		}
	}
}

// isDown reports whether a node, which may be nil, is not ready. One that is only under pressure still stops its Pods.
func isDown(node *graph.Object) bool {
	return node != nil && node.Status != nil && slices.ContainsFunc(node.Status.Conditions, func(c snapshot.Condition) bool { return c.Type == "Ready" })
}

func describeInUse(g *graph.Graph, h hold, finding *result.Finding) {
	users := inUse[h.Name](g, h.object)
	finding.DependsOn, finding.Related = slices.DeleteFunc(slices.Clone(users), func(id graph.ID) bool {
		return g.Object(id) == nil || g.Object(id).Deleted.IsZero()
	}), append(finding.Related, users...)
	finding.Cause = fmt.Sprintf("Kubernetes keeps it for as long as %s is there.", cmp.Or(cluster.Listed(users), "anything that uses it or belongs to it"))
	finding.Fix.Summary = "A deletion cannot be taken back, and it finishes as soon as that is gone. Taking the finalizer off would pull it from under what uses it."
	if h.object.ID.Kind != "PersistentVolumeClaim" {
		return
	}
	finding.Cause = fmt.Sprintf("Kubernetes keeps a claim while any Pod mounts it, even one that has ended: here those of %s. No new Pod can mount it meanwhile.",
		cmp.Or(cluster.Listed(users), "a workload that the snapshot does not show"))
	finding.Fix.Summary = "To finish the deletion, stop those Pods, and then create the claim again if it is still needed. That deletes the data too, unless the volume's reclaim policy is Retain: to keep it, set that policy " +
		"on the PersistentVolume first. Do not take the finalizer off while a Pod writes to the volume."
}
