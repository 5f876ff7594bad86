package state

const (
	ingressClass = "IngressClass.networking.k8s.io"
	storageClass = "StorageClass.storage.k8s.io"
	gateways     = ".gateway.networking.k8s.io"
	monitoring   = ".monitoring.coreos.com"
)

// podReferences says what the spec of a Pod points at, in whichever object it stands.
var podReferences = append([]reference{
	{to: "ServiceAccount", name: "serviceAccountName"},
	{to: "PriorityClass.scheduling.k8s.io", name: "priorityClassName"},
	{to: "RuntimeClass.node.k8s.io", name: "runtimeClassName"},
	{to: "Node", labels: "nodeSelector"},
	// This is how a DaemonSet ties a Pod to its node.
	{to: "Node", at: "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.values", name: itself, optional: true},
	// The kubelet tries to pull without one that is missing.
	{to: "Secret", at: "imagePullSecrets", name: "name", optional: true},
	{to: "Secret", at: "volumes.secret", name: "secretName"},
	{to: "ConfigMap", at: "volumes.configMap", name: "name"},
	{to: "Secret", at: "volumes.projected.sources.secret", name: "name"},
	{to: "ConfigMap", at: "volumes.projected.sources.configMap", name: "name"},
	{to: "PersistentVolumeClaim", at: "volumes.persistentVolumeClaim", name: "claimName"},
}, inContainers(
	reference{to: "Secret", at: "envFrom.secretRef", name: "name"},
	reference{to: "ConfigMap", at: "envFrom.configMapRef", name: "name"},
	reference{to: "Secret", at: "env.valueFrom.secretKeyRef", name: "name"},
	reference{to: "ConfigMap", at: "env.valueFrom.configMapKeyRef", name: "name"},
)...)

var (
	// ownPods is a workload's selector, which is kept to be shown and cannot lead nowhere.
	ownPods = reference{to: "Pod", selector: "spec.selector", optional: true}

	routeReferences = []reference{
		{to: "Gateway" + gateways, at: "spec.parentRefs", name: "name", typed: true},
		{to: "Service", at: "spec.rules.backendRefs", name: "name", port: "port", typed: true},
	}
	prometheusReferences = []reference{
		{to: "ServiceMonitor" + monitoring, selector: "spec.serviceMonitorSelector", namespaces: "spec.serviceMonitorNamespaceSelector", optional: true},
		{to: "PodMonitor" + monitoring, selector: "spec.podMonitorSelector", namespaces: "spec.podMonitorNamespaceSelector", optional: true},
		{to: "Probe" + monitoring, selector: "spec.probeSelector", namespaces: "spec.probeNamespaceSelector", optional: true},
		{to: "PrometheusRule" + monitoring, selector: "spec.ruleSelector", namespaces: "spec.ruleNamespaceSelector", optional: true},
		{to: "ServiceAccount", name: "spec.serviceAccountName"},
	}
)

// references says which field of which kind points at what. A new reference is one row. A kind with
// no rows is listed because selectors point at it.
var references = map[string][]reference{
	"Deployment.apps": {ownPods},
	"DaemonSet.apps":  {ownPods},
	"StatefulSet.apps": {
		ownPods,
		{to: "Service", name: "spec.serviceName", optional: true},
		{to: storageClass, at: "spec.volumeClaimTemplates.spec", name: "storageClassName", optional: true},
	},
	"Service":                         {{to: "Pod", labels: "spec.selector"}},
	"PodDisruptionBudget.policy":      {{to: "Pod", selector: "spec.selector"}},
	"NetworkPolicy.networking.k8s.io": {{to: "Pod", selector: "spec.podSelector", optional: true}},
	"PersistentVolumeClaim": {
		{to: storageClass, name: "spec.storageClassName", orName: "@volume.beta.kubernetes.io/storage-class", defaulted: true},
		{to: "PersistentVolume", name: "spec.volumeName"},
	},
	"PersistentVolume": {
		{to: storageClass, name: "spec.storageClassName", optional: true},
		{to: "PersistentVolumeClaim", at: "spec.claimRef", name: "name", namespace: "namespace", optional: true},
	},
	"Ingress.networking.k8s.io": {
		{to: ingressClass, name: "spec.ingressClassName", orName: "@kubernetes.io/ingress.class", defaulted: true},
		{to: "Service", at: "spec.defaultBackend.service", name: "name", port: "port"},
		{to: "Service", at: "spec.rules.http.paths.backend.service", name: "name", port: "port"},
		{to: "Secret", at: "spec.tls", name: "secretName"},
		{to: "ClusterIssuer.cert-manager.io", name: "@cert-manager.io/cluster-issuer"},
		{to: "Issuer.cert-manager.io", name: "@cert-manager.io/issuer"},
	},
	"HorizontalPodAutoscaler.autoscaling":      {{at: "spec.scaleTargetRef", name: "name", typed: true}},
	"VerticalPodAutoscaler.autoscaling.k8s.io": {{at: "spec.targetRef", name: "name", typed: true}},
	"ScaledObject.keda.sh":                     {{to: "Deployment.apps", at: "spec.scaleTargetRef", name: "name", typed: true}},
	"VolumeAttachment.storage.k8s.io": {
		{to: "PersistentVolume", name: "spec.source.persistentVolumeName", optional: true},
		{to: "Node", name: "spec.nodeName", optional: true},
	},

	"Gateway" + gateways: {
		{to: "GatewayClass" + gateways, name: "spec.gatewayClassName"},
		{to: "Secret", at: "spec.listeners.tls.certificateRefs", name: "name", typed: true},
	},
	"HTTPRoute" + gateways:     routeReferences,
	"GRPCRoute" + gateways:     routeReferences,
	"TLSRoute" + gateways:      routeReferences,
	"TCPRoute" + gateways:      routeReferences,
	"Route.route.openshift.io": {{to: "Service", at: "spec.to", name: "name", typed: true}},

	"Prometheus" + monitoring:      prometheusReferences,
	"PrometheusAgent" + monitoring: prometheusReferences,
	"ServiceMonitor" + monitoring:  {{to: "Service", selector: "spec.selector", namespaceNames: "spec.namespaceSelector", port: "spec.endpoints.port"}},
	"PodMonitor" + monitoring:      {{to: "Pod", selector: "spec.selector", namespaceNames: "spec.namespaceSelector", port: "spec.podMetricsEndpoints.port"}},
	"Probe" + monitoring:           {},
	"PrometheusRule" + monitoring:  {},

	"Certificate.cert-manager.io": {
		{to: "Issuer.cert-manager.io", at: "spec.issuerRef", name: "name", typed: true},
		{to: "Secret", name: "spec.secretName", creates: true},
	},
	"ExternalSecret.external-secrets.io": {
		{to: "SecretStore.external-secrets.io", at: "spec.secretStoreRef", name: "name", typed: true},
		{to: "Secret", name: "spec.target.name", orName: ownName, creates: true},
	},
	"SealedSecret.bitnami.com":                       {{to: "Secret", name: ownName, creates: true}},
	"SecretProviderClass.secrets-store.csi.x-k8s.io": {{to: "Secret", at: "spec.secretObjects", name: "secretName", creates: true}},
}

func inContainers(rows ...reference) (all []reference) {
	for _, list := range containerLists {
		for _, row := range rows {
			row.at = list + "." + row.at
			all = append(all, row)
		}
	}
	return all
}
