package shapes

// The shapes of a chart that Helm cannot install.
const (
	// HelmHookFailed has Items for the event (pre-upgrade), the object, and a Cause: BackoffLimit, Deadline, Timeout or Exists.
	HelmHookFailed = "helm-hook-failed"
	// HelmTimeout is --wait running out. It has the object when Helm names one.
	HelmTimeout  = "helm-timeout"
	HelmTooLarge = "helm-too-large"
	// HelmKubeVersion has Limit for the constraint, without its spaces.
	HelmKubeVersion = "helm-kube-version"
	HelmRender      = "helm-render"
)

// The causes of HelmHookFailed, JobFailed and HelmRender.
const (
	BackoffLimit = "backoff-limit"
	Deadline     = "deadline"
	Exists       = "exists"

	missingValue      = "missing-value"
	chartRefusal      = "chart-refusal"
	badYAML           = "bad-yaml"
	valuesSchema      = "values-schema"
	noChart           = "no-chart"
	missingDependency = "missing-dependency"
)

var chartShapes = []Shape{
	{
		Name: HelmHookFailed, Words: "`pre-upgrade hooks failed`, `failed post-install`, `Hook … failed`",
		patterns: []pattern{
			{template: `hooks failed:`, refine: all(required(`<hook> `), failedHook)},
			{template: `failed pre-install:`, refine: hookEvent("pre-install")},
			{template: `failed post-install:`, refine: hookEvent("post-install")},
			{template: `warning: Hook <hook> <file> failed:`, refine: failedHook},
		},
		claim: "Helm's[[ <items>]] hook[[ <name>]] failed[[ (<cause>)]]",
		answers: []answer{{
			cause: Exists, title: "<object|The object of a hook> is left from an earlier run",
			meaning: "Helm does not track hooks as part of a release. One whose delete policy lacks before-hook-creation stays after a failure, and blocks the next run.",
			remedy:  "Read its log, delete it, and run Helm again. In the chart, add before-hook-creation to its helm.sh/hook-delete-policy.", actor: chart,
		}, {
			cause: Timeout, title: "Helm's[[ <items>]] hook did not finish in time",
			meaning: "Helm waits for a hook's Job or Pod to complete. It cannot if its Pod is refused, is not scheduled, cannot pull its image, waits for a workload of the release that is not ready, or has a sidecar that never exits.",
			remedy:  "Describe the hook's Job and Pod while Helm waits; helm get hooks lists them. Raise --timeout only if the Job makes progress. --no-hooks skips work that the chart needs.",
		}, {
			title:   "Helm's[[ <items>]] hook[[ <name>]] failed",
			meaning: "The hook's Job ran and failed, or could not be created. The reason is in its Pod's log or in the rest of Helm's message.",
			remedy:  "Read the log with kubectl logs job/<name|NAME>, fix what it reports, and run Helm again. --no-hooks skips work that the chart needs, such as a migration.",
		}},
		Examples: []Example{
			{"Error: UPGRADE FAILED: pre-upgrade hooks failed: 1 error occurred:\n\t* job migrate failed: BackoffLimitExceeded", "group=batch kind=Job name=migrate cause=backoff-limit items=pre-upgrade"},
			{`Error: INSTALLATION FAILED: failed post-install: timed out waiting for the condition`, "cause=timeout items=post-install"},
			{`pre-upgrade hooks failed: warning: Hook pre-upgrade web/templates/job.yaml failed: jobs.batch "migrate" already exists`, "group=batch resource=jobs name=migrate cause=exists items=pre-upgrade"},
		},
	},
	{
		Name: HelmTimeout, Words: "`UPGRADE FAILED: context deadline exceeded`, `timed out waiting for the condition`, `resource … not ready`",
		patterns: []pattern{
			{template: `timed out waiting for the condition`, refine: helmWait},
			{template: `context deadline exceeded`, refine: helmWait},
			{template: `resource not ready, name: <object>, kind: <kind>, status`, refine: all(lastOfWait, inRelease)},
			{template: `not ready. status: `, refine: all(required(`resource <kind>/<namespace/name> `), lastOfWait, inRelease)},
			{template: `is not ready: <namespace/name>. <number> out of`, refine: required(`<kind> `)},
			{template: `was created but has a failed status`, cause: notSaid, refine: required(`release "<release>" `, `release "" `)},
		},
		claim: "Helm gave up waiting for <object> || Helm gave up waiting for <release|a release> to become ready",
		answers: []answer{{
			cause: notSaid, title: "Terraform left <release|a Helm release> in the status failed",
			meaning: "This warning does not say why. Most often Helm's wait ran out, and the error below it says if something else did.",
			remedy:  "Give that error to kubedossier why, or read the description in helm history.",
		}, {
			title: "Helm gave up waiting for <object> || Helm gave up waiting for the objects of <release|a release>",
			meaning: "With --wait or --atomic, Helm waits until every workload is ready, every claim is bound and every LoadBalancer has an address. " +
				"The manifests were accepted, and one of those did not happen.",
			remedy: "Find what is not ready with kubectl get pods,pvc,services, and describe it. --atomic removes the evidence, so repeat without it. " +
				"Raise --timeout only if the Pods are making progress.",
		}},
		Examples: []Example{
			{`Error: UPGRADE FAILED: context deadline exceeded`, ""},
			{`release web failed, and has been uninstalled due to atomic being set: timed out waiting for the condition`, "release=web"},
			{`Error: UPGRADE FAILED: resource Deployment/shop/web not ready. status: InProgress, message: Available: 0/1`, "kind=Deployment namespace=shop name=web"},
		},
	},
	{
		Name: HelmTooLarge, Words: "`Secret \"sh.helm.release.v1.…\" is invalid: data: Too long`",
		patterns: []pattern{
			{template: `sh.helm.release.v1.<release>.v<number>" is invalid: `, refine: func(h *hit) bool { return h.through(`Too long`) && inRelease(h) }},
			{template: `create: failed to create: Request entity too large`, refine: inRelease},
		},
		claim: "the record of <release|a Helm release> was too large to store",
		answers: []answer{{
			title: "The record of <release|a Helm release> does not fit in its Secret",
			meaning: "Helm stores each revision in one Secret, which holds at most 1 MiB. The record has the rendered manifests, the values and every file " +
				"in the chart's directory, so a stray archive, .git directory or binary is the usual cause.",
			remedy: "Look for large files in the chart's directory (du -ah CHART | sort -h), and move them out or list them in .helmignore. If the manifests " +
				"themselves are too large, move the CRDs to a chart of their own. Deleting old revisions does not help, and the ConfigMap driver has the same limit.",
			actor: chart,
		}},
		Examples: []Example{{`create: failed to create: Secret "sh.helm.release.v1.almanac.v2" is invalid: data: Too long: may not be more than 1048576 bytes`, "release=almanac"}},
	},
	{
		Name: HelmKubeVersion, Words: "`chart requires kubeVersion`",
		patterns: []pattern{{template: `chart requires kubeVersion: <versions> which is incompatible with Kubernetes`, refine: all(causeFrom(
			means(defaultVersion, "v1.20.0"), means(vendorSuffix, "-eks", "-gke"),
		), inRelease)}},
		claim: "a chart requires Kubernetes <limit>",
		answers: []answer{{
			cause: defaultVersion, title: "The chart needs Kubernetes <limit>, and Helm assumed 1.20",
			meaning: "Without a cluster to ask, as in helm template, some builds of Helm assume v1.20.0.",
			remedy:  "Pass the cluster's version with --kube-version. If the cluster really is at 1.20, use an older chart.",
		}, {
			cause: vendorSuffix, when: func(f Facts) bool { return !fold(f.Limit).has("-0") },
			title:   "The chart's kubeVersion, <limit>, does not allow the provider's suffix",
			meaning: "A version such as 1.30.4-eks-a737599 is a prerelease to Helm, and matches only a constraint that has a prerelease part too.",
			remedy:  "In Chart.yaml, end each bound in -0, as in >=1.25.0-0.", actor: chart,
		}, {
			title:   "The chart supports only Kubernetes <limit>",
			meaning: "The kubeVersion in Chart.yaml excludes this cluster's version.",
			remedy:  "Use a release of the chart that supports this version, or upgrade the cluster first if it is too old.",
		}},
		Examples: []Example{{`chart requires kubeVersion: >= 1.25.0 which is incompatible with Kubernetes v1.30.4-eks-a737599`, "cause=vendor-suffix limit=>=1.25.0"}},
	},
	{
		Name: HelmRender, Words: "`nil pointer evaluating`, `execution error at`, `YAML parse error on`, `values don't meet the specifications`",
		patterns: []pattern{
			{template: `nil pointer evaluating`, cause: missingValue},
			{template: `can't evaluate field`, cause: missingValue},
			{template: `wrong type for value; expected`, cause: missingValue},
			{template: `execution error at (`, quotes: true, cause: chartRefusal},
			{template: `YAML parse error on `, cause: badYAML, refine: further(`error converting YAML`, `cannot unmarshal`)},
			{template: `error converting YAML to JSON`, cause: badYAML},
			{template: `values don't meet the specifications of the schema`, cause: valuesSchema},
			{template: `found in Chart.yaml, but missing in charts/ directory`, cause: missingDependency},
			{template: `parse error at (`},
			{template: `error calling include: template: no template`},
			{template: `yaml: unmarshal errors`, cause: badYAML, vague: true, refine: within(`Helm`, `render`, `kustomize`, `FAILED`)},
			{template: `error: yaml: line`, cause: badYAML, vague: true},
			{template: `executing "<file>" at `, cause: missingValue, vague: true, refine: within(`template: `)},
			{template: `is not a valid chart repository`, cause: noChart},
			{template: `FAILED: failed to fetch`, cause: noChart},
			{template: `FAILED: failed to download`, cause: noChart},
			{template: `Error: failed to download "`, cause: noChart},
			{template: `no chart version found for`, cause: noChart},
			{template: `Error: chart "<text>" version "<text>" not found`, cause: noChart},
			{template: `FAILED: chart "<text>" version "<text>" not found`, cause: noChart},
			{template: `no chart name found`, cause: noChart},
			{template: `Error: repo <word> not found`, cause: noChart},
			{template: `FAILED: repo <word> not found`, cause: noChart},
			{template: `Chart.yaml file is missing`, cause: noChart},
			{template: `invalid release name`, cause: BadName},
		},
		claim: "the manifests could not be rendered or parsed[[ (<cause>)]]",
		answers: []answer{{
			cause: missingValue, title: "A template reads a value that is missing, or has another type",
			meaning: "The values are from another version of the chart. --reuse-values does this, because it ignores the new chart's defaults.",
			remedy:  "Upgrade with --reset-then-reuse-values, or pass your values with -f. Compare the value that the message names with helm show values.",
		}, {
			cause: chartRefusal, title: "The chart refuses these values",
			meaning: "A template called required or fail. The words after the file's name are the chart author's, and nothing reached the cluster.",
			remedy:  "Set or change the value that the message asks for. If it wants a current password, take that from the release's existing Secret.",
		}, {
			cause: badYAML, title: "A manifest is not valid YAML",
			meaning: "For a chart, the line number is in the rendered text. A value with the wrong indentation or without quotes is the usual cause.",
			remedy:  "Print the text with helm template --debug, or open the file, and correct that line.",
		}, {
			cause: valuesSchema, title: "The values do not match the chart's schema",
			meaning: "values.schema.json refuses the keys that the message lists. They may have been renamed in this version of the chart.",
			remedy:  "Correct those keys by helm show values. Pass text that looks like a number or a boolean with --set-string.",
		}, {
			cause: noChart, title: "Helm cannot get the chart",
			meaning: "Nothing reached the cluster. The repository has moved or needs a login, its index is stale, or the chart or that version is not in it.",
			remedy:  "Run helm repo update, and check the name and the version with helm search repo --versions.",
		}, {
			cause: BadName, title: "The release's name is not allowed",
			meaning: "It may have at most 53 lower-case letters, digits, hyphens and dots.", remedy: "Choose a name of that form.",
		}, {
			cause: missingDependency, title: "The chart's dependencies have not been fetched",
			meaning: "Chart.yaml lists a chart that is not in the charts directory.", remedy: "Run helm dependency build in the chart's directory.",
		}, {
			title:   "A template of the chart cannot be parsed",
			meaning: "It has a syntax error, or uses a function or a named template that this Helm or these dependencies lack.",
			remedy:  "Update Helm and the chart's dependencies, or correct the line that the message names.", actor: chart,
		}},
		Examples: []Example{{`template: web/templates/a.yaml:4:12: executing "web/templates/a.yaml" at <.Values.a.b>: nil pointer evaluating interface {}.b`, "cause=missing-value"}},
	},
}

