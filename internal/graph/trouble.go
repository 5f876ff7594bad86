package graph

import (
	"slices"
	"time"

	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// Stage says how far an object got.
type Stage string

// The stages, in the order in which a workload passes them.
const (
	// Unseen is an object, or a workload's Pods, that nothing has acted on yet. It proves nothing.
	Unseen Stage = "unseen"
	// Stale is an object whose controller has not seen its latest change.
	Stale Stage = "stale"
	// Missing is an object that needs another, which does not exist.
	Missing Stage = "missing"
	// Refused is a workload whose Pods the API server does not admit.
	Refused     Stage = "refused"
	Unscheduled Stage = "unscheduled"
	Mounting    Stage = "mounting"
	Pulling     Stage = "pulling"
	// Starting is a container that the kubelet cannot create or start.
	Starting Stage = "starting"
	Crashing Stage = "crashing"
	// NotReady is a container that runs and is not ready, or is still being made.
	NotReady Stage = "not-ready"
	// Failed is a run that has ended badly.
	Failed Stage = "failed"
	// Reported is any other object whose conditions or phase say that it is not well.
	Reported Stage = "reported"
)

// Trouble is the first cause that the API shows for an object's not being well.
type Trouble struct {
	Stage Stage
	// At is the object in which the cause shows. It ends Chain, which starts at the object asked about.
	At    *Object
	Chain []result.Link
	// Since is when that object became unwell.
	Since time.Time
	// Edge is set for Missing, and Container for the stages of a container.
	Edge      *Edge
	Container *snapshot.ContainerStatus
	// Errors holds those of the object's errors that are about this stage, the newest first.
	Errors []snapshot.Facts
}

// Trouble returns why an object is not well, or nil when it is, or has no state.
func (g *Graph) Trouble(id ID) *Trouble {
	trouble, known := g.troubles[id]
	if object := g.byID[id]; !known && object != nil {
		g.troubles[id] = nil // References can form a circle.
		trouble = g.diagnose(object)
		g.troubles[id] = trouble
	}
	return trouble
}

func (g *Graph) diagnose(object *Object) *Trouble {
	var ofPod *Trouble
	if object.Pods != nil {
		for _, pod := range g.owned[object.ID] {
			// A failed Pod is history once its workload has replaced it.
			if found := g.Trouble(pod.ID); found != nil && pod.Deleted.IsZero() && (found.At.Status == nil || !found.At.Status.Finished || object.Status != nil) && found.outranks(ofPod) {
				ofPod = found
			}
		}
	}
	status := object.Status
	switch {
	case !object.Deleted.IsZero(), status == nil && ofPod == nil:
		return nil
	case status != nil && status.Unseen && object.ID.Kind != "Pod":
		return own(object, Unseen)
	}
	if trouble := g.throughReferences(object); trouble != nil {
		return trouble
	}
	switch {
	case object.ID.Kind == "Pod" && object.ID.Group == "":
		for _, claim := range g.owned[object.ID] { // That of an ephemeral volume.
			if claim.ID.Kind == "PersistentVolumeClaim" && g.waitsForClaim(object) && g.Trouble(claim.ID) != nil {
				return g.Trouble(claim.ID).behind(object.ID)
			}
		}
		return podTrouble(object)
	case object.Pods == nil && len(status.Conditions) == 0 && status.Phase == "":
		return own(object, Stale)
	case object.Pods == nil && status.Finished:
		return own(object, Failed).with(status.Errors)
	case object.Pods == nil:
		return own(object, Reported).with(status.Errors)
	case status != nil && refused(object):
		return own(object, Refused).with(slices.DeleteFunc(slices.Clone(status.Errors), func(e snapshot.Facts) bool {
			return e.Shape == shapes.RolloutStalled || e.Shape == shapes.JobFailed
		}))
	case ofPod != nil && (ofPod.Stage != Unseen || status == nil || !status.Finished):
		return ofPod.behind(object.ID)
	case status.Finished:
		return own(object, Failed).with(status.Errors)
	case status.Stale:
		return own(object, Stale)
	}
	return own(object, NotReady)
}

// refused reports whether a workload's controller has failed to create Pods that it still lacks.
func refused(workload *Object) bool {
	status := workload.Status
	if workload.ID.Kind == "Deployment" {
		return slices.ContainsFunc(status.Conditions, func(c snapshot.Condition) bool { return c.Type == "ReplicaFailure" })
	}
	return slices.Contains(status.Events, "FailedCreate") && (workload.Pods.Current < workload.Pods.Wanted || status.Stale)
}

// throughReferences returns the trouble that an unwell object has from something that it needs.
func (g *Graph) throughReferences(object *Object) *Trouble {
	if object.Status != nil && object.Status.Finished {
		return nil // What it needed may rightly have gone since.
	}
	for _, reference := range object.References {
		if reference.Selector != nil || !g.Needs(object, reference) {
			continue
		}
		edge := g.Follow(object, reference)
		for _, target := range edge.To {
			if maker, made := g.Maker(target); made && edge.Presence == Absent {
				target, edge.Presence = maker, Present
			}
			if cause := g.Trouble(target); cause != nil && (cause.explains() || g.waitsForClaim(object) && target.Kind == "PersistentVolumeClaim") && target.Kind != "Service" && g.byID[target].Pods == nil {
				return cause.behind(object.ID)
			}
		}
		if edge.Presence == Absent {
			trouble := own(object, Missing)
			trouble.Edge, trouble.Chain[0].Broken = &edge, len(edge.To) == 0
			for _, target := range edge.To {
				trouble.Chain = append(trouble.Chain, result.Link{Subject: target, Broken: true, Note: "does not exist"})
			}
			return trouble
		}
	}
	return nil
}

// waitsForClaim reports whether the scheduler says that a Pod, or one of a workload, has a claim that is not bound.
func (g *Graph) waitsForClaim(object *Object) bool {
	return slices.ContainsFunc(g.Errors(object.ID), func(e snapshot.Facts) bool { return e.Cause == shapes.UnboundClaim })
}

// Errors returns those that an object and its Pods report.
func (g *Graph) Errors(id ID) (errors []snapshot.Facts) {
	for _, object := range append([]*Object{g.byID[id]}, g.owned[id]...) {
		if object != nil && object.Status != nil && (object.ID == id || object.ID.Kind == "Pod") {
			errors = append(errors, object.Status.Errors...)
		}
	}
	return errors
}

// Needs reports whether an object cannot do without what a reference points at.
func (g *Graph) Needs(object *Object, reference snapshot.Reference) bool {
	switch {
	case reference.Kind == "ServiceAccount" && reference.Name == "default", reference.Kind == "ConfigMap" && reference.Name == "kube-root-ca.crt":
		return false // The controller manager makes these in every namespace.
	case reference.Kind == "StorageClass" && object.ID.Kind == "PersistentVolumeClaim":
		return object.Settings["status.phase"] == "Pending" && !g.hasFreeVolume(reference.Name)
	case reference.Port == "use-annotation":
		return false // The AWS load balancer controller takes the Service's name for that of an action.
	}
	return !reference.Optional
}

// hasFreeVolume reports whether a claim of a class could be bound without provisioning, for which the class need not exist.
func (g *Graph) hasFreeVolume(class string) bool {
	return slices.ContainsFunc(g.OfKind("", "PersistentVolume"), func(volume *Object) bool {
		its := slices.IndexFunc(volume.References, func(r snapshot.Reference) bool { return r.Kind == "StorageClass" })
		return volume.Settings["status.phase"] != "Bound" && volume.Settings["status.phase"] != "Released" &&
			(its < 0 && class == "" || its >= 0 && volume.References[its].Name == class)
	})
}

func own(object *Object, stage Stage) *Trouble {
	trouble := &Trouble{Stage: stage, At: object, Chain: []result.Link{{Subject: object.ID, Broken: true, Note: stageNotes[stage]}}}
	if object.Status != nil {
		trouble.Since = object.Status.Since
	}
	return trouble
}

var stageNotes = map[Stage]string{
	Unseen: "not started", Stale: "not reconciled", Refused: "can make no Pods", Unscheduled: "not scheduled", Mounting: "cannot mount a volume",
	Pulling: "cannot pull its image", Starting: "cannot start", Crashing: "crashing", NotReady: "not ready", Failed: "failed", Reported: "not ready",
}

func (t *Trouble) with(errors []snapshot.Facts) *Trouble {
	t.Errors = errors
	return t
}

// behind returns the trouble as that of an object that depends on the one that has it.
func (t *Trouble) behind(id ID) *Trouble {
	longer := *t
	longer.Chain = append([]result.Link{{Subject: id}}, t.Chain...)
	return &longer
}

// explains reports whether the trouble is definite enough to be given as the cause of another's.
// A claim that merely waits for its first Pod is not.
func (t *Trouble) explains() bool {
	return t.Stage != Unseen && (t.Stage != Reported || len(t.At.Status.Conditions)+len(t.At.Status.Events) > 0 || t.At.Status.Phase != "Pending")
}

// outranks reports whether a Pod's trouble says more than another's, which may be nil.
func (t *Trouble) outranks(other *Trouble) bool {
	vague := []Stage{Failed, NotReady, Unseen}
	return other == nil || slices.Index(vague, t.Stage) < slices.Index(vague, other.Stage)
}
