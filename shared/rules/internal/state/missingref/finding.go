package missingref

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/grouping"
	"github.com/kubedossier/kubedossier/internal/shell"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/check"
)

// effects says what comes of a missing object, by the kind that needs it.
var effects = map[string]string{
	"Ingress":                 "Its requests are not served as it says.",
	"HorizontalPodAutoscaler": "It scales nothing.",
	"PersistentVolumeClaim":   "The claim is not bound, so no Pod that mounts it can start.",
	"CronJob":                 "The Pods of its next run cannot start.",
}

// legacyToken matches the name that Kubernetes gave a ServiceAccount's token Secret before 1.24.
var legacyToken = regexp.MustCompile(`-token(-[a-z0-9]{5})?$`)

// describe returns the finding for the references to one missing object, the gravest first.
func describe(g *graph.Graph, group []broken) result.Finding {
	first := group[0]
	from := first.from.ID
	finding := result.Finding{
		Severity: first.severity, When: result.Now, Confidence: result.Confirmed, Subject: from,
	}
	var where string
	finding.Actor, where = cluster.Maintainer(g, from)
	for _, b := range group {
		finding.Related = append(finding.Related, b.from.ID)
	}
	finding.Related = grouping.Distinct(finding.Related)[1:]
	if first.missingPort == "" {
		finding.DependsOn = first.To // The rules about Helm may know why it is missing.
	}
	describeOne(g, first, &finding)
	// Where the fix changes the object that holds the reference, the others need it too.
	const maxVerified = 10
	for i, b := range group[1:] {
		if len(finding.Fix.Commands) == 0 {
			break
		}
		var other result.Finding
		if describeOne(g, b, &other); len(other.Fix.Commands) > 0 && other.Fix.Commands[0] != finding.Fix.Commands[0] {
			if finding.Fix.Commands = append(finding.Fix.Commands, other.Fix.Commands...); i < maxVerified {
				finding.Verify = "{ " + finding.Verify + "; } && { " + other.Verify + "; }"
			}
		}
	}
	finding.Fix.Summary += where
	if first.severity == result.Warning {
		finding.Confidence = result.Likely
	}
	return finding
}

// describeOne fills in what a finding says of one reference.
func describeOne(g *graph.Graph, b broken, finding *result.Finding) {
	finding.Chain = []result.Link{{Subject: b.from.ID}, {Subject: b.target, Broken: true, Note: "does not exist"}}
	finding.Verify = check.Either(cluster.Kubectl(g, b.target, "get"), check.OmitsName(fieldValues(g, b), b.target.Name))
	switch {
	case b.missingPort != "":
		describePort(g, b, finding)
	case strings.HasSuffix(b.target.Kind, "Class") && b.target.Namespace == "":
		describeClass(g, b, finding)
	default:
		describeObject(g, b, finding)
	}
}

// fieldValues returns a command that prints every value of the field that holds a reference.
func fieldValues(g *graph.Graph, b broken) string {
	keys := strings.Split(b.Field, ".")
	path := ".spec.." + keys[len(keys)-1]
	switch annotation, isAnnotation := strings.CutPrefix(b.Field, "metadata.annotations."); {
	case isAnnotation:
		path = ".metadata.annotations." + strings.ReplaceAll(annotation, ".", `\.`)
	case keys[len(keys)-1] == "name" && len(keys) > 2:
		// A list on the way to the field would need an index, and recursive descent needs none.
		path = ".spec.." + keys[len(keys)-2] + "..name"
	}
	return cluster.Kubectl(g, b.from.ID, "get", "-o", "jsonpath={"+path+"}")
}

func effect(b broken) string {
	switch {
	case b.from.Pods != nil && b.severity == result.Info && b.from.Pods.Ready > 0:
		return "Its running Pods are not affected, but no new one can start."
	case b.from.Pods != nil && b.from.ID.Kind != "CronJob":
		return "No new Pod can start without it."
	}
	return cmp.Or(effects[b.from.ID.Kind], "Its controller cannot act on it.")
}