// The causes of HelmKubeVersion and HelmTimeout.
const (
	notSaid        = "not-said"
	defaultVersion = "default-version"
	vendorSuffix   = "vendor-suffix"
)

func hookEvent(event string) func(*hit) bool {
	return func(h *hit) bool {
		h.facts.Items = event
		return failedHook(h)
	}
}

// failedHook takes in the error that the hook failed with, where that is part of the same story.
func failedHook(h *hit) bool {
	h.through(`warning: Hook <word> <file> failed:`)
	switch f := &h.facts; {
	case h.through(`job <name> failed: BackoffLimitExceeded`, `job failed: BackoffLimitExceeded`):
		f.Cause, f.Group, f.Kind = BackoffLimit, "batch", "Job"
	case h.through(`job <name> failed: DeadlineExceeded`, `job failed: DeadlineExceeded`):
		f.Cause, f.Group, f.Kind = Deadline, "batch", "Job"
	case h.through(`already exists`):
		f.Cause = Exists
		h.beforeFound(`<resource.group> "<object>" `)
	case h.through(`resource not ready, name: <object>, kind: <kind>, status`, `resource <kind>/<namespace/name> not ready. status`):
		if f.Cause = Timeout; h.followedBy(`: Failed`) {
			f.Cause = BackoffLimit
		}
		lastOfWait(h)
	case h.followedBy(` timed out waiting for the condition`, ` context deadline exceeded`) || h.through(`* timed out waiting for the condition`, `* context deadline exceeded`):
		f.Cause = Timeout
	case h.through(`pod <name> failed`):
		f.Kind = "Pod"
	}
	return inRelease(h)
}

// helmWait accepts a timeout only straight after Helm's own words, since any Go program can say the same.
func helmWait(h *hit) bool {
	h.precededBy(`client rate limiter Wait returned an error: `)
	if h.precededBy(`UPGRADE FAILED: `, `INSTALLATION FAILED: `, `being set: `, `with chart <chart>: `, `Helm upgrade failed: `, `Helm install failed: `,
		`release <release> failed: `, `release "<release>" failed: `) {
		return inRelease(h)
	}
	// On a first install with upgrade --install, Helm says no more than "Error: ". kubectl's has a small e.
	opensLine := h.precededBy(`Error: `) && h.text[h.start] == 'E' && (h.start == 0 || isBreak(h.text[h.start-1]))
	return opensLine && !h.followedBy(` on `) && (h.later(`helm_release.`) || !h.later(`in resource "`)) && inRelease(h)
}

// lastOfWait takes in the timeout that Helm 4 prints below the objects that are not ready.
func lastOfWait(h *hit) bool {
	if h.rest().has("notready") {
		return true
	}
	h.through(`context deadline exceeded`)
	return true
}
