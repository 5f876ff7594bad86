package shapes

import "cmp"

// The shapes that kubelets and controllers put in events and conditions. An image's name and a
// probe's output are never kept.
const (
	// ImagePull has a Cause below, BadName, or that of a failed call.
	ImagePull = "image-pull"
	// ProbeFailed has Items (readiness, liveness or startup), and the Cause BadStatus or that of a failed call.
	ProbeFailed = "probe-failed"
	// ContainerFailed has Containers.
	ContainerFailed = "container-failed"
	// JobFailed has the Cause BackoffLimit or Deadline.
	JobFailed = "job-failed"
	// AutoscalerFailed has, with NoRequests, Items for the resource and Containers.
	AutoscalerFailed = "autoscaler-failed"
)

// The causes of those shapes.
const (
	ImageMissing = "image-missing"
	PullDenied   = "pull-denied"
	RateLimited  = "rate-limited"
	Platform     = "platform"

	CrashLoop    = "crash-loop"
	OutOfMemory  = "out-of-memory"
	RunsAsRoot   = "runs-as-root"
	NoCommand    = "no-command"
	NotStarted   = "not-started"
	NoSandbox    = "no-sandbox"
	Evicted      = "evicted"
	unsafeSysctl = "unsafe-sysctl"

	NoRequests     = "no-requests"
	NoMetricsAPI   = "no-metrics-api"
	NoMetrics      = "no-metrics"
	NoTarget       = "no-target"
	twoAutoscalers = "two-autoscalers"
)

