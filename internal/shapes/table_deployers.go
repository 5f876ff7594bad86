package shapes

// DeployerRefused is Argo CD or the Operator Lifecycle Manager declining to install, by a rule of its own.
const DeployerRefused = "deployer-refused"

// The causes of DeployerRefused.
const (
	outsideProject   = "outside-project"
	unmanaged        = "unmanaged"
	noOperatorGroup  = "no-operator-group"
	twoOperatorGroup = "two-operator-groups"
	installMode      = "install-mode"
	unresolvable     = "unresolvable"
)

var deployerShapes = []Shape{{
	Name: DeployerRefused, Words: "Argo CD's `is not permitted in project` and `is not managed`; OLM's `constraints not satisfiable` and `no operator group found`",
	patterns: []pattern{
		{template: `is not permitted in project`, cause: outsideProject},
		{template: `do not match any of the allowed destinations in project`, cause: outsideProject},
		{template: `Namespace "<namespace>" for <word> "<text>" is not managed`, cause: unmanaged},
		{template: `can not be managed when in namespaced mode`, cause: unmanaged},
		{template: `csv in namespace with no operatorgroups`, cause: noOperatorGroup},
		{template: `no operator group found that is managing this namespace`, cause: noOperatorGroup},
		{template: `csv created in namespace with multiple operatorgroups`, cause: twoOperatorGroup},
		{template: `more than one operator group(s) are managing this namespace`, cause: twoOperatorGroup},
		{template: `InstallModeType not supported`, cause: installMode},
		{template: `constraints not satisfiable`, cause: unresolvable},
	},
	claim: "a deployer declines to install (<cause>)",
	answers: []answer{{
		cause: outsideProject, title: "An Argo CD project does not allow an application's source, destination or kind",
		meaning: "The AppProject lists what its applications may use. Nothing reached the cluster, so no Kubernetes role helps.",
		remedy:  "Have the project's owner add what the message names to its sourceRepos, destinations or clusterResourceWhitelist, or move the application to a project that allows it.",
	}, {
		cause: unmanaged, title: "Argo CD does not manage the namespace <namespace> || Argo CD manages only some namespaces, and no cluster-wide objects",
		meaning: "Its entry for this cluster lists the namespaces that it may use. The Argo CD operator and OpenShift GitOps make that list from a label.",
		remedy: "Label the namespace argocd.argoproj.io/managed-by with Argo CD's own namespace, or add it to the namespaces in the cluster's Secret. " +
			"Cluster-wide objects need clusterResources there, or an instance for the whole cluster.",
	}, {
		cause: noOperatorGroup, title: "An operator's namespace has no OperatorGroup",
		meaning: "OLM installs an operator only where exactly one says which namespaces it is to watch.", remedy: "Create one in the namespace of the Subscription.",
	}, {
		cause: twoOperatorGroup, title: "An operator's namespace has more than one OperatorGroup",
		meaning: "OLM needs exactly one. openshift-operators has one from the start.", remedy: "Keep the one that the installed operators use, and remove the other.",
	}, {
		cause: installMode, title: "An operator cannot watch the namespaces that its OperatorGroup selects",
		meaning: "Its ClusterServiceVersion lists the install modes that it supports.",
		remedy:  "Install it in a namespace whose OperatorGroup fits. Changing targetNamespaces affects every operator in that namespace.",
	}, {
		title: "OLM finds no version of an operator that it can install",
		meaning: "The package, the channel or a dependency is not in the catalog, or a ClusterServiceVersion is left that no Subscription refers to. " +
			"OLM resolves a namespace as a whole, so one such Subscription stops all the others there.",
		remedy: "Compare the Subscription that the message names with kubectl get packagemanifests, and check that its CatalogSource is ready. " +
			"Deleting a leftover ClusterServiceVersion stops its operator, and keeps the CRDs.",
	}},
	Examples: []Example{
		{`ComparisonError: Namespace "shop" for Deployment "web" is not managed`, "namespace=shop cause=unmanaged"},
		{`resource rbac.authorization.k8s.io:ClusterRole is not permitted in project shop`, "cause=outside-project"},
		{`constraints not satisfiable: no operators found in package till in the catalog referenced by subscription till`, "cause=unresolvable"},
	},
}}
