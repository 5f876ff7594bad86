package shapes

// The shapes of a part of the control plane that cannot do its work.
const (
	// Undecryptable is the API server failing to read what it stored.
	Undecryptable = "undecryptable"
	// OpenAPIBroken is a client failing to parse the server's schemas.
	OpenAPIBroken = "openapi-broken"
	// LoadBalancerFailed is a cloud controller or MetalLB failing to give a Service an address.
	LoadBalancerFailed = "load-balancer-failed"
	// ScheduleMissed is a CronJob that starts no Jobs.
	ScheduleMissed = "schedule-missed"
)

// The causes of LoadBalancerFailed.
const (
	noSubnets = "no-subnets"
	noAddress = "no-address"
)

var controlPlaneShapes = []Shape{
	{
		Name: Undecryptable, Words: "`no matching prefix found`, `identity transformer tried to read encrypted data`",
		patterns: []pattern{
			{template: `no matching prefix found`},
			{template: `identity transformer tried to read encrypted data`},
			{template: `no matching key was found for the provided`},
		},
		claim: "the API server could not decrypt a stored object",
		answers: []answer{{
			title: "The API server cannot decrypt an object in etcd",
			meaning: "The key or provider that wrote it is missing from this server's EncryptionConfiguration: it was rotated out too soon, the servers have different files, " +
				"or etcd was restored without it. One such object fails every list of its kind.",
			remedy: "Put the old key back on every API server, after the current one, and rewrite the objects before you remove it again. Deleting the object from etcd loses it for good.",
			actor:  provider,
		}},
		Examples: []Example{{`Internal error occurred: unable to transform key "/registry/secrets/shop/login": no matching prefix found`, ""}},
	},
	{
		Name: OpenAPIBroken, Words: "`SchemaError(…)`",
		patterns: []pattern{{template: `SchemaError(`}},
		claim:    "a client could not parse the server's OpenAPI document",
		answers: []answer{{
			title: "The client cannot parse the cluster's OpenAPI document",
			meaning: "The fault is not in your manifest. The client is much older than the server, or one CRD or aggregated API publishes a broken definition, " +
				"which the message names. That stops the validation of every object.",
			remedy: "Update kubectl or Helm, and then the add-on that the definition belongs to. Until then, --validate=false or --disable-openapi-validation gets past it.",
		}},
		Examples: []Example{{`error: SchemaError(io.example.v1.Till.spec): invalid object doesn't have additional properties`, ""}},
	},
	{
		Name: LoadBalancerFailed, Words: "`failed to ensure load balancer`, `couldn't auto-discover subnets`, `Failed to allocate IP for`",
		patterns: []pattern{
			{template: `could not find any suitable subnets`, cause: noSubnets},
			{template: `couldn't auto-discover subnets`, cause: noSubnets},
			{template: `Failed to allocate IP for "`, cause: noAddress},
			{template: `failed to ensure load balancer`, vague: true},
		},
		claim: "a load balancer could not be made[[ (<cause>)]]",
		answers: []answer{{
			cause: noSubnets, title: "AWS has no subnet for a load balancer",
			meaning: "The controller finds subnets by their tags, and needs two availability zones for an application load balancer.",
			remedy:  "Tag the public subnets kubernetes.io/role/elb=1 and the private ones kubernetes.io/role/internal-elb=1, or name them in the object's annotations.",
		}, {
			cause: noAddress, title: "MetalLB has no address for a Service",
			meaning: "It has no IPAddressPool, the pools are used up, or the address that the Service asks for is outside them or taken. Since 0.13 it does not read its ConfigMap.",
			remedy:  "Create or widen an IPAddressPool in MetalLB's namespace, or ask for an address that is free.",
		}, {
			title:   "The cloud refuses a Service's load balancer",
			meaning: "The rest of the message is the cloud's own: a quota, a permission of the cluster's identity, or an address or annotation that it does not accept.",
			remedy:  "Correct what it names. The controller tries again by itself; deleting the Service would give up its address.",
		}},
		Examples: []Example{{`failed to ensure load balancer: could not find any suitable subnets for creating the ELB`, "cause=no-subnets"}},
	},
	{
		Name: ScheduleMissed, Words: "`too many missed start time`",
		patterns: []pattern{{template: `too many missed start time`}},
		claim:    "a CronJob has missed more than 100 starts",
		answers: []answer{{
			title:   "A CronJob has missed more than 100 starts",
			meaning: "It was suspended, its last Job never ended under concurrencyPolicy Forbid, or the controller was down. Before 1.21 it then starts no more Jobs; later releases only warn.",
			remedy:  "Set spec.startingDeadlineSeconds, so that only recent starts count, and end a Job that hangs.",
		}},
		Examples: []Example{{`Cannot determine if job needs to be started: too many missed start time (> 100). Set or decrease .spec.startingDeadlineSeconds or check clock skew`, ""}},
	},
}
