package meaning

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/managers"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/named"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// waiting lists the shapes that only say that their subject is not well. A finding about what keeps
// it so is their cause.
var waiting = []snapshot.Shape{
	shapes.WaitTimeout, shapes.RolloutStalled, shapes.HelmTimeout, shapes.HelmHookFailed, shapes.JobFailed, shapes.Terminating, shapes.ServiceUnresolved,
}

// addContext adds what the snapshot shows of the objects that an error names.
func addContext(pass *analysis.Pass, finding *result.Finding, facts snapshot.Facts, match named.Match) {
	g := cluster.Graph.Of(pass)
	if match.Presence == graph.Present {
		addState(pass, finding, match.ID)
	}
	if len(match.Rivals) > 0 {
		finding.Related = match.Rivals
		finding.Evidence = append(finding.Evidence, result.Evidence{
			Source: result.FromObject, Detail: "the error names no namespace, and could mean " + listed(match.Rivals),
		})
	}
	if other := named.Other(pass, facts); other.Presence == graph.Present && other.ID != finding.Subject {
		finding.Related = append(finding.Related, other.ID)
	}
	if slices.Contains(waiting, facts.Shape) {
		finding.DependsOn = []result.Subject{finding.Subject}
	}
	if cluster.LooksBlocked(facts) {
		addEgressPolicy(g, finding)
	}
	switch facts.Shape {
	case shapes.NotFound, shapes.ServiceUnresolved:
		addNearMiss(g, finding, match)
	case shapes.MissingReference:
		addNearMiss(g, finding, named.Other(pass, facts))
	case shapes.AlreadyExists:
		addWriter(g, finding, match)
	case snapshot.ShapeAdmissionWebhook:
		addWebhook(pass, finding, facts.Name)
	case shapes.WebhookDenied:
		addWebhook(pass, finding, facts.OtherName)
	case shapes.Unauthorized:
		addAWSAuth(g, finding, facts)
	case shapes.Mention:
		mention(pass, finding)
	}
}

func addState(pass *analysis.Pass, finding *result.Finding, id graph.ID) {
	finding.Evidence = append(finding.Evidence, cluster.Seen(id, "%s", state(cluster.Graph.Of(pass), id)))
	if release, managed := named.ReleaseOf(pass, id); managed {
		finding.Evidence = append(finding.Evidence, release.History())
	}
}

// state says in a clause how an object that exists is doing.
func state(g *graph.Graph, id graph.ID) string {
	object := g.Object(id)
	switch trouble := g.Trouble(id); {
	case trouble != nil:
		return trouble.String()
	case object != nil && !object.Deleted.IsZero():
		return fmt.Sprintf("%s has been terminating for %s", id, cluster.Lasting(g.Age(object.Deleted)))
	case object != nil && object.Pods != nil:
		return fmt.Sprintf("%s has %d of %d Pods ready", id, object.Pods.Ready, object.Pods.Wanted)
	}
	return id.String() + " exists"
}

func addNearMiss(g *graph.Graph, finding *result.Finding, match named.Match) {
	switch meant, found := g.NearMiss(match.ID); {
	case match.Presence == graph.Present && !match.Exact:
		finding.Cause += fmt.Sprintf(" There is a %s, so the request may have gone to another namespace.", match.ID)
	case match.Presence != graph.Absent:
	case found:
		finding.Cause += fmt.Sprintf(" There is a %s, which may be the one that was meant.", meant)
		fallthrough
	default:
		finding.Evidence = append(finding.Evidence, result.Evidence{Source: result.FromObject, Detail: "the cluster has no " + match.ID.String()})
	}
}

// addWriter says who made an object, as far as its first field manager tells.
func addWriter(g *graph.Graph, finding *result.Finding, match named.Match) {
	provenance := g.Provenance(match.ID)
	if _, release := g.Release(match.ID); release != "" {
		finding.Cause += " It belongs to the Helm release " + release + "."
	} else if provenance != nil && len(provenance.Managers) > 0 {
		writer := provenance.Managers[0].Name
		if described := managers.Describe(writer); described != "" && !strings.EqualFold(described, writer) {
			writer += ", which is " + described
		}
		finding.Cause += " It was written by " + writer + "."
	}
}