func describeObject(g *graph.Graph, b broken, finding *result.Finding) {
	from, target := b.from.ID, b.target
	finding.Title = fmt.Sprintf("%s needs %s, which does not exist", from, target)
	finding.Cause = fmt.Sprintf("It names %s in %s. %s", target.Name, b.Field, effect(b))
	finding.Evidence = []result.Evidence{cluster.Seen(from, "%s is %s, and there is no %s", b.Field, target.Name, target)}
	finding.Fix.Summary = fmt.Sprintf("Create %s, or point %s at one that exists.", target, b.Field)
	// Whoever installs a chart supplies what it names and does not bring.
	if finding.Actor == result.ActorChart && (target.Kind == "Secret" || target.Kind == "ConfigMap" || target.Kind == "PersistentVolumeClaim") {
		finding.Actor = result.ActorUser
	}
	near, isNear := g.NearMiss(target)
	switch namesake, isNamesake := otherKind(g, b); {
	case isNamesake:
		if namesake.Kind == target.Kind {
			group := cmp.Or(target.Group, "core")
			finding.Title = fmt.Sprintf("%s looks for %s in the wrong API group, %s", from, target, group)
			finding.Evidence = []result.Evidence{cluster.Seen(from, "it names the group %s, and %s is in %s", group, namesake, namesake.Group)}
			finding.Fix.Summary = fmt.Sprintf("Correct the reference's apiVersion to one of the group %s.", namesake.Group)
		} else {
			finding.Cause += fmt.Sprintf(" There is %s, so the reference has the wrong kind or API group.", namesake)
			finding.Fix.Summary = fmt.Sprintf("Point it at %s.", namesake)
		}
		if path := strings.TrimSuffix(b.Field, ".name"); path == "spec.scaleTargetRef" && namesake.Group == "apps" {
			patch := fmt.Sprintf(`{"spec":{"scaleTargetRef":{"apiVersion":"apps/v1","kind":%q}}}`, namesake.Kind)
			finding.Fix.Commands = []string{cluster.Kubectl(g, from, "patch", "--type=merge", "-p", patch)}
			finding.Verify = check.Prints(cluster.Kubectl(g, from, "get", "-o", "jsonpath={.spec.scaleTargetRef.apiVersion} {.spec.scaleTargetRef.kind}"), "apps/v1 "+namesake.Kind)
		}
	case isNear && near.Namespace == target.Namespace:
		finding.Cause += fmt.Sprintf(" %s exists, and may be what was meant.", near)
		finding.Fix.Summary = fmt.Sprintf("Correct the name in %s to %s, or create %s.", b.Field, near.Name, target)
	case isNear:
		finding.Cause += fmt.Sprintf(" There is one of that name in namespace %s, but a reference cannot reach into another namespace.", near.Namespace)
		finding.Fix.Summary = fmt.Sprintf("Create %s in namespace %s too.", target.Name, target.Namespace)
	case target.Kind == "Secret" && legacyToken.MatchString(target.Name):
		finding.Cause += " If it is to hold a ServiceAccount's token: Kubernetes has made no such Secrets since 1.24."
		finding.Fix.Summary += " For a token, use a projected volume, or create a Secret of type kubernetes.io/service-account-token."
	case target.Kind == "ServiceAccount":
		finding.Fix.Summary += " A new account has only the roles that bindings give to its name."
		finding.Fix.Commands = []string{shell.Kubectl(target.Namespace, "create", "serviceaccount", target.Name)}
	case !g.Serves(target):
		finding.Cause += fmt.Sprintf(" The cluster does not serve %s at all, so what defines it is not installed.", g.ResourceName(target))
	}
}

// otherKind returns the object of another kind that a typed reference probably means.
func otherKind(g *graph.Graph, b broken) (graph.ID, bool) {
	for _, id := range g.Named(b.target.Name) {
		object := g.Object(id)
		scalable := strings.HasSuffix(b.Field, "argetRef.name") && object != nil && object.Pods != nil && id.Kind != "Pod"
		sibling := id.Group == b.target.Group && id.Kind != b.target.Kind && g.Resembles("scope", id.Kind, b.target.Kind, func() bool {
			return strings.TrimPrefix(id.Kind, "Cluster") == strings.TrimPrefix(b.target.Kind, "Cluster")
		})
		if (scalable || sibling) && (id.Namespace == b.from.Namespace || id.Namespace == "") {
			return id, true
		}
	}
	return graph.ID{}, false
}

func describePort(g *graph.Graph, b broken, finding *result.Finding) {
	has := graph.SpellPorts(g.Object(b.target).Ports)
	finding.Title = fmt.Sprintf("%s sends to port %s, which %s does not have", b.from.ID, b.missingPort, b.target)
	finding.Cause = "A backend names a port of the Service, not the targetPort on which its Pods listen. " + effect(b)
	finding.Evidence = []result.Evidence{cluster.Seen(b.target, "the ports of %s are %s", b.target, has)}
	finding.Chain[1].Note = "has no port " + b.missingPort
	finding.Fix.Summary = fmt.Sprintf("Name one of the Service's ports (%s) in %s, or add port %s to the Service.", has, b.from.ID, b.missingPort)
	finding.Verify = check.Either(
		cluster.Kubectl(g, b.target, "get", "-o", "jsonpath={.spec.ports[*].port} {.spec.ports[*].name}")+" | "+shell.Command("grep", "-Fw", "-e", b.missingPort),
		check.Omits(cluster.Kubectl(g, b.from.ID, "get", "-o", "jsonpath={.spec..port}"), b.missingPort))
}
