package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/forms"
	"github.com/kubedossier/kubedossier/internal/tree"
)

// DefaultClass is the setting that is "true" for the default IngressClass or StorageClass.
const DefaultClass = "default"

// setting is one value of an object that rules judge. A map gives one setting for each of its keys.
type setting struct {
	// path may go through lists, and names an annotation if it starts with @.
	path string
	// as is the setting's name, if that is not the path.
	as string
	// For a list of structs, by is the member that completes the name, and value the one that is kept.
	by, value string
}

func paths(list ...string) (rows []setting) {
	for _, path := range list {
		rows = append(rows, setting{path: path})
	}
	return rows
}

// settings lists the values that are kept of each kind. Only switches, numbers and the names of
// things belong here.
var settings = map[string][]setting{
	"Namespace": {},
	"Pod":       paths("spec.schedulerName", "spec.nodeName"),
	"Node":      append(paths("spec.unschedulable", "status.allocatable"), setting{path: "spec.taints", by: "key", value: "effect"}),
	"Service":   paths("spec.type", "spec.publishNotReadyAddresses"),
	"PersistentVolumeClaim": append(paths("spec.resources.requests.storage", "status.capacity.storage", "status.phase", "spec.accessModes"),
		setting{path: "@volume.kubernetes.io/storage-provisioner", as: "provisioner"}),
	"PersistentVolume":                paths("spec.capacity.storage", "spec.persistentVolumeReclaimPolicy", "status.phase", "spec.csi.driver", "spec.accessModes"),
	"Deployment.apps":                 paths("spec.paused", "spec.strategy.type"),
	"StatefulSet.apps":                append(paths("spec.podManagementPolicy", "spec.updateStrategy.type", "spec.persistentVolumeClaimRetentionPolicy.whenDeleted"), setting{path: "spec.volumeClaimTemplates", by: "metadata.name", value: "spec.resources.requests.storage"}),
	"NetworkPolicy.networking.k8s.io": paths("spec.policyTypes", "spec.ingress.ports.port"),
	"CronJob.batch":                   paths("spec.suspend"),
	"ResourceQuota":                   append(paths("spec.hard", "status.used", "spec.scopes"), setting{path: "spec.scopeSelector.matchExpressions.scopeName", as: "spec.scopeSelector"}),
	"VolumeAttachment.storage.k8s.io": paths("spec.attacher"),
	"LimitRange": {
		{path: "spec.limits", as: "default", by: "type", value: "default"},
		{path: "spec.limits", as: "defaultRequest", by: "type", value: "defaultRequest"},
		{path: "spec.limits", as: "min", by: "type", value: "min"},
		{path: "spec.limits", as: "max", by: "type", value: "max"},
		{path: "spec.limits", as: "maxLimitRequestRatio", by: "type", value: "maxLimitRequestRatio"},
	},
	"PodDisruptionBudget.policy": paths("spec.minAvailable", "spec.maxUnavailable", "spec.unhealthyPodEvictionPolicy",
		"status.observedGeneration", "status.expectedPods", "status.currentHealthy", "status.desiredHealthy", "status.disruptionsAllowed", "status.conditions.reason"),
	"HorizontalPodAutoscaler.autoscaling": append(paths("spec.minReplicas", "spec.maxReplicas", "spec.metrics.type"),
		setting{path: "spec.metrics.resource", as: "target", by: "name", value: "target.type"}),
	ingressClass: append(paths("spec.controller"), setting{path: "@ingressclass.kubernetes.io/is-default-class", as: DefaultClass}),
	storageClass: append(paths("provisioner", "allowVolumeExpansion", "volumeBindingMode", "reclaimPolicy"),
		setting{path: "@storageclass.beta.kubernetes.io/is-default-class", as: DefaultClass},
		setting{path: "@storageclass.kubernetes.io/is-default-class", as: DefaultClass}),
	"ValidatingAdmissionPolicy.admissionregistration.k8s.io":        paths("spec.failurePolicy", "spec.paramKind.kind", "spec.matchConstraints.resourceRules.resources"),
	"ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io": paths("spec.policyName", "spec.validationActions", "spec.paramRef.name", "spec.paramRef.namespace", "spec.paramRef.parameterNotFoundAction"),
}

// settings returns the object's values. Those of a list are joined with commas.
func (o *Object) settings() map[string]string {
	kept := map[string]string{}
	for _, row := range settings[o.kind()] {
		root, path := o.Content, row.path
		if strings.HasPrefix(path, "@") {
			root, path = o.at(path), ""
		}
		for item := range root.Each(path) {
			name := cmp.Or(row.as, row.path)
			if row.by != "" {
				name += "." + forms.Name(item.Get(row.by).Text())
			}
			keepSetting(kept, name, item.Get(row.value))
		}
	}
	if o.kind() == "Service" && o.Content.Get("spec.clusterIP").Text() == "None" {
		kept["spec.clusterIP"] = "None" // Any other value is an address.
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}

func keepSetting(kept map[string]string, name string, node tree.Node) {
	value := forms.Name(node.Text())
	switch {
	case value == "":
		for _, key := range node.Keys() {
			if forms.Name(key) != "" {
				keepSetting(kept, name+"."+key, node.Field(key))
			}
		}
	case kept[name] == "":
		kept[name] = value
	case !slices.Contains(strings.Split(kept[name], ","), value):
		kept[name] += "," + value
	}
}
