package podsrefused

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/check"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

func (r refusal) quota(finding *result.Finding) bool {
	id := graph.ID{Kind: "ResourceQuota", Namespace: r.At.Namespace, Name: r.OtherName}
	quota := r.g.Object(id)
	_, where := cluster.Maintainer(r.g, r.At.ID)
	switch {
	case r.Cause == shapes.NoScope:
		finding.Title = fmt.Sprintf("%s can make no Pods: no quota in the namespace allows their PriorityClass", r.At.ID)
		finding.Cause = "This cluster admits Pods of some priority classes only where a ResourceQuota has a scope for the class. GKE does so for the system classes."
		finding.Fix.Summary = "Create a ResourceQuota in the namespace whose scopeSelector names the class, or use another priorityClassName." + where
		return true
	case r.g.Exists(id) == graph.Absent || r.Cause == shapes.StatusUnknown && quota != nil && len(usage(quota, "")) > 0:
		return false
	}
	finding.Related = append(finding.Related, id)
	finding.Chain = append(unbroken(r.Chain), result.Link{Subject: id, Broken: true, Note: "refuses the Pods"})
	resources := strings.Split(r.Items, ",")
	switch r.Cause {
	case shapes.MustSpecify:
		r.mustSpecify(id, resources, finding)
		finding.Fix.Summary += where
	case shapes.StatusUnknown:
		finding.Title = fmt.Sprintf("%s can make no Pods: the usage of %s is not known", r.At.ID, id)
		finding.Cause = "The controller manager has not filled in the quota's status, and until it does nothing that the quota counts is admitted."
		finding.Fix.Summary = "Check that kube-controller-manager runs, and that every aggregated API answers: its quota controller waits for discovery."
	default:
		finding.Title = fmt.Sprintf("%s cannot make its Pods: %s has no room for more %s", r.At.ID, id, words.List(resources))
		finding.Cause = "The Pods would take the namespace over its quota. A rolling update needs room for the new Pods beside the old ones."
		finding.Evidence = append(finding.Evidence, usage(quota, resources...)...)
		finding.Fix.Summary = "Free some of the quota, lower the workload's replicas or resources, or ask whoever set the quota to raise it. " +
			"Deleting the quota takes the namespace's cap away."
	}
	return true
}

func (r refusal) mustSpecify(quota graph.ID, resources []string, finding *result.Finding) {
	var lacking []snapshot.Container
	var names []string
	// An init container can have the values of another for nothing: a Pod counts as the larger of the two.
	borrowed := map[string]map[string]string{}
	canBorrow := true
	for _, container := range r.At.Pods.Containers {
		if slices.ContainsFunc(resources, func(resource string) bool { return value(container, resource) == "" }) {
			lacking, canBorrow = append(lacking, container), canBorrow && container.Init && len(container.Resources) == 0
			names = append(names, map[bool]string{true: "init container ", false: "container "}[container.Init]+container.Name)
		} else if len(borrowed) == 0 && !container.Init {
			for key, amount := range container.Resources {
				side, name, _ := strings.Cut(key, ".")
				if name != "cpu" && name != "memory" && name != "ephemeral-storage" {
					continue
				}
				if borrowed[side] == nil {
					borrowed[side] = map[string]string{}
				}
				borrowed[side][name] = amount
			}
		}
	}
	who := cmp.Or(words.List(names), "a container that a webhook adds, "+r.Containers+",")
	finding.Title = fmt.Sprintf("%s can make no Pods: %s requires %s on every container", r.At.ID, quota, words.List(resources))
	finding.Cause = fmt.Sprintf("A quota that counts a resource refuses any Pod in which a container does not set it, and %s does not. Raising the quota changes nothing.", who)
	finding.Fix.Summary = fmt.Sprintf("Set %s on %s, or add a LimitRange with defaults to the namespace.", words.List(resources), strings.TrimSuffix(who, ","))
	if canBorrow && len(lacking) > 0 && len(borrowed) > 0 {
		finding.Fix.Summary += " The command copies the values of a main container, which takes no more of the quota."
		finding.Fix.Commands = r.patchContainers(lacking, map[string]any{"resources": borrowed})
	}
}

// value returns what a container sets for one of a quota's resources. A request defaults to the limit.
func value(container snapshot.Container, resource string) string {
	if strings.HasPrefix(resource, "limits.") {
		return container.Resources[resource]
	}
	name := strings.TrimPrefix(resource, "requests.")
	return cmp.Or(container.Resources["requests."+name], container.Resources["limits."+name])
}

// usage says how much of some resources a quota has given out. The quota may be nil, and "" stands for all.
func usage(quota *graph.Object, resources ...string) (evidence []result.Evidence) {
	if quota == nil {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(quota.Settings)) {
		if resource, ok := strings.CutPrefix(key, "status.used."); ok && (slices.Contains(resources, resource) || slices.Contains(resources, "")) {
			evidence = append(evidence, cluster.Seen(quota.ID, "%s of %s %s is used", quota.Settings[key], quota.Settings["spec.hard."+resource], resource))
		}
	}
	return evidence
}

// reportExceeded answers an error from the one quota that it can mean.
func reportExceeded(pass *analysis.Pass, g *graph.Graph, symptom snapshot.Symptom) {
	resources := strings.Split(symptom.Items, ",")
	quotas := slices.DeleteFunc(slices.Clone(g.OfKind("", "ResourceQuota")), func(quota *graph.Object) bool {
		return quota.Name != symptom.OtherName || symptom.Namespace != "" && symptom.Namespace != quota.Namespace || len(usage(quota, resources...)) == 0
	})
	if len(quotas) != 1 || symptom.Cause != shapes.Exceeded {
		return
	}
	quota := quotas[0]
	finding := result.Finding{
		Severity: result.Error, When: result.Now, Actor: result.ActorUser, Subject: quota.ID,
		Title:    fmt.Sprintf("%s has no room for more %s", quota.ID, words.List(resources)),
		Cause:    "The new object would take the namespace over its quota, which whoever runs the cluster has set.",
		Evidence: usage(quota, resources...),
		Fix:      result.Fix{Summary: "Delete what is no longer needed, ask for less, or ask for the quota to be raised. Deleting the quota takes the namespace's cap away."},
		Verify:   check.Accepted,
	}
	if strings.HasPrefix(symptom.Name, "sh.helm.release.") {
		finding.Cause += " Helm keeps each revision of a release in a Secret of its own."
		finding.Fix.Summary = "Upgrade with a lower --history-max, which drops the oldest revisions before it writes the new one. Or ask for the quota to be raised."
	}
	pass.Explain(&finding, symptom)
	pass.Report(finding, "quota", quota.Namespace, quota.Name, symptom.Items, symptom.Name)
}
