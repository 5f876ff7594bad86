//go:build e2e

package state

import (
	"github.com/kubedossier/kubedossier/shared/result"
)

var workloads = map[string]scenario{
	"image": {
		stage: `workload Deployment web 'imagePullSecrets: [{name: registry}]'; waiting web 'state: {waiting: {reason: ImagePullBackOff}}'`,
		rule:  "workload-not-ready", severity: result.Error, says: []string{"example.com/app:1.0", "Secret NS/registry, does not exist"},
		repair: `ready web`,
	},
	"outdated-pod": {
		stage: `workload StatefulSet db ''; waiting db 'state: {waiting: {reason: ImagePullBackOff}}'; k set image statefulset/db main=example.com/app:1.1`,
		rule:  "workload-not-ready", severity: result.Error, says: []string{"an earlier template"},
		action: `k get pod db-0 -o jsonpath='{.spec.containers[0].image}' | grep 1.1`, repair: `ready db`,
	},
	"memory": {
		stage: `workload Deployment web '' 'resources: {limits: {memory: 64Mi}}'
			waiting web 'restartCount: 4, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: OOMKilled, exitCode: 137}}'`,
		rule: "workload-not-ready", severity: result.Error, says: []string{"runs out of memory", "64Mi"},
		repair: `ready web`,
	},
	"never-ready": {
		stage: `workload Deployment web ''; waiting web 'state: {running: {}}'`, later: true,
		rule: "workload-not-ready", severity: result.Warning, says: []string{"inside the container"},
		repair: `ready web`,
	},
	"no-room": {
		stage: `workload Deployment web ''; kubelet web '{conditions: [{type: PodScheduled, status: "False", reason: Unschedulable,
			message: "0/3 nodes are available: 3 Insufficient memory."}]}'`,
		rule: "workload-not-ready", severity: result.Warning, says: []string{"cannot be scheduled", "Lower the Pods' requests"},
		repair: `ready web`,
	},
	"own-scheduler": {
		stage: `workload Deployment web 'schedulerName: gang'`, later: true,
		rule: "workload-not-ready", severity: result.Warning, says: []string{"waits for the scheduler gang"},
		repair: `ready web`,
	},
	"small-volume": {
		stage: `echo '{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: NS}, provisioner: kubernetes.io/no-provisioner}' | apply
			echo '{apiVersion: v1, kind: PersistentVolume, metadata: {name: NS},
			  spec: {storageClassName: NS, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}}' | apply
			echo '{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},
			  spec: {storageClassName: NS, accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}}' | apply`,
		rule: "object-not-ready", severity: result.Warning, says: []string{"it has 1Gi, and the claim asks for 8Gi"},
		repair: `kubectl patch persistentvolume NS -p 'spec: {capacity: {storage: 8Gi}}'; kubectl delete storageclass NS`,
	},
	"custom-object": {
		stage: `crd vault.example.com stores Store; workload Deployment vault-operator ''
			echo '{apiVersion: vault.example.com/v1, kind: Store, metadata: {name: main}, spec: {auth: {tokenSecretRef: {name: login}}}}' | apply
			k patch store main --subresource=status --type=merge -p 'status: {conditions: [{type: Ready, status: "False", reason: InvalidConfig}]}'`,
		rule: "object-not-ready", severity: result.Warning, says: []string{"Ready=False InvalidConfig", "Secret NS/login", "Deployment NS/vault-operator"},
		repair: `k patch store main --subresource=status --type=merge -p 'status: {conditions: [{type: Ready, status: "True"}]}'`,
	},
	"budget-over-a-bare-pod": {
		stage: `soon k run solo --image=example.com/app:1.0 --labels=app=solo; ready solo; k create poddisruptionbudget solo --selector=app=solo --max-unavailable=1`,
		rule:  "drain-blocked", severity: result.Warning, says: []string{"cannot count its Pods", "Pod NS/solo"},
		action: `echo '{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "solo"}}' |
			kubectl create --raw "/api/v1/namespaces/NS/pods/solo/eviction?dryRun=All" -f -`,
		repair: `k patch poddisruptionbudget solo --type=merge -p 'spec: {maxUnavailable: null, minAvailable: 0}'`,
	},
	"budget": {
		stage: `workload Deployment web ''; ready web; k create poddisruptionbudget web --selector=app=web --min-available=1`,
		rule:  "drain-blocked", severity: result.Warning, says: []string{"Deployment NS/web", "Run 2 replicas"},
		action: `pod=$(has_pod web | head -n 1 | cut -d/ -f2)
			echo "{\"apiVersion\": \"policy/v1\", \"kind\": \"Eviction\", \"metadata\": {\"name\": \"$pod\"}}" |
			  kubectl create --raw "/api/v1/namespaces/NS/pods/$pod/eviction?dryRun=All" -f -`,
		repair: `k scale deployment web --replicas=2; soon k wait deployment/web --for=jsonpath='{.status.replicas}'=2 --timeout=1s; ready web`,
	},
}

var deletions = map[string]scenario{
	"operator-gone": {
		stage: `crd kiln.example.com firings Firing
			echo '{apiVersion: kiln.example.com/v1, kind: Firing, metadata: {name: a, finalizers: [kiln.example.com/cool]}}' | k create --field-manager=kiln-operator -f -
			kubectl delete namespace NS --wait=false`,
		rule: "deletion-stuck", severity: result.Error, says: []string{"kiln.example.com/cool", "its controller is gone"},
		action: `kubectl wait namespace/NS --for=delete --timeout=1s`,
	},
	"operator-scaled-down": {
		stage: `crd loom.example.com weaves Weave; k create serviceaccount manager; workload Deployment manager 'serviceAccountName: manager'; k scale deployment manager --replicas=0
			k create role manager --verb=update --resource=weaves; k create rolebinding manager --role=manager --serviceaccount=NS:manager
			echo '{apiVersion: loom.example.com/v1, kind: Weave, metadata: {name: a, finalizers: [example.com/hold]}}' | apply; k delete weave a --wait=false`,
		rule: "deletion-stuck", severity: result.Error, says: []string{"Deployment NS/manager", "scaled to zero"},
		repair: `soon has_pod manager; k get weave a -o jsonpath='{.metadata.finalizers}' | grep hold; k patch weave a --type=merge -p 'metadata: {finalizers: null}'`,
	},
	"operator-running": {
		stage: `crd forge.example.com anvils Anvil; workload Deployment forge-controller ''; ready forge-controller
			echo '{apiVersion: forge.example.com/v1, kind: Anvil, metadata: {name: a, finalizers: [forge.example.com/cool]}}' | k create --field-manager=manager -f -
			kubectl delete crd anvils.forge.example.com --wait=false`,
		later: true, rule: "deletion-stuck", severity: result.Warning, says: []string{"Deployment NS/forge-controller", "As a last resort"},
		repair: `k patch anvil a --type=json -p '[{"op": "test", "path": "/metadata/finalizers/0", "value": "forge.example.com/cool"}, {"op": "remove", "path": "/metadata/finalizers"}]'`,
	},
}
