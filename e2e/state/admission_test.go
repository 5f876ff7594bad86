//go:build e2e

package state

import (
	"github.com/kubedossier/kubedossier/shared/result"
)

const counted = `soon k wait quota/share --for=jsonpath='{.status.hard}' --timeout=1s`

var admission = map[string]scenario{
	"restricted": {
		stage: `kubectl label namespace NS pod-security.kubernetes.io/enforce=restricted; workload Deployment web '' 2>/dev/null`,
		rule:  "pods-refused", severity: result.Error, says: []string{"restricted Pod Security level", "allowPrivilegeEscalation"},
		action: `has_pod web`,
	},
	"host-access": {
		stage: `kubectl label namespace NS pod-security.kubernetes.io/enforce=baseline; workload StatefulSet agent 'hostNetwork: true' 2>/dev/null`,
		rule:  "pods-refused", severity: result.Error, says: []string{"hostNetwork", "enforce=privileged"},
		action: `has_pod agent`,
		repair: `kubectl label namespace NS --overwrite pod-security.kubernetes.io/enforce=privileged; k rollout restart statefulset/agent`,
	},
	"init-without-limits": {
		stage: `k create quota share --hard=limits.memory=4Gi; ` + counted + `
			workload Deployment web 'initContainers: [{name: migrate, image: example.com/migrate:1}]' 'resources: {limits: {memory: 4Gi}}'`,
		rule: "pods-refused", severity: result.Error, says: []string{"ResourceQuota NS/share", "init container migrate"},
		action: `has_pod web`,
	},
	"quota-full": {
		stage: `k create quota share --hard=requests.cpu=1; ` + counted + `; workload Deployment web '' 'resources: {requests: {cpu: 1500m}}'`,
		rule:  "pods-refused", severity: result.Error, says: []string{"no room for more requests.cpu"},
		action: `has_pod web`, repair: `k set resources deployment/web --requests=cpu=500m`,
	},
	"limit-range": {
		stage: `echo '{apiVersion: v1, kind: LimitRange, metadata: {name: caps}, spec: {limits: [{type: Container, max: {memory: 1Gi}}]}}' | apply
			workload Deployment web '' 'resources: {limits: {memory: 2Gi}}'`,
		rule: "pods-refused", severity: result.Error, says: []string{"LimitRange NS/caps", "memory"},
		action: `has_pod web`, repair: `k set resources deployment/web --limits=memory=1Gi`,
	},
	"default-limit": {
		stage: `echo '{apiVersion: v1, kind: LimitRange, metadata: {name: caps}, spec: {limits: [{type: Container, default: {memory: 256Mi}}]}}' | apply
			workload Deployment web '' 'resources: {requests: {memory: 1Gi}}'`,
		rule: "pods-refused", severity: result.Error, says: []string{"default limit of LimitRange NS/caps", "to 1Gi or more"},
		action: `has_pod web`, repair: `k set resources deployment/web --limits=memory=1Gi`,
	},
	"quota-behind-webhook": {
		stage: `k create quota share --hard=pods=0; ` + counted + `; workload Deployment hook ''; k expose deployment hook --port=443
			echo '{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: NS}, webhooks: [{name: a.example.com,
			  sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {namespace: NS, name: hook}},
			  rules: [{apiGroups: [""], apiVersions: [v1], resources: [podtemplates], operations: [CREATE]}]}]}' | apply`,
		rule: "pods-refused", severity: result.Error, says: []string{"ResourceQuota NS/share", "As a result"},
		action: `has_pod hook`, repair: `k delete quota share; k rollout restart deployment/hook`,
	},
}