var workloadShapes = []Shape{
	{
		Name: ImagePull, Words: "`Failed to pull image`, `ImagePullBackOff`, `InvalidImageName`",
		patterns: []pattern{
			{template: `Failed to pull image`, refine: failedPull},
			{template: `failed to pull and unpack image`, refine: failedPull},
			{template: `Back-off pulling image`, refine: failedPull},
			{template: `ImagePullBackOff`, refine: failedPull},
			{template: `ErrImagePull`, refine: failedPull},
			{template: `InvalidImageName`, cause: BadName},
			{template: `couldn't parse image`, cause: BadName},
		},
		claim: "an image could not be pulled[[ (<cause>)]]",
		answers: []answer{{
			cause: ImageMissing, title: "The registry does not have an image's tag",
			meaning: "The tag is misspelled, not yet published, not mirrored, or has been withdrawn.", remedy: "Set a repository and a tag that exist.",
		}, {
			cause: PullDenied, title: "The registry refuses to give a node an image",
			meaning: "The pull secret is missing, in another namespace, expired or for another host. Registries say the same of a repository that does not exist.",
			remedy:  "Check the repository's name. Put a valid pull secret in the Pod's namespace, and name it in imagePullSecrets of the Pod or its ServiceAccount.",
		}, {
			cause: RateLimited, title: "The registry limits the nodes' pulls",
			meaning: "Anonymous pulls from one address share a small allowance.", remedy: "Pull with credentials, or through a mirror.",
		}, {
			cause: Platform, title: "An image is not built for the node's platform",
			meaning: "It has no variant for this architecture or operating system.", remedy: "Use a multi-platform image, or select nodes by kubernetes.io/arch.",
		}, {
			cause: BadName, title: "An image's name is malformed",
			meaning: "A registry or a tag rendered empty or twice, or the name has capitals.", remedy: "Correct the image values; helm template shows the result.",
		}, {
			when: func(f Facts) bool { return f.Cause != "" }, title: "A node cannot reach an image's registry (<cause>)",
			meaning: "The container runtime pulls with the node's own DNS, proxy and trusted CAs, not the Pod's.",
			remedy:  "Open the path from the nodes to the registry, add its CA to the runtime, or use a mirror that they can reach.",
		}, {
			title:   "A node cannot pull an image",
			meaning: "The name or the tag is wrong, the pull secret is missing, or the node cannot reach the registry.",
			remedy:  `The Pod's "Failed to pull image" event says which: see kubectl describe pod.`,
		}},
		Examples: []Example{{`Failed to pull image "example.com/web:9": rpc error: code = NotFound desc = failed to pull and unpack image "example.com/web:9": not found`, "cause=image-missing"}},
	},
	{
		Name: ProbeFailed, Words: "`Readiness probe failed`, and the same for liveness and startup", Routine: true,
		patterns: []pattern{
			{template: `Readiness probe failed`, quotes: true, refine: failedProbe("readiness")},
			{template: `Liveness probe failed`, quotes: true, refine: failedProbe("liveness")},
			{template: `Startup probe failed`, quotes: true, refine: failedProbe("startup")},
		},
		claim: "a <items> probe failed[[ (<cause>)]]",
		answers: []answer{{
			cause: BadStatus, title: "A container answers its <items> probe with an error",
			meaning: "The program runs, and reports that it is not well. The cause is inside the container, where the API does not see.",
			remedy:  "Read the container's log. If the status is 401, 403 or 404, correct the probe's path.",
		}, {
			title:   "A container fails its <items> probe[[ (<cause>)]]",
			meaning: "The program is still starting, is stuck, or listens on another port or only on localhost. A few failures after a start are normal.",
			remedy:  "Read the container's log, and compare the probe's port and scheme with the program's. Give a slow start a startupProbe.",
		}},
		Examples: []Example{{`Readiness probe failed: HTTP probe failed with statuscode: 500`, "cause=bad-status items=readiness"}},
	},
	{
		Name: ContainerFailed, Words: "`CrashLoopBackOff`, `OOMKilled`, `container has runAsNonRoot`, `exec format error`, `Failed to create pod sandbox`",
		patterns: []pattern{
			{template: `restarting failed container`, cause: CrashLoop, refine: optional(` <container> in pod`, `=<container> pod=`)},
			{template: `CrashLoopBackOff`, cause: CrashLoop},
			{template: `OOMKilled`, cause: OutOfMemory},
			{template: `container has runAsNonRoot and image`, cause: RunsAsRoot},
			{template: `exec format error`, cause: Platform},
			{template: `executable file not found in $PATH`, cause: NoCommand, refine: within(`container`)},
			{template: `Failed to create pod sandbox`, cause: NoSandbox},
			{template: `The node was low on resource: <item>`, cause: Evicted},
			{template: `forbidden sysctl: "<item>"`, cause: unsafeSysctl},
			{template: `CreateContainerConfigError`, cause: NotStarted, vague: true},
			{template: `CreateContainerError`, cause: NotStarted, vague: true},
			{template: `RunContainerError`, cause: NotStarted, vague: true},
			{template: `OCI runtime create failed`, cause: NotStarted, vague: true},
		},
		claim: "a container[[ (<containers>)]] does not run (<cause>)",
		answers: []answer{{
			cause: OutOfMemory, title: "A container was killed for using more memory than its limit",
			meaning: "The kernel ends the process at the limit, so its log shows no error.", remedy: "Raise resources.limits.memory, or make the program use less.",
		}, {
			cause: RunsAsRoot, title: "A container must not run as root, and its image does not name another numeric user",
			meaning: "With runAsNonRoot the kubelet needs a user id that is not 0, and cannot check a user's name.",
			remedy:  "Set securityContext.runAsUser to the id that the image is built for.",
		}, {
			cause: Platform, title: "A container's program is not built for the node's architecture",
			meaning: "A script without a #! line gives the same error.", remedy: "Use a multi-platform image, or select nodes by kubernetes.io/arch.",
		}, {
			cause: NoCommand, title: "A container's command is not in its image",
			meaning: "The chart and the image are of different releases, or the image has no shell.", remedy: "Use the image that the chart was made for, or correct the command.",
		}, {
			cause: NotStarted, title: "The kubelet cannot set a container up",
			meaning: "Its program never ran, so it has no log. A Secret, ConfigMap or key is missing, a mount or subPath does not fit, or the runtime refuses its settings.",
			remedy:  "Read the container's waiting message with kubectl describe pod, and correct what it names.",
		}, {
			cause: NoSandbox, title: "A node cannot set up a Pod's sandbox",
			meaning: "The fault is in the node's network plugin or container runtime, such as a pool with no address left.",
			remedy:  "Read the rest of the event, and the log of the network plugin's Pod on that node.",
		}, {
			cause: Evicted, title: "A Pod was evicted because its node ran low on <items>",
			meaning: "The kubelet evicts first the Pods that use the most beyond their requests.", remedy: "Request what the Pod really uses, or free <items> on the node.",
		}, {
			cause: unsafeSysctl, title: "The kubelet refuses a Pod for the sysctl <items>",
			meaning: "A node allows only the safe sysctls unless its kubelet lists more, and those of the network not at all with hostNetwork.",
			remedy:  "Remove it from the Pod's securityContext, or add it to allowedUnsafeSysctls on the nodes that the Pod runs on.",
		}, {
			title:   "A container[[ (<containers>)]] keeps exiting",
			meaning: "The cause is inside the container, where the API does not see.",
			remedy:  "Read the log of its last run with kubectl logs --previous, and give that to kubedossier why.",
		}},
		Examples: []Example{{`Back-off restarting failed container web in pod web-1_shop(0b1c)`, "cause=crash-loop containers=web"}},
	},
	{
		Name: JobFailed, Words: "`Job has reached the specified backoff limit`, `Job was active longer than specified deadline`",
		patterns: []pattern{
			{template: `Job has reached the specified backoff limit`, cause: BackoffLimit},
			{template: `Job was active longer than specified deadline`, cause: Deadline},
			{template: `failed: BackoffLimitExceeded`, cause: BackoffLimit, refine: failedJob},
			{template: `failed: DeadlineExceeded`, cause: Deadline, refine: failedJob},
		},
		claim: "<object|a Job> failed (<cause>)",
		answers: []answer{{
			cause: Deadline, title: "<object|A Job> ran past its activeDeadlineSeconds",
			meaning: "The time counts from the Job's start, also while its Pod is pending.", remedy: "Find what its Pod waited for, or raise the deadline, and create the Job again.",
		}, {
			title:   "Every attempt of <object|a Job> failed",
			meaning: "The cause is inside the container, and the Job will not try again.", remedy: "Read the log of its Pods, fix what it reports, and create the Job again.",
		}},
		Examples: []Example{{`Error: job cleanup failed: BackoffLimitExceeded`, "group=batch kind=Job name=cleanup cause=backoff-limit"}},
	},
	{
		Name: AutoscalerFailed, Words: "`missing request for cpu`, `unable to fetch metrics from`, `unable to get the target's current scale`",
		patterns: []pattern{
			{template: `missing request for <item> in container <container> of`, cause: NoRequests},
			{template: `missing request for <item>`, cause: NoRequests},
			{template: `unable to fetch metrics from `, cause: NoMetricsAPI},
			{template: `no metrics returned from `, cause: NoMetrics},
			{template: `did not receive metrics for `, cause: NoMetrics},
			{template: `unable to get the target's current scale`, cause: NoTarget},
			{template: `are controlled by multiple HPAs`, cause: twoAutoscalers},
		},
		claim: "an autoscaler cannot compute its replicas (<cause>)",
		answers: []answer{{
			cause: NoRequests, title: "An autoscaler needs a <items> request on <containers|every container>",
			meaning: "Utilization is a share of the request, so every container of the Pod must have one, sidecars too.",
			remedy:  "Set resources.requests.<items> there, or use a ContainerResource metric or an AverageValue target.",
		}, {
			cause: NoTarget, title: "An autoscaler cannot read its target",
			meaning: "scaleTargetRef names a workload that does not exist, or the wrong kind or apiVersion.", remedy: "Correct scaleTargetRef.",
		}, {
			cause: twoAutoscalers, title: "Two autoscalers control the same Pods, so neither scales",
			meaning: "They have the same target, as when KEDA makes one beside the chart's. Or their workloads' selectors overlap.",
			remedy:  "Keep one autoscaler for each workload, and give each workload labels of its own.",
		}, {
			cause: NoMetrics, title: "An autoscaler gets no metrics for its Pods",
			meaning: "This is normal for a minute after they start. Otherwise they are not ready, or the metrics server cannot scrape their nodes.",
			remedy:  "Check kubectl top pods, and the metrics server's log.",
		}, {
			title:   "An autoscaler cannot reach its metrics API",
			meaning: "metrics-server, or the adapter for custom metrics, is not installed or not available.",
			remedy:  "Install or repair it, until its APIService is Available.",
		}},
		Examples: []Example{{`failed to get cpu utilization: missing request for cpu in container proxy of Pod web-1`, "cause=no-requests containers=proxy items=cpu"}},
	},
}

