package shapes

// The shapes of a Pod that has no node or no volume.
const (
	// Unschedulable is one of the scheduler's reasons, with Items for the resources or the keys of the taints.
	Unschedulable = "unschedulable"
	VolumeFailed  = "volume-failed"
)

// The causes of Unschedulable and VolumeFailed.
const (
	Insufficient   = "insufficient"
	Taint          = "taint"
	NodeAffinity   = "node-affinity"
	PodAffinity    = "pod-affinity"
	TopologySpread = "topology-spread"
	HostPort       = "host-port"
	UnboundClaim   = "unbound-claim"
	VolumeZone     = "volume-zone"
	Cordoned       = "cordoned"
	NoNodes        = "no-nodes"

	NoProvisioner  = "no-provisioner"
	MultiAttach    = "multi-attach"
	NoDriver       = "no-driver"
	volumeTaken    = "volume-taken"
	volumeMismatch = "volume-mismatch"
)

var schedulingShapes = []Shape{
	{
		Name: Unschedulable, Words: "`0/3 nodes are available: …`, `unbound immediate PersistentVolumeClaims`",
		patterns: []pattern{
			{template: `nodes are available:`, refine: schedulerReasons},
			{template: `no nodes available to schedule pods`, cause: NoNodes},
			{template: `pod has unbound immediate PersistentVolumeClaims`, cause: UnboundClaim},
		},
		claim: "no node can take a Pod[[ (<cause>)]][[: <items>]]",
		answers: []answer{{
			cause: Insufficient, title: "No node has enough <items|room> left for a Pod",
			meaning: "The scheduler adds up requests, not use. An extended resource such as a GPU exists only where its device plugin runs.",
			remedy:  "Lower the Pod's requests, free some on a node, or add a node that is large enough.",
		}, {
			cause: Taint, title: "Nodes have a taint that a Pod does not tolerate[[: <items>]]",
			meaning: "A taint keeps Pods off nodes that are reserved or unwell. It matters only if no other node fits.",
			remedy:  "Add a toleration if the Pod belongs there, or add a node without the taint. For a taint under node.kubernetes.io, repair the node.",
		}, {
			cause: NodeAffinity, title: "Nodes lack the labels that a Pod selects",
			meaning: "Its nodeSelector or required node affinity rules them out.",
			remedy:  "Compare it with kubectl get nodes --show-labels, and correct the selector or label the right nodes.",
		}, {
			cause: PodAffinity + " " + TopologySpread, title: "A Pod's affinity or spread rules leave it no node",
			meaning: "Required anti-affinity needs a node or zone for each replica, and one more during a rolling update.",
			remedy:  "Add nodes, lower the replicas, make the rule preferred, or roll out with maxSurge: 0.",
		}, {
			cause: HostPort, title: "A Pod's host port is taken on the nodes",
			meaning: "Only one Pod on a node can have a host port. Another copy of the program, or the Pod's own predecessor, holds it.",
			remedy:  "Use another port, remove the second copy, or roll out with maxSurge: 0.",
		}, {
			cause: UnboundClaim, title: "A Pod waits for a claim that has no volume",
			meaning: "The claim's StorageClass is missing or has no running provisioner, there is no default class, or no existing volume fits.",
			remedy:  "Describe the Pending claim, whose events say which, and set a class that this cluster provisions.",
		}, {
			cause: VolumeZone, title: "A Pod's volume is where no node can take it",
			meaning: "The volume is tied to a zone or a node that has no room, or the nodes there have all the volumes that they can attach.",
			remedy:  "Add a node in the volume's zone. For new claims, use a class with volumeBindingMode WaitForFirstConsumer. Deleting the claim loses its data.",
		}, {
			cause: Cordoned + " " + NoNodes, title: "No node is open for scheduling",
			meaning: "The nodes are cordoned, or none has registered.", remedy: "Uncordon a node whose maintenance is over, or add one.",
		}, {
			title:   "The scheduler finds no node for a Pod",
			meaning: "The message counts the nodes that each reason rules out.", remedy: "Remove the reason for the nodes on which the Pod should run.",
		}},
		Examples: []Example{{
			`0/3 nodes are available: 1 node(s) had untolerated taint {pool: gpu}, 2 Insufficient cpu, 2 Insufficient memory. preemption: 0/3 nodes are available: 3 No preemption victims found for incoming pod.`,
			"cause=insufficient items=cpu,memory\ncause=taint items=pool",
		}},
	},
	{
		Name: VolumeFailed, Words: "`waiting for a volume to be created`, `failed to provision volume`, `Multi-Attach error`, `Unable to attach or mount volumes`",
		patterns: []pattern{
			{template: `waiting for a volume to be created`, cause: NoProvisioner, refine: further(`provisioner "<item>"`)},
			{template: `Multi-Attach error for volume`, cause: MultiAttach},
			{template: `driver name <item> not found in the list of registered CSI drivers`, cause: NoDriver},
			{template: `failed to provision volume with StorageClass "<other>"`, otherKind: "StorageClass"},
			{template: `already bound to a different claim`, cause: volumeTaken, otherKind: "PersistentVolume", refine: required(`volume "<other>" `)},
			{template: `Cannot bind to requested volume "<other>"`, cause: volumeMismatch, otherKind: "PersistentVolume"},
			{template: `Unable to attach or mount volumes`},
			{template: `AttachVolume.Attach failed for volume`},
			{template: `MountVolume.MountDevice failed for volume`, refine: hasNoNamedCause},
			{template: `MountVolume.SetUp failed for volume`, refine: hasNoNamedCause},
		},
		claim: "a volume could not be provisioned, attached or mounted[[ (<cause>)]]",
		answers: []answer{{
			cause: NoProvisioner, title: "A claim waits for the provisioner[[ <items>]]",
			meaning: "This is normal for a few seconds. If it lasts, the CSI driver that the StorageClass names is not installed or not running.",
			remedy:  "Install or repair that driver, and read its controller's log. On EKS, EBS needs its add-on and an IAM role.",
		}, {
			cause: MultiAttach, title: "A ReadWriteOnce volume is still attached to another node",
			meaning: "A rolling update starts the new Pod before the old one lets go of the volume, or the old node is down.",
			remedy:  "Give the Deployment the strategy Recreate and one replica, or use a StatefulSet. Force a detach only when the old node is surely off.",
		}, {
			cause: NoDriver, title: "The CSI driver <items> does not run on the Pod's node",
			meaning: "Its DaemonSet is missing, does not tolerate that node, or uses another kubelet directory.", remedy: "Get the driver's node Pod running there.",
		}, {
			cause: volumeTaken, title: "<other|A volume> is reserved for another claim",
			meaning: "Its claimRef names a claim by uid. After that claim is deleted the volume is Released, and even a new claim of the same name cannot have it.",
			remedy: "If it is Released, its reclaim policy is Retain and its data is meant for this claim, remove uid and resourceVersion from its spec.claimRef, " +
				"and put this claim's name there. If it is Bound, use another volume.",
		}, {
			cause: volumeMismatch, title: "A claim does not fit <other|the volume that it names>",
			meaning: "Their storageClassName, access modes and volumeMode must agree, and the volume must be large enough. A claim that names no class gets the default one.",
			remedy:  `Create the Pending claim again with the volume's own values, and with storageClassName: "" if the volume has no class.`,
		}, {
			title:   "A volume cannot be provisioned, attached or mounted[[, with <other>]]",
			meaning: "The storage driver or the kubelet failed, and the API shows no more than their message.",
			remedy:  "Read the events of the Pod and its claim, and the log of the CSI driver. Deleting a bound claim loses its data.",
		}},
		Examples: []Example{
			{`Waiting for a volume to be created either by the external provisioner 'ebs.csi.aws.com' or manually by the system administrator.`, "cause=no-provisioner items=ebs.csi.aws.com"},
			{`volume "archive" already bound to a different claim.`, "cause=volume-taken otherKind=PersistentVolume otherName=archive"},
			{`Cannot bind to requested volume "archive": storageClassName does not match`, "cause=volume-mismatch otherKind=PersistentVolume otherName=archive"},
		},
	},
}

