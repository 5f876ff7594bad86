package podsrefused

import (
	"fmt"
	"strings"

	"github.com/kubedossier/kubedossier/internal/quantity"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
)

// invalid explains Pods that fail validation although their template passed it, because something is added
// to them on the way. It returns false when the snapshot does not show what.
func (r refusal) invalid(finding *result.Finding) bool {
	switch {
	case r.At.ID.Kind == "StatefulSet" && r.Cause == shapes.TooLong && (strings.HasPrefix(r.Field, "metadata.labels") || r.Field == "spec.hostname"):
		finding.Title = fmt.Sprintf("%s can make no Pods: its name is too long", r.At.ID)
		finding.Cause = "Its Pods get the label controller-revision-hash, which is its name and 11 characters more, and a label holds at most 63."
		finding.Fix.Summary = "Create it under a name of at most 52 characters; in a chart, shorten the release's name or set fullnameOverride. " +
			"Claims are named after the StatefulSet, so the new one does not find those of the old."
		return true
	case strings.HasSuffix(r.Field, "resources.requests"):
		return r.defaultLimit(finding)
	}
	return false
}

// defaultLimit finds a container that requests more than the limit that a LimitRange gives it.
func (r refusal) defaultLimit(finding *result.Finding) bool {
	for _, limitRange := range r.g.In(r.At.Namespace, "", "LimitRange") {
		for _, container := range r.At.Pods.Containers {
			for _, resource := range []string{"cpu", "memory", "ephemeral-storage"} {
				request, limit := container.Resources["requests."+resource], limitRange.Settings["default.Container."+resource]
				requested, _ := quantity.Parse(request)
				if allowed, defaulted := quantity.Parse(limit); !defaulted || requested <= allowed || container.Resources["limits."+resource] != "" {
					continue
				}
				_, where := cluster.Maintainer(r.g, r.At.ID)
				finding.Related = append(finding.Related, limitRange.ID)
				finding.Chain = append(unbroken(r.Chain), result.Link{Subject: limitRange.ID, Broken: true, Note: "gives too low a limit"})
				finding.Title = fmt.Sprintf("%s can make no Pods: they request more %s than the default limit of %s", r.At.ID, resource, limitRange.ID)
				finding.Cause = fmt.Sprintf("Container %s requests %s and sets no limit, so it gets the range's %s. A request may not exceed its limit.", container.Name, request, limit)
				finding.Fix.Summary = fmt.Sprintf("Set resources.limits.%s of container %s to %s or more, or request less.%s", resource, container.Name, request, where)
				return true
			}
		}
	}
	return false
}