// addWebhook names the configuration of a webhook. That there is none does not make the error past:
// a failed install that is rolled back takes its webhook with it, and a provider may hide its own.
func addWebhook(pass *analysis.Pass, finding *result.Finding, name string) {
	for _, configuration := range pass.Snapshot.Webhooks {
		if slices.ContainsFunc(configuration.Webhooks, func(webhook snapshot.Webhook) bool { return webhook.Name == name }) {
			id := graph.ID{Group: "admissionregistration.k8s.io", Kind: configuration.Kind, Name: configuration.Name}
			finding.Related = append(finding.Related, id)
			finding.Evidence = append(finding.Evidence, cluster.Seen(id, "the webhook %s is in %s", name, id))
			return
		}
	}
	if pass.Snapshot.HasAll(snapshot.SourceWebhooks) {
		finding.Cause += " The snapshot has no webhook of that name: it has been removed since, or the error is from another cluster."
	}
}

// addEgressPolicy looks for the Pod that a timeout comes from, which the error does not name: one whose egress
// is limited, and best one that is not well.
func addEgressPolicy(g *graph.Graph, finding *result.Finding) {
	var limited *graph.Object
	for _, object := range g.Objects() {
		if g.IsWorkload(object) && (limited == nil || g.Trouble(limited.ID) == nil && g.Trouble(object.ID) != nil) && len(cluster.EgressPolicies(g, object)) > 0 {
			limited = object
		}
	}
	if limited == nil {
		return
	}
	policies := cluster.EgressPolicies(g, limited)
	finding.Related = append(append(finding.Related, limited.ID), policies...)
	finding.Cause += fmt.Sprintf(" One lead: the egress of %s is limited by %s.", limited.ID, cluster.Listed(policies))
	finding.Evidence = append(finding.Evidence, cluster.Seen(limited.ID, "%s", state(g, limited.ID)))
	finding.Fix.Summary += " If the error is from Pods with such a policy: " + cluster.AllowEgress
}

// addAWSAuth narrows a 401 on a cluster that maps IAM identities. The ConfigMap's data are never read.
func addAWSAuth(g *graph.Graph, finding *result.Finding, facts snapshot.Facts) {
	mapping := graph.ID{Kind: "ConfigMap", Namespace: "kube-system", Name: "aws-auth"}
	if facts.Cause != "" || g.Exists(mapping) != graph.Present {
		return
	}
	finding.Subject, finding.Title = mapping, "The server does not know the caller (401): its IAM identity is probably not matched in kube-system/aws-auth"
	finding.Cause = "Authentication failed, so RBAC was never asked and no role can help. This cluster maps IAM identities to users in that ConfigMap. " +
		"An assumed role is presented without its path, so an entry such as role/team/runner never matches. An expired session gives the same error."
	finding.Fix.Summary = "Run aws sts get-caller-identity where the error occurs, and find that role under mapRoles in kube-system/aws-auth. " +
		"Write its ARN without the path (arn:aws:iam::ACCOUNT:role/NAME), or add it if it is missing. Save the ConfigMap first: a mistake in it locks out the nodes."
	finding.Evidence = append(finding.Evidence, cluster.Seen(mapping, "%s exists; its entries were not read", mapping))
}

// mention makes the finding for an object that some other text names.
func mention(pass *analysis.Pass, finding *result.Finding) {
	g, id := cluster.Graph.Of(pass), finding.Subject
	finding.Confidence, finding.Severity = result.Possible, result.Info
	if release, found := named.Release(pass, snapshot.Facts{Namespace: id.Namespace, Release: id.Name}); found && release.Subject() == id {
		finding.Cause += fmt.Sprintf(" Its newest revision is %s.", release.Newest().Status)
		finding.Evidence = append(finding.Evidence, release.History())
		return
	}
	finding.Cause += " " + cluster.Sentence(state(g, id))
	finding.Fix.Summary = fmt.Sprintf("Look at it with %s. If it runs Pods, give their logs to kubedossier why.", cluster.Kubectl(g, id, "describe"))
	if trouble := g.Trouble(id); trouble != nil && trouble.Stage != graph.Unseen {
		finding.Severity, finding.Chain = result.Warning, trouble.Chain
	}
}
