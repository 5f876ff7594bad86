package unserved

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/internal/deprecations"
	"github.com/kubedossier/kubedossier/internal/inventory"
	"github.com/kubedossier/kubedossier/shared/lifecycle"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/words"
)

// Name returns "apps/v1 Deployment", or "Deployment.apps" when there is no version.
func Name(kind schema.GroupVersionKind) string {
	if kind.Version == "" {
		return kind.GroupKind().String()
	}
	return strings.TrimSpace(kind.GroupVersion().String() + " " + kind.Kind)
}

func apiOf(kind schema.GroupVersionKind) *result.API {
	return &result.API{Group: kind.Group, Kind: kind.Kind}
}

// Name returns what was asked about, such as "apps/v1 Deployment".
func (d Diagnosis) Name() string {
	return Name(d.Kind.GroupVersion().WithKind(cmp.Or(d.Kind.Kind, d.Resource)))
}

// Phrase ends a title that starts with the name or with "which": "was removed in 1.22".
func (d Diagnosis) Phrase() string {
	switch d.Reason {
	case Removed:
		return "was removed in " + d.Release.String()
	case NotYetAdded:
		return "is not added until " + d.Release.String()
	case Disabled:
		return "is not enabled"
	case OtherVersion:
		return "is not a served version"
	case NoCRD:
		if MetricsRemedy(d.Kind.Group) != "" {
			return "is not installed"
		}
		return "has no CRD"
	case NoSuchKind:
		return "does not exist"
	}
	return "is not served"
}

// Cause explains a faulty diagnosis in a sentence or two.
func (d Diagnosis) Cause() string {
	where := "This cluster runs " + d.at.String() + "."
	if d.offline {
		where = "It was checked against " + d.at.String() + "."
	} else if d.at == 0 {
		where = "This cluster does not serve it."
	}
	switch d.Reason {
	case Removed:
		if d.declared {
			return fmt.Sprintf("The removals file says that %s is gone by %s. %s", d.Name(), d.Release, where)
		}
		return fmt.Sprintf("Kubernetes removed %s in %s. %s", d.Name(), d.Release, where)
	case NotYetAdded:
		return fmt.Sprintf("Kubernetes has not yet added %s: it comes with %s. %s", d.Name(), d.Release, where)
	case Disabled:
		if d.offline {
			return fmt.Sprintf("Kubernetes %s has %s, but it is disabled unless the API server is told to serve it.", d.at, d.Name())
		}
		return fmt.Sprintf("This release has %s, but it is disabled on this API server.", d.Name())
	case OtherVersion:
		if len(d.versions) == 0 {
			return fmt.Sprintf("The CRD %s serves no version at all.", d.crd.Name)
		}
		return fmt.Sprintf("%s is served in %s, but not in %s.", d.Kind.GroupKind(), words.List(d.versions), d.Kind.Version) + d.addonRemoval()
	case NotEstablished:
		return fmt.Sprintf("The CRD %s defines %s, but the server has not accepted it.", d.crd.Name, d.Name())
	case NoCRD:
		return fmt.Sprintf("No CRD or aggregated API in this cluster defines %s.%s", d.Name(), d.nearMatch(" The nearest match is %s.")) + d.addonRemoval()
	}
	return fmt.Sprintf("Kubernetes has no %s.%s", d.Name(), d.nearMatch(" It is probably a typo for %s."))
}

// addonRemoval returns a sentence that says which release of a well-known add-on dropped the version, or "".
func (d Diagnosis) addonRemoval() string {
	removal, known := deprecations.AddonRemoval(d.Kind)
	if !known {
		return ""
	}
	sentence := fmt.Sprintf(" %s removed it in %s", removal.Project, removal.Release)
	if removal.Use.Version != "" {
		sentence += ", in favour of " + Name(removal.Use)
	}
	return sentence + "."
}

func (d Diagnosis) nearMatch(format string) string {
	if d.Use.Empty() {
		return ""
	}
	return fmt.Sprintf(format, Name(d.Use))
}