var pullClues = []clue{
	means(RateLimited, "toomanyrequests", "429 Too Many", "pull QPS exceeded"),
	means(Platform, "no match for platform", "no matching manifest for"),
	means(PullDenied, "access denied", "unauthorized", "403 Forbidden", "no basic auth credentials", "authentication required", "denied:", "failed to authorize"),
	means(ImageMissing, "manifest unknown", ": not found", "code = NotFound", "name unknown"),
}

// failedPull takes in the later words for the same failure, which the kubelet nests.
func failedPull(h *hit) bool {
	h.reach = 2 * shortReach
	rest := h.rest()
	h.facts.Cause = cmp.Or(rest.first(pullClues), rest.first(networkClues))
	for _, inner := range []string{`Back-off pulling image`, `ErrImagePull: `, `failed to pull and unpack image`} {
		h.through(inner)
	}
	return true
}

func failedProbe(kind string) func(*hit) bool {
	return func(h *hit) bool {
		if h.facts.Items, h.facts.Cause = kind, BadStatus; !h.followedBy(`: HTTP probe failed with statuscode`) {
			h.facts.Cause = h.rest().first(networkClues)
		}
		return true
	}
}

func failedJob(h *hit) bool {
	h.facts.Group, h.facts.Kind = "batch", "Job"
	return h.precededBy(`job <name> `, `job `)
}
