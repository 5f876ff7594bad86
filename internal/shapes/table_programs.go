package shapes

// The shapes that a program in a Pod logs about its surroundings. A file's path is never kept.
const (
	// ProgramFailed has a Cause for each way in which a Pod's settings stop a program.
	ProgramFailed = "program-failed"
	// LeadershipLost has the namespace and the name of the lock, where the message gives them.
	LeadershipLost = "leadership-lost"
	// ServiceUnresolved has the Service whose name DNS does not know.
	ServiceUnresolved = "service-unresolved"
	// DNSFailed is a DNS server that does not answer, with the Cause of a failed call.
	DNSFailed = "dns-failed"
)

// The causes of ProgramFailed.
const (
	outsideCluster = "outside-cluster"
	unwatchedCache = "unwatched-namespace"
	noServingCert  = "no-serving-certificate"
	notWritable    = "not-writable"
	readOnly       = "read-only"
	privilegedPort = "privileged-port"
	portInUse      = "port-in-use"
	noWatchers     = "no-watchers"
)

var programShapes = []Shape{
	{
		Name: ProgramFailed, Words: "`unable to load in-cluster configuration`, `unknown namespace for the cache`, `bind: permission denied`, `read-only file system`",
		patterns: []pattern{
			{template: `unable to load in-cluster configuration`, cause: outsideCluster},
			{template: `because of unknown namespace for the cache`, cause: unwatchedCache},
			{template: `serving-certs/tls.crt: no such file or directory`, cause: noServingCert},
			{template: `bind: permission denied`, cause: privilegedPort},
			{template: `failed (13: Permission denied)`, cause: privilegedPort, refine: within(`bind() to `)},
			{template: `bind: address already in use`, cause: portInUse, vague: true},
			{template: `read-only file system`, cause: readOnly, vague: true},
			{template: `permission denied`, cause: notWritable, vague: true, refine: within(`mkdir`, `create directory`)},
			{template: `too many open files`, cause: noWatchers, vague: true, refine: within(`watcher`, `inotify`)},
		},
		claim: "a program cannot run where it is (<cause>)",
		answers: []answer{{
			cause: outsideCluster, title: "A program expects to run in a Pod, and finds no cluster around it",
			meaning: "KUBERNETES_SERVICE_HOST is not set: it runs on a workstation, or something such as sudo or a supervisor cleared its environment.",
			remedy:  "Give it a kubeconfig, or pass KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT on to it.",
		}, {
			cause: unwatchedCache, title: "A controller needs an object in a namespace that it does not watch",
			meaning: "It was started for some namespaces only, as with WATCH_NAMESPACE, and reads from a cache of those. A wider role alone does not help.",
			remedy:  "Add that namespace to those that it watches, with a role there, or move the object into one of them.",
		}, {
			cause: noServingCert, title: "A controller has no certificate to serve its webhooks with",
			meaning: "No Secret is mounted at its certificate directory. The manifests leave the volume out when webhooks or cert-manager are switched off, and the program still starts its webhook server.",
			remedy:  "Mount the serving certificate's Secret there, or switch the webhooks off in the program too. Outside a cluster, switch them off.",
		}, {
			cause: privilegedPort, title: "A program may not listen on a port below 1024",
			meaning: "It runs as a user other than root, or without the capability NET_BIND_SERVICE.",
			remedy: "Make it listen on a higher port, and set the Service's targetPort to that. Or set the sysctl net.ipv4.ip_unprivileged_port_start " +
				"to 0 in the Pod's securityContext, which does not work with hostNetwork.",
		}, {
			cause: portInUse, title: "A program's port is taken",
			meaning: "The containers of a Pod share their ports, and with hostNetwork they share the node's.",
			remedy:  "Give the program another port, or remove the second copy from the Pod or the node.",
		}, {
			cause: readOnly, title: "A program writes where its file system is read-only",
			meaning: "The container has readOnlyRootFilesystem, or the path is in a Secret or ConfigMap volume, which is always read-only. A disk also turns read-only after I/O errors.",
			remedy:  "Mount an emptyDir or a claim at that path. If one is there already, look at the node's kernel log.",
		}, {
			cause: notWritable, title: "A program may not make a directory",
			meaning: "It runs as a user who does not own the volume or the image's directory. A new volume belongs to root, and OpenShift picks a user of its own.",
			remedy:  "Set fsGroup in the Pod's securityContext, or mount an emptyDir there. NFS and hostPath volumes ignore fsGroup, so change the owner on those.",
		}, {
			title:   "A node has no inotify instances left",
			meaning: "The limit is for each user on the node, across all containers. Several kind or k3d nodes on one machine share it.",
			remedy:  "Raise the sysctls fs.inotify.max_user_instances and fs.inotify.max_user_watches on the node.",
		}},
		Examples: []Example{
			{`unable to get: shop/web because of unknown namespace for the cache`, "cause=unwatched-namespace"},
			{`open /tmp/k8s-webhook-server/serving-certs/tls.crt: no such file or directory`, "cause=no-serving-certificate"},
			{`listen tcp :80: bind: permission denied`, "cause=privileged-port"},
			{`mkdir /data/cache: permission denied`, "cause=not-writable"},
			{`open /app/state: read-only file system`, "cause=read-only"},
			{`failed to create fsnotify watcher: too many open files`, "cause=no-watchers"},
		},
	},
	{
		Name: LeadershipLost, Words: "`failed to renew lease`, `leader election lost`",
		patterns: []pattern{
			{template: `failed to renew lease <namespace/name>:`, refine: optional(` timed out waiting for the condition`, ` context deadline exceeded`)},
			{template: `leader election lost`, vague: true},
			{template: `leaderelection lost`, vague: true},
		},
		claim: "a controller could not renew its lease[[ <namespace/name>]]",
		answers: []answer{{
			title: "A controller could not renew its lease[[ <namespace/name>]] in time, and exited",
			meaning: "It exits on purpose, so that two copies never act at once. The API server or etcd was slow or out of reach, or the container was throttled by its CPU limit. " +
				"Once, during an upgrade of the control plane, it is harmless.",
			remedy: "Give the error before it in the log to kubedossier why. If other controllers restart at the same times, look at etcd's disk latency; " +
				"otherwise raise this one's CPU limit, or its lease duration and renew deadline.",
		}},
		Examples: []Example{{`failed to renew lease shop/till-lock: timed out waiting for the condition`, "namespace=shop name=till-lock"}},
	},
	{
		Name: ServiceUnresolved, Words: "`no such host`, `UnknownHostException` and their like, for `NAME.NAMESPACE.svc`",
		patterns: []pattern{
			{template: `lookup <service host>`, vague: true, refine: func(h *hit) bool { return h.through(`no such host`) }},
			{template: `UnknownHostException: <service host>`, vague: true},
			{template: `getaddrinfo ENOTFOUND <service host>`, vague: true},
			{template: `could not translate host name "<service host>"`, vague: true},
			{template: `host not found in upstream "<service host>`, vague: true},
		},
		claim: "DNS does not know <object|a Service>",
		answers: []answer{{
			title: "DNS does not know <object|a Service>",
			meaning: "Either no Service has that name in that namespace, or it is headless and has no ready Pod. The Pods of a StatefulSet have names " +
				"only under the headless Service that its serviceName gives. A Pod with hostNetwork asks the node's DNS, and a cluster can have another domain than cluster.local.",
			remedy: "Compare the name with kubectl get services --all-namespaces, and correct the program's setting. If the Service exists, make its Pods ready, " +
				"set dnsPolicy ClusterFirstWithHostNet on a Pod with hostNetwork, or set the chart's cluster domain.",
		}},
		Examples: []Example{
			{`dial tcp: lookup db.shop.svc.cluster.local on 10.96.0.10:53: no such host`, "kind=Service namespace=shop name=db"},
			{`java.net.UnknownHostException: db-0.peers.shop.svc`, "kind=Service namespace=shop name=peers"},
			{`host not found in upstream "web.shop.svc.cluster.local:8080" in /etc/nginx/nginx.conf:12`, "kind=Service namespace=shop name=web"},
		},
	},
	{
		Name: DNSFailed, Words: "`lookup … read udp … i/o timeout`, `server misbehaving`",
		patterns: []pattern{
			{template: `read udp `, vague: true, refine: all(within(`lookup `), causeFrom(networkClues...))},
			{template: `server misbehaving`, vague: true, refine: within(`lookup `)},
		},
		claim: "DNS did not answer[[ (<cause>)]]",
		answers: []answer{{
			title: "A program gets no answer from DNS[[ (<cause>)]]",
			meaning: "From a Pod, a timeout means that a NetworkPolicy or a firewall between the nodes drops port 53, and a refusal that CoreDNS has no ready Pod. " +
				"A server that misbehaves cannot reach its own upstream.",
			remedy: "Check that the Pods of CoreDNS in kube-system are ready, and read their log. If only some namespaces or nodes fail, look at their egress policies and at the network plugin there.",
		}},
		Examples: []Example{{`dial tcp: lookup db on 10.96.0.10:53: read udp 10.1.1.1:4000->10.96.0.10:53: i/o timeout`, "cause=timeout"}},
	},
}
