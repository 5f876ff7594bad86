// Package listwatch holds the rule list-without-watch.
package listwatch

import (
	_ "embed"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/rbac"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/access/internal/fold"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/accounts"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/backend"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/extension"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/kinds"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/refusal"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/roles"
	"github.com/kubedossier/kubedossier/shared/rules/internal/fixes/grant"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

//go:embed doc.md
var doc string

// Rule is list-without-watch.
var Rule = &analysis.Rule{
	ID:       "list-without-watch",
	Doc:      doc,
	Needs:    []snapshot.Source{snapshot.SourceRBAC},
	Reads:    refusal.Sources,
	Explains: refusal.Shapes,
	Asks:     asks,
	Run:      run,
}

// asks checks one watch of each account, which is enough to show an authorizer that allows more than RBAC.
func asks(pass *analysis.Pass) (requests []snapshot.AccessRequest) {
	const maxAccounts = 200
	for _, account := range pass.Access().Subjects() {
		if accounts.Of(pass).Workload(account) == nil || len(requests) == maxAccounts {
			continue
		}
		if watches := unwatched(pass, account); len(watches) > 0 {
			requests = append(requests, rbac.RequestBy(account, watches[0]))
		}
	}
	return requests
}

func run(pass *analysis.Pass) {
	pass.Lacks(snapshot.SourceWorkloads)
	if !pass.Snapshot.Has(snapshot.SourceDiscovery) {
		pass.Lacks(snapshot.SourceDiscovery)
	}
	reported := map[snapshot.Subject]bool{}
	for _, group := range refusal.BySubject(refusal.All(pass), refusal.NoWatch) {
		account := group[0].Subject
		reported[account] = true
		pass.Report(confirm(pass, describe(pass, account, refusal.Actions(group)), group))
	}

	ofBackends := map[snapshot.Subject][]snapshot.Action{}
	for _, diagnosis := range backend.Diagnose(pass) {
		ofBackends[diagnosis.Account] = diagnosis.Refused()
	}
	var risks []result.Finding
	for _, account := range pass.Access().Subjects() {
		if accounts.Of(pass).Workload(account) == nil || reported[account] {
			continue
		}
		watches := slices.DeleteFunc(unwatched(pass, account), func(watch snapshot.Action) bool { return slices.Contains(ofBackends[account], watch) })
		if len(watches) > 0 {
			risks = append(risks, describe(pass, account, watches))
		}
	}
	fold.Report(pass, risks, result.Finding{
		Title: words.Count(len(risks), "account") + " can list resources that they cannot watch", Cause: harmless,
		Fix: result.Fix{Summary: `Nothing needs doing unless a log shows "Failed to watch". Give that line to "kubedossier why" for the grant.`},
	})
}

const harmless = "That is harmless for a program that only lists, and many charts mean it. One with an informer, as most controllers have, " +
	`logs "Failed to watch", lists everything again and again, and sees changes late.`

// unwatched returns the watches that an account lacks on the resources that its own roles spell out
// for list. The platform's roles are its own business.
func unwatched(pass *analysis.Pass, account snapshot.Subject) (watches []snapshot.Action) {
	for _, held := range pass.Access().Grants(account) {
		if held.Rule == nil || !slices.Contains(held.Rule.Verbs, "list") || slices.Contains(held.Rule.Verbs, "watch") ||
			len(held.Rule.ResourceNames) > 0 || roles.Of(pass).PlatformRole(held.Role) || roles.Of(pass).PlatformBinding(held.Binding) {
			continue
		}
		for _, group := range held.Rule.APIGroups {
			for _, name := range held.Rule.Resources {
				resource := pass.Discovery.Resource(schema.GroupResource{Group: group, Resource: name})
				watch := snapshot.Action{Verb: "watch", Group: group, Resource: name, Namespace: held.Binding.Namespace}
				if resource == nil || !slices.Contains(resource.Verbs, "watch") || !resource.Namespaced && watch.Namespace != "" {
					continue
				}
				everywhere := snapshot.Action{Verb: "watch", Group: group, Resource: name}
				if refusal.ListsOnly(pass.Access(), account, watch) && !slices.Contains(watches, watch) && !slices.Contains(watches, everywhere) {
					watches = append(watches, watch)
				}
			}
		}
	}
	return watches
}

func describe(pass *analysis.Pass, account snapshot.Subject, watches []snapshot.Action) result.Finding {
	var targets []string
	for _, watch := range watches {
		targets = append(targets, rbac.Target(watch))
	}
	slices.Sort(targets)
	subject := rbac.SubjectObject(account)
	finding := result.Finding{
		Severity: result.Info, When: result.Now, Confidence: result.Possible, Subject: subject, Actor: result.ActorUser,
		Title: fmt.Sprintf("%s can list %s and not watch them", subject.QualifiedName(), words.Some(slices.Compact(targets), 2)),
		Cause: harmless, Evidence: grant.Evidence(pass, account, watches),
		Fix: result.Fix{
			Summary:  "If its log shows that error, grant " + grant.Describe(watches) + "." + grant.Caution(grant.Roles(watches)...),
			Manifest: grant.Manifest([]snapshot.Subject{account}, watches),
		},
		Verify: grant.VerifyAll(pass, account, watches),
	}
	if workload := accounts.Of(pass).Workload(account); workload != nil {
		finding.Chain = []result.Link{{Subject: kinds.Workload(workload)}}
	}
	list := watches[0]
	list.Verb = "list"
	if held := pass.Access().Check(rbac.RequestBy(account, list)).Grant; held != nil && held.Role != nil {
		role := rbac.RoleObject(held.Role)
		finding.Actor = extension.Actor(held.Role.Ownership)
		finding.Chain = append(finding.Chain, rbac.Miss{Kind: rbac.MissVerb, Grant: *held}.Links()...)
		finding.Evidence = append(finding.Evidence, result.Evidence{Source: result.FromRBAC, Detail: held.String(), Object: &role})
	}
	return finding
}

// confirm turns a risk into the cause of the errors, as surely as they point at this account.
func confirm(pass *analysis.Pass, finding result.Finding, group []refusal.Refusal) result.Finding {
	for _, each := range group {
		pass.Explain(&finding, each.Symptom)
	}
	watches := refusal.Actions(group)
	finding.Severity = result.Error
	finding.Cause = "Its watch is refused, so it lists everything again and again, and sees changes late."
	finding.Fix.Summary = "Grant " + grant.Describe(watches) + " through a new role." + grant.Caution(grant.Roles(watches)...)
	if slices.ContainsFunc(group, func(each refusal.Refusal) bool { return each.Shape == snapshot.ShapeWatchDenied }) {
		finding.Cause += ` The error says "unknown" and "get", and names no user, but the missing verb is watch.`
	}
	if refusal.OnlySuspects(group) {
		finding.Severity, finding.Confidence = result.Warning, result.Possible
		finding.Cause += " Other accounts fit it as well."
		finding.Fix.Summary = "Check that the log is from this account's Pod. " + finding.Fix.Summary
	}
	return finding
}
