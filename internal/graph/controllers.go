package graph

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/internal/grouping"
	"github.com/kubedossier/kubedossier/shared/discovery"
	"github.com/kubedossier/kubedossier/shared/lifecycle"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// Standing says whether a controller can do its work.
type Standing string

// The standings of a controller.
const (
	Running      Standing = "running"
	Broken       Standing = "not ready"
	ScaledToZero Standing = "scaled to zero"
	// Gone means that every workload was read, and nothing ties any of them to the job.
	Gone Standing = "gone"
	// Unidentified means that it may be running: among what was not read, as an account that may do
	// anything, or outside the cluster.
	Unidentified Standing = "unidentified"
)

// Controller is the workload that does a job.
type Controller struct {
	Standing Standing
	// Workload is nil when the controller is gone or unidentified.
	Workload *Object
	// Because says what ties the workload to the job, as a clause.
	Because string
}

// Job is what is known of a controller's work. Any field may be empty.
type Job struct {
	// Group and Resource name what it reconciles.
	Group, Resource string
	// Manager is the name under which it writes, and Finalizer one that it sets.
	Manager, Finalizer string
	// Near is an object that it acts on. A workload in the same namespace is preferred.
	Near ID
}

// Controller finds who does a job, by the grants of each workload's account, by names, and by Helm releases.
func (g *Graph) Controller(job Job) Controller {
	index := g.controllers()
	job.Near = ID{Namespace: job.Near.Namespace}
	found, known := index.known[job]
	if !known {
		found = g.findController(index, job)
		index.known[job] = found
	}
	return found
}

func (g *Graph) findController(index *controllerIndex, job Job) Controller {
	scores, because := map[*Object]int{}, map[*Object]string{}
	var candidates []*Object
	tie := func(workloads []*Object, weight int, clause string) {
		for _, workload := range grouping.Distinct(workloads) {
			if scores[workload] == 0 {
				candidates, because[workload] = append(candidates, workload), clause
			}
			scores[workload] += weight
		}
	}
	tie(g.namesakes(index, "program", job.Manager, func() []*Object {
		if len(distinctiveWords(job.Manager)) == 0 {
			return nil
		}
		return index.byProgram[job.Manager]
	}), 8, "it runs the program "+job.Manager+", which wrote the object")
	if custom := strings.Contains(job.Group, "."); custom {
		var granted []*Object
		for _, w := range g.grants().writers[job.Group] {
			if job.Resource == "" || slices.ContainsFunc(w.resources, func(r string) bool { return r == "*" || strings.Split(r, "/")[0] == job.Resource }) {
				granted = append(granted, w.workload)
			}
		}
		tie(granted, 6, "its ServiceAccount may update "+strings.TrimPrefix(job.Resource+"."+job.Group, "."))
		namespace, release := g.Release(ID{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition", Name: job.Resource + "." + job.Group})
		for _, stored := range g.snapshot.HelmReleases {
			if slices.Contains(stored.CRDs, job.Resource+"."+job.Group) {
				namespace, release = stored.Namespace, stored.Name
			}
		}
		tie(index.byRelease[[2]string{namespace, release}], 4, "it came with the CRD, in the Helm release "+release)
	}
	domain, _, _ := strings.Cut(job.Finalizer, "/")
	for _, name := range []string{domain, job.Manager, customGroup(job)} {
		tie(g.namesakes(index, "word", name, func() (workloads []*Object) {
			for _, word := range distinctiveWords(name) {
				workloads = append(workloads, index.byWord[word]...)
			}
			return workloads
		}), 1, "its name or image shares a word with "+name)
	}
	var best *Object
	rank := func(workload *Object) int {
		rank := 4 * scores[workload]
		if workload.Namespace == job.Near.Namespace {
			rank += 2
		}
		if g.Resembles("role", workload.Name, "controller", func() bool {
			return strings.Contains(workload.Name, "operator") || strings.Contains(workload.Name, "controller")
		}) {
			rank++
		}
		return rank
	}
	for _, workload := range candidates {
		if best == nil || rank(workload) > rank(best) {
			best = workload
		}
	}
	switch {
	case best != nil:
		return Controller{g.Standing(best), best, because[best]}
	case !g.CoversWorkloads("") || !g.snapshot.HasAll(snapshot.SourceRBAC) || g.grants().outsiders["*"] || g.grants().outsiders[customGroup(job)]:
		return Controller{Standing: Unidentified}
	}
	return Controller{Standing: Gone}
}

// namesakes returns the workloads that find ties to a name by its spelling.
func (g *Graph) namesakes(index *controllerIndex, how, name string, find func() []*Object) (workloads []*Object) {
	for _, qualified := range g.Alike(how, name, func() (names []string) {
		for _, workload := range grouping.Distinct(find()) {
			names = append(names, workload.ID.QualifiedName())
		}
		// An answer of none is recorded too: in pseudonyms, a common word such as "manager" would seem distinctive.
		return append(names, "")
	}) {
		workloads = append(workloads, index.byName[qualified]...)
	}
	return workloads
}

// customGroup returns the job's group unless it is one of Kubernetes' short ones, which many programs update.
func customGroup(job Job) string {
	if strings.Contains(job.Group, ".") {
		return job.Group
	}
	return "-"
}

// Standing says whether a workload can do its work. One whose Pods nothing has looked at yet counts as running.
func (g *Graph) Standing(workload *Object) Standing {
	trouble := g.Trouble(workload.ID)
	switch {
	case workload.Pods.Wanted == 0 && workload.ID.Kind != "DaemonSet":
		return ScaledToZero
	case workload.Pods.Ready == 0 && trouble != nil && trouble.Stage != Unseen:
		return Broken
	}
	return Running
}

// UnservedGroups returns the custom API groups that a workload's account may update by name, and that the cluster does not serve.
func (g *Graph) UnservedGroups(workload *Object) (groups []string) {
	for _, group := range grouping.Distinct(g.grants().written[workload]) {
		if strings.Contains(group, ".") && !lifecycle.IsBuiltInGroup(group) && g.served.ServesResource(schema.GroupVersionResource{Group: group}) == discovery.NotServed && g.served.Group(group) == nil {
			groups = append(groups, group)
		}
	}
	return groups
}
