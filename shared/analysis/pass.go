package analysis

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/kubedossier/kubedossier/shared/discovery"
	"github.com/kubedossier/kubedossier/shared/lifecycle"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/words"
)

// Pass is all that one rule sees of one analysis.
type Pass struct {
	Snapshot  *snapshot.Snapshot
	Discovery *discovery.Index
	// Current is the cluster's release, and zero when it is unknown or there is no cluster.
	Current lifecycle.Release
	// Target is never before Current, and zero only when Current is too.
	Target lifecycle.Release

	facts         map[any]any
	rule          *Rule
	findings      []result.Finding
	lacked        []string
	gaps          []snapshot.Coverage
	notApplicable string
	// earlier holds the findings of the rules that have run.
	earlier []result.Finding
	// outdated means that the snapshot is older than a source that the rule lacked.
	outdated bool
}

// Report records a finding, and fills in its rule and fingerprint. The fingerprint comes from the
// cause when one is given, and otherwise from the subject. A cause is made of names that outlive a
// new export: no count, time, line number or wording.
func (p *Pass) Report(finding result.Finding, cause ...string) {
	if len(cause) == 0 {
		subject := finding.Subject
		cause = []string{subject.Group, subject.Kind, subject.Namespace, subject.Name}
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%+q %+q", p.rule.ID, cause))
	// A finding that this rule has reported before, in a saved result, keeps its fingerprint.
	if finding.Rule != p.rule.ID || finding.Fingerprint == "" {
		finding.Rule, finding.Fingerprint = p.rule.ID, hex.EncodeToString(digest[:8])
	}
	if finding.Evidence == nil {
		finding.Evidence = []result.Evidence{}
	}
	if finding.Fix.Commands == nil {
		finding.Fix.Commands = []string{}
	}
	p.findings = append(p.findings, finding)
}

// NotChecked records something that the rule could not judge, as a phrase without a full stop.
// The rule may go on and report findings, but it cannot pass.
func (p *Pass) NotChecked(reason string) {
	if !slices.Contains(p.lacked, reason) {
		p.lacked = append(p.lacked, reason)
	}
}

// Unjudged is NotChecked for something that the user asked about by name. It is a gap too, so the
// result is no all-clear.
func (p *Pass) Unjudged(source snapshot.Source, reason string) {
	p.NotChecked(reason)
	p.gaps = append(p.gaps, snapshot.Coverage{Source: source, Status: snapshot.Failed, Reason: reason})
}

// NotApplicable records that there was nothing for the rule to judge. A finding or a lack outranks it.
func (p *Pass) NotApplicable(reason string) { p.notApplicable = reason }

// lacks remembers why each source is lacking, since a rule may ask once for every object.
var lacks = NewFact(func(*Pass) map[snapshot.Source]string { return map[snapshot.Source]string{} })

// Lacks reports whether a source is missing or incomplete, and if so records that as NotChecked does.
func (p *Pass) Lacks(source snapshot.Source) bool {
	reasons := lacks.Of(p)
	reason, known := reasons[source]
	if !known {
		reason = lack(p.Snapshot, source)
		reasons[source] = reason
	}
	if reason != "" {
		p.NotChecked(reason)
		p.outdated = p.outdated || p.Snapshot.Predates(source)
	}
	return reason != ""
}

// Symptoms returns the errors of the shapes that the rule explains, from the user's logs and the
// cluster's events. With arguments, it returns only those shapes.
func (p *Pass) Symptoms(shapes ...snapshot.Shape) []snapshot.Symptom {
	return slices.DeleteFunc(symptoms(p.Snapshot), func(symptom snapshot.Symptom) bool {
		return !slices.Contains(p.rule.Explains, symptom.Shape) || len(shapes) > 0 && !slices.Contains(shapes, symptom.Shape)
	})
}

// Explain records that a finding accounts for an error, which confirms the finding.
func (p *Pass) Explain(finding *result.Finding, symptom snapshot.Symptom) {
	const maxAsEvidence = 5
	finding.Confidence = result.Confirmed
	if slices.Contains(finding.Explains, symptom) {
		return
	}
	finding.Explains = append(finding.Explains, symptom)
	if len(finding.Explains) <= maxAsEvidence {
		finding.Evidence = append(finding.Evidence, result.Evidence{
			Source: result.FromError,
			Detail: fmt.Sprintf("%s (%s in %s)", symptom.Facts, words.Times(symptom.Count), symptom.Origin),
		})
	}
}

func symptoms(s *snapshot.Snapshot) []snapshot.Symptom {
	return slices.Concat(s.Inputs.Symptoms, s.Events)
}
