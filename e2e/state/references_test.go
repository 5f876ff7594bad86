//go:build e2e

package state

import (
	"github.com/kubedossier/kubedossier/shared/result"
)

var references = map[string]scenario{
	"account": {
		stage: `workload Deployment web 'serviceAccountName: runner'`,
		rule:  "reference-missing", severity: result.Error, says: []string{"ServiceAccount NS/runner"},
		action: `has_pod web`, repair: `k rollout restart deployment/web`,
	},
	"mistyped-secret": {
		stage: `k create secret generic database; workload Deployment web '' 'envFrom: [{secretRef: {name: databse}}]'`,
		rule:  "reference-missing", severity: result.Error, says: []string{"Secret NS/databse", "Secret NS/database exists"},
		repair: `workload Deployment web '' 'envFrom: [{secretRef: {name: database}}]'`,
	},
	"scale-target": {
		stage: `workload StatefulSet queue ''; echo '{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: queue},
			spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: queue}}}' | apply`,
		rule: "reference-missing", severity: result.Error, says: []string{"StatefulSet NS/queue", "wrong kind"},
	},
	"backend-port": {
		stage: `workload Deployment web ''; k expose deployment web --port=80 --target-port=8080; k create ingress web --rule='/*=web:8080'
			k patch ingress web --subresource=status -p 'status: {loadBalancer: {ingress: [{hostname: lb.example.com}]}}'`,
		rule: "reference-missing", severity: result.Error, says: []string{"port 8080", "(80)"},
		repair: `k create ingress web --rule='/*=web:80' --dry-run=client -o yaml | k replace -f -`,
	},
	"service-selector": {
		stage: `workload Deployment checkout ''; echo '{apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {selector: {app: chekout}, ports: [{port: 80}]}}' | apply`,
		rule:  "selector-misses", severity: result.Warning, says: []string{"misses Deployment NS/checkout"},
	},
	"named-port": {
		stage: `workload Deployment web '' 'ports: [{name: web, containerPort: 8080}]'; k expose deployment web --port=80 --target-port=http`,
		rule:  "selector-misses", severity: result.Warning, says: []string{"port http"},
	},
	"wide-selector": {
		stage: `workload Deployment web '' 'ports: [{containerPort: 8080}]'; workload Deployment worker ''
			for name in web worker; do k patch deployment $name -p 'spec: {strategy: {type: Recreate, rollingUpdate: null}, template: {metadata: {labels: {part: shop}}}}'; done
			for name in web worker; do soon has_pod "$name,part=shop"; ready "$name,part=shop"; done
			echo '{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {part: shop}, ports: [{port: 80, targetPort: 8080}]}}' | apply`,
		rule: "selector-misses", severity: result.Warning, says: []string{"also selects Deployment NS/worker"},
		repair: `k patch service web -p 'spec: {selector: {app: web}}'`,
	},
	"monitor": {
		stage: `crd monitoring.coreos.com prometheuses Prometheus; crd monitoring.coreos.com podmonitors PodMonitor
			echo '{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: main}, spec: {podMonitorSelector: {matchLabels: {team: a}}}}' | apply
			echo '{apiVersion: monitoring.coreos.com/v1, kind: PodMonitor, metadata: {name: web}, spec: {selector: {}}}' | apply`,
		rule: "selector-misses", severity: result.Warning, says: []string{"No Prometheus selects PodMonitor NS/web", "team=a"},
		action: `k get podmonitors -l team=a -o name | grep web`,
	},
}

var classes = []struct {
	name string
	scenario
}{
	{"no-ingress-class", scenario{
		stage: `echo '{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: edge}, spec: {controller: example.com/edge}}' | apply
			workload Deployment web ''; k expose deployment web --port=80; k create ingress web --rule='/*=web:80'; k create ingress too --rule='/too=web:80'`,
		rule: "reference-missing", severity: result.Warning, says: []string{"names no IngressClass", "edge"},
		action: `test "$(k get ingress -o jsonpath='{.items[*].spec.ingressClassName}')" = 'edge edge'`,
	}},
	{"no-default-storage", scenario{
		stage: `echo '{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: example.com/disk}' | apply
			echo '{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}' | apply
			workload Deployment web 'volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]'`,
		rule: "reference-missing", severity: result.Error, says: []string{"PersistentVolumeClaim NS/data names no StorageClass", "fast"},
	}},
	{"two-defaults", scenario{
		stage: `for name in NS NS-too; do echo "{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: example.com/disk,
			metadata: {name: $name, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}}" | apply; done`,
		rule: "default-class-ambiguous", severity: result.Warning,
		repair: `kubectl annotate storageclass NS --overwrite storageclass.kubernetes.io/is-default-class=false`,
	}},
}
