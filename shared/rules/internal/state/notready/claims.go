package notready

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/quantity"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

// noProvisioner is what a class names when its volumes are made by hand.
const noProvisioner = "kubernetes.io/no-provisioner"

func describeClaim(g *graph.Graph, c *cluster.Case, finding *result.Finding) result.Severity {
	claim, status := c.At, c.At.Status
	finding.Title = fmt.Sprintf("%s is not bound", claim.ID)
	finding.Cause = "No Pod that mounts it can start."
	finding.Verify = cluster.Wait(g, claim.ID, "jsonpath={.status.phase}=Bound")
	if len(status.Events) > 0 {
		finding.Evidence = append(finding.Evidence, cluster.Seen(claim.ID, "its Warning events are %s", words.List(status.Events)))
	}
	var class *graph.Object
	className := ""
	for _, edge := range g.Edges(claim.ID) {
		if edge.Kind == "StorageClass" && edge.Name != "" {
			class, className = g.Object(edge.To[0]), edge.Name
		}
	}
	provisioner := claim.Settings["provisioner"]
	byHand := class != nil && class.Settings["provisioner"] == noProvisioner
	waitsForPod := class != nil && class.Settings["volumeBindingMode"] == "WaitForFirstConsumer" && provisioner == "" && len(c.Affected) == 1
	switch {
	case status.Phase == "Lost":
		finding.Cause += " Its PersistentVolume is gone."
		return result.Error
	case g.InUseByReadyPods(claim):
		return ""
	case describeVolumes(g, claim, className, class == nil || byHand, finding) && provisioner == "":
		return result.Warning
	case len(status.Events) > 0 && !byHand:
		finding.Cause += " Its provisioner has tried, and failed."
		return result.Warning
	case waitsForPod:
		return ""
	case provisioner == "":
		finding.Cause += " It waits for a PersistentVolume of its class, size and access modes."
		finding.Fix.Summary = "Create such a volume, or use a StorageClass that provisions them."
	default:
		finding.Cause += fmt.Sprintf(" It waits for the provisioner %s, which has not answered.", provisioner)
		finding.Fix.Summary = fmt.Sprintf("Check that the driver %s is installed, and that its controller runs and may create volumes.", provisioner)
		driver := g.Controller(graph.Job{Finalizer: provisioner + "/", Manager: provisioner})
		if driver.Workload != nil && driver.Standing != graph.Running {
			finding.Cause += fmt.Sprintf(" %s, which seems to be that provisioner, is %s.", driver.Workload.ID, driver.Standing)
			finding.DependsOn = []result.Subject{driver.Workload.ID}
			return result.Warning
		}
		if driver.Workload == nil && g.Exists(graph.ID{Group: "storage.k8s.io", Kind: "CSIDriver", Name: provisioner}) == graph.Absent {
			finding.Cause += " The cluster has no CSIDriver of that name, and no workload that resembles it."
			finding.Fix.Summary = fmt.Sprintf("Install the driver %s, or use a StorageClass whose driver is installed.", provisioner)
			if len(c.Affected) > 1 {
				return result.Warning
			}
		}
	}
	return onceLasting(g, c)
}

// describeVolumes looks for a volume that was meant for a claim, and says why it is not bound to it.
// Where nothing provisions the class, any free volume of it was meant, unless another one fits.
func describeVolumes(g *graph.Graph, claim *graph.Object, class string, static bool, finding *result.Finding) bool {
	volumes := largestFirst(g.OfKind("", "PersistentVolume"))
	noneFits := static && !slices.ContainsFunc(volumes, func(volume *graph.Object) bool {
		itsClass, _ := classAndClaim(volume)
		return volume.Settings["status.phase"] == "Available" && itsClass == class && mismatchOf(claim, volume) == ""
	})
	for _, volume := range volumes {
		itsClass, itsClaim := classAndClaim(volume)
		named := slices.ContainsFunc(claim.References, func(r snapshot.Reference) bool { return r.Kind == "PersistentVolume" && r.Name == volume.Name })
		mismatch := mismatchOf(claim, volume)
		switch phase := volume.Settings["status.phase"]; {
		case phase == "Released" && (named || itsClaim == claim.ID):
			finding.Cause += fmt.Sprintf(" %s is Released: it still names the claim that was deleted, and is bound to no new one.", volume.ID)
			finding.Fix.Summary = "To give the new claim that volume and its data, clear the old claim's identity: " +
				cluster.Kubectl(g, volume.ID, "patch", "--type=merge", "-p", `{"spec":{"claimRef":{"uid":null,"resourceVersion":null}}}`)
		case phase == "Bound" && named && itsClaim != claim.ID:
			finding.Cause += fmt.Sprintf(" It names %s, which is bound to %s.", volume.ID, itsClaim)
			finding.Fix.Summary = "Give the claim a volume of its own: a volume is bound to one claim at a time."
		case phase == "Available" && named && itsClass != class:
			finding.Cause += fmt.Sprintf(" It names %s, whose class is %q, and its own is %q.", volume.ID, itsClass, class)
			finding.Fix.Summary = "Give the volume and the claim the same storageClassName."
		case phase == "Available" && itsClass == class && mismatch != "" && (named || noneFits):
			finding.Cause += fmt.Sprintf(" %s is free, but %s.", volume.ID, mismatch)
			finding.Fix.Summary = "Make the volume and the claim agree in size and access modes."
		default:
			continue
		}
		finding.Related = append(finding.Related, volume.ID)
		return true
	}
	return false
}

// largestFirst returns the volumes to search. The largest comes nearest to fitting a claim.
func largestFirst(volumes []*graph.Object) []*graph.Object {
	const maxSearched = 1000
	volumes = slices.Clone(volumes[:min(len(volumes), maxSearched)])
	capacities := make(map[*graph.Object]quantity.Quantity, len(volumes))
	for _, volume := range volumes {
		capacities[volume], _ = quantity.Parse(volume.Settings["spec.capacity.storage"])
	}
	slices.SortStableFunc(volumes, func(a, b *graph.Object) int { return cmp.Compare(capacities[b], capacities[a]) })
	return volumes
}

func classAndClaim(volume *graph.Object) (class string, claim graph.ID) {
	for _, reference := range volume.References {
		if reference.Kind == "StorageClass" {
			class = reference.Name
		} else {
			claim = graph.ID{Kind: reference.Kind, Namespace: reference.Namespace, Name: reference.Name}
		}
	}
	return class, claim
}

// mismatchOf says why a volume does not meet a claim, or returns "".
func mismatchOf(claim, volume *graph.Object) string {
	for mode := range strings.SplitSeq(claim.Settings["spec.accessModes"], ",") {
		if !slices.Contains(strings.Split(volume.Settings["spec.accessModes"], ","), mode) {
			return "it lacks the access mode " + mode
		}
	}
	wanted, offered := claim.Settings["spec.resources.requests.storage"], volume.Settings["spec.capacity.storage"]
	asked, _ := quantity.Parse(wanted)
	if has, ok := quantity.Parse(offered); ok && has < asked {
		return fmt.Sprintf("it has %s, and the claim asks for %s", offered, wanted)
	}
	return ""
}