// hasNoNamedCause leaves a failed mount to the pattern for its missing Secret, key or driver.
func hasNoNamedCause(h *hit) bool {
	rest := h.rest()
	return !rest.has("notfound") && !rest.has("non-existent")
}

var schedulerClues = []clue{
	means(UnboundClaim, "unbound immediate", "didn't find available persistent volumes"),
	means(Insufficient, "Insufficient", "Too many pods"),
	means(VolumeZone, "volume node affinity conflict", "PersistentVolume's node affinity", "no available volume zone", "exceed max volume count"),
	means(HostPort, "didn't have free ports"),
	means(PodAffinity, "anti-affinity", "pod affinity"),
	means(TopologySpread, "topology spread constraints"),
	means(NodeAffinity, "Pod's node affinity", "match node selector"),
	means(Taint, "taint"),
	means(Cordoned, "were unschedulable"),
}

// schedulerReasons gives one error for each reason, and skips what the scheduler adds about preemption.
func schedulerReasons(h *hit) bool {
	if h.precededBy(`preemption: <number>/<number> `) {
		return false
	}
	rest := h.rest().upTo("preemption:", "nodesareavailable")
	var reasons []Facts
	for _, cause := range List(rest.every(schedulerClues)) {
		reason := *h
		reason.facts.Cause = cause
		for more := true; more; {
			more = cause == Insufficient && reason.through(`Insufficient <item>,`, `Insufficient <item>. preemption`, `Insufficient <item>`) || cause == Taint && reason.through(`taint {<item>:`)
		}
		reasons = append(reasons, reason.facts)
	}
	if len(reasons) > 0 {
		h.facts, h.others = reasons[0], reasons[1:]
	}
	h.followedBy(` pod has unbound`, ` <number> pod has unbound`)
	return len(reasons) > 0 || !rest.has("notfound") && !rest.has("isbeingdeleted")
}