// Remedy says what to do about a faulty diagnosis, for a manifest and for a program alike.
func (d Diagnosis) Remedy() string {
	var otherwise string
	switch d.Reason {
	case NotEstablished:
		return fmt.Sprintf("Read the conditions of the CRD %s; usually another CRD already has one of its names.", d.crd.Name)
	case NoCRD:
		if remedy := MetricsRemedy(d.Kind.Group); remedy != "" {
			return remedy
		}
		if d.usePlural != "" {
			return fmt.Sprintf("The group's CRD for %s has the plural %s, so the client probably guesses the plural from the kind. Make it use %[2]s, "+
				"or clear its discovery cache. If %s is another resource, install its CRD.", d.Use.Kind, d.usePlural, d.Resource)
		}
		return "Install the CRD, or the operator that brings it, first." + projectOf(d.Kind.Group) +
			" If the object is an optional part of a chart, turn its value off instead. Helm looks up every kind before it creates anything, so a CRD in the same chart must be in its crds directory." +
			d.nearMatch(" If you meant %s, use that.")
	case NoSuchKind:
		return cmp.Or(d.nearMatch("Use %s."), "Check the spelling against kubectl api-resources.")
	case NotYetAdded:
		otherwise = fmt.Sprintf("upgrade the cluster to %s first.", d.Release)
	case Disabled:
		otherwise = d.enabling()
	case OtherVersion:
		if !lifecycle.IsBuiltInGroup(d.Kind.Group) {
			otherwise = fmt.Sprintf("install a release of the CRD that serves %s.", cmp.Or(d.Kind.Version, "the kind"))
		}
	}
	switch {
	case d.Use.Empty() && otherwise == "":
		return withoutSuccessor(d.Kind)
	case d.Use.Empty():
		return "To use it, " + otherwise
	case otherwise == "":
		return moveTo(d.Kind, d.Use)
	}
	return moveTo(d.Kind, d.Use) + " Or " + otherwise
}

// MetricsRemedy says what to install for one of the metrics APIs, which no CRD defines. It returns "" for another group.
func MetricsRemedy(group string) string {
	switch group {
	case "metrics.k8s.io":
		return "Install metrics-server, which serves it."
	case "custom.metrics.k8s.io":
		return "Install an adapter that serves the metric, such as prometheus-adapter."
	case "external.metrics.k8s.io":
		return "Install an adapter that serves the metric, such as KEDA or prometheus-adapter with external rules. A cluster can have only one."
	}
	return ""
}

// projectOf returns a sentence that names the well-known add-on that has a group, or "".
func projectOf(group string) string {
	for _, project := range inventory.Projects() {
		if slices.ContainsFunc(project.Groups, func(own string) bool { return inventory.InGroup(group, own) }) {
			return " It comes with " + project.Name + "."
		}
	}
	return ""
}

func (d Diagnosis) enabling() string {
	api, _ := builtInAPI(d.Kind, d.at)
	if api.ServedByDefaultAt(d.at) {
		return fmt.Sprintf("take what disables %s out of kube-apiserver's --runtime-config or --feature-gates.", api.APIVersion())
	}
	return fmt.Sprintf("start kube-apiserver with --runtime-config=%s=true, and with the kind's feature gate if it has one.", api.APIVersion())
}

// Evidence lists the facts behind a faulty diagnosis.
func (d Diagnosis) Evidence() (evidence []result.Evidence) {
	add := func(source result.EvidenceSource, format string, args ...any) {
		evidence = append(evidence, result.Evidence{Source: source, Detail: fmt.Sprintf(format, args...), API: apiOf(d.Kind)})
	}
	switch {
	case d.Reason == Removed:
		evidence = append(evidence, Removal{Kind: d.Kind, Release: d.Release, Declared: d.declared, Planned: d.Release > lifecycle.Newest}.Evidence())
	case d.Reason == NotYetAdded:
		add(result.FromLifecycle, "%s is added in %s", d.Name(), d.Release)
	case d.Reason == Disabled && d.offline:
		add(result.FromLifecycle, "%s is off by default in %s", d.Name(), d.at)
	case d.crd != nil:
		add(result.FromObject, "the CRD %s asks to serve %s", d.crd.Name, cmp.Or(words.List(servedVersions(d.crd)), "no version"))
	case d.offline:
		add(result.FromLifecycle, "no release up to %s has %s", lifecycle.Newest, d.Name())
	}
	if !d.offline && !d.byManifest {
		add(result.FromDiscovery, "%s is not served%s", d.Name(), d.nearMatch("; %s is"))
	}
	return evidence
}
