package redact

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/lifecycle"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

const withheldReason = "the reason was left out when the snapshot was anonymized"

var (
	datePattern = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
	// partialGlob is a * that stands for part of a piece, which no pseudonym keeps.
	partialGlob = regexp.MustCompile(`[^` + separators + `]\*|\*[^` + separators + `]`)
)

// carryAccepted rewrites the ignore entries and the baseline so that they mark the same findings. A
// fingerprint cannot stay: it is a hash of real names, against which a guess can be tested.
func (m *Mapping) carryAccepted(s, hidden *snapshot.Snapshot, rules []*analysis.Rule) error {
	hidden.Inputs.Ignore, hidden.Inputs.Baseline, hidden.Inputs.NotCompared = nil, nil, nil
	if len(s.Inputs.Ignore)+len(s.Inputs.Baseline) == 0 {
		return nil
	}
	twins, matched, err := m.twinFindings(*s, hidden, rules)
	if err != nil {
		return err
	}
	hidden.Inputs.Baseline, hidden.Inputs.NotCompared = twinsOf(s.Inputs.Baseline, twins), twinsOf(s.Inputs.NotCompared, twins)

	for i, entry := range s.Inputs.Ignore {
		own := snapshot.IgnoreEntry{Rule: entry.Rule, Reason: withheldReason, Expires: datePattern.FindString(entry.Expires)}
		if !slices.ContainsFunc(rules, func(rule *analysis.Rule) bool { return rule.ID == entry.Rule }) {
			own.Rule = name(m, entry.Rule)
		}
		// A finding about an error alone is named after its shape, which gets no pseudonym.
		if found := matched[strconv.Itoa(i)]; len(found) > 0 && (partialGlob.MatchString(entry.Name) || shapes.Lookup(entry.Name) != nil) {
			for _, own.Fingerprint = range slices.Compact(slices.Sorted(slices.Values(found))) {
				hidden.Inputs.Ignore = append(hidden.Inputs.Ignore, own)
			}
			continue
		}
		own.Name, own.Fingerprint = name(m, entry.Name), twins[entry.Fingerprint]
		if entry.Fingerprint != "" && own.Fingerprint == "" {
			own.Fingerprint = hex.EncodeToString(m.digest("fingerprint", entry.Fingerprint)[:8])
		}
		hidden.Inputs.Ignore = append(hidden.Inputs.Ignore, own)
	}
	return nil
}

func twinsOf(fingerprints []string, twins map[string]string) (hidden []string) {
	for _, fingerprint := range fingerprints {
		if twin, ok := twins[fingerprint]; ok {
			hidden = append(hidden, twin)
		}
	}
	slices.Sort(hidden)
	return hidden
}

// twinFindings returns the anonymized fingerprint for each real one, and the anonymized
// fingerprints that each ignore entry matches, by the entry's index. It looks at the snapshot's own
// target and at the last one that the lifecycle data know.
func (m *Mapping) twinFindings(s snapshot.Snapshot, hidden *snapshot.Snapshot, rules []*analysis.Rule) (map[string]string, map[string][]string, error) {
	s.Inputs.Ignore, s.Inputs.Focus = slices.Clone(s.Inputs.Ignore), ""
	unfocused := *hidden
	unfocused.Inputs.Focus = ""
	for i := range s.Inputs.Ignore {
		s.Inputs.Ignore[i].Reason, s.Inputs.Ignore[i].Expires = strconv.Itoa(i), ""
	}
	// Which findings are joined depends on which are ignored. With all ignored, none is, on either side.
	for _, rule := range rules {
		rest := snapshot.IgnoreEntry{Rule: rule.ID, Reason: "no entry"}
		s.Inputs.Ignore, unfocused.Inputs.Ignore = append(s.Inputs.Ignore, rest), append(unfocused.Inputs.Ignore, rest)
	}
	twins, matched := map[string]string{}, map[string][]string{}
	for _, target := range []lifecycle.Release{0, max(lifecycle.Newest, analysis.ClusterRelease(&s))} {
		before, err := analysis.Run(&s, rules, analysis.Options{Target: target})
		if err != nil {
			return nil, nil, err
		}
		after, err := analysis.Run(&unfocused, rules, analysis.Options{Target: target})
		if err != nil {
			return nil, nil, err
		}
		pairUp(twins, before.Findings, after.Findings, m.restorer().plain)
		for _, finding := range before.Findings {
			if twin, ok := twins[finding.Fingerprint]; ok && finding.Ignored != nil {
				matched[finding.Ignored.Reason] = append(matched[finding.Ignored.Reason], twin)
			}
		}
	}
	return twins, matched, nil
}

// pairUp pairs the findings that are alone in their rule with their objects and title, and then those
// alone with their objects: a title can name whichever object sorts first. One that finds no twin
// loses its mark, and is shown.
func pairUp(twins map[string]string, before, after []result.Finding, restore func(string) string) {
	for _, withTitle := range []bool{true, false} {
		originals := byIdentity(before, withTitle, func(text string) string { return text })
		for key, found := range byIdentity(after, withTitle, restore) {
			if len(found) == 1 && len(originals[key]) == 1 {
				twins[originals[key][0]] = found[0]
			}
		}
	}
}

func byIdentity(findings []result.Finding, withTitle bool, restore func(string) string) map[string][]string {
	fingerprints := map[string][]string{}
	for _, f := range findings {
		var parts []string
		for _, subject := range append([]result.Subject{f.Subject}, f.Related...) {
			parts = append(parts, restore(subject.Group+" "+subject.String()))
		}
		slices.Sort(parts)
		if f.Location != nil {
			parts = append(parts, restore(f.Location.File), strconv.Itoa(f.Location.Line))
		}
		if withTitle {
			parts = append(parts, restore(f.Title))
		}
		key := fmt.Sprintf("%s %s %s %q", f.Rule, f.Severity, f.Release, parts)
		fingerprints[key] = append(fingerprints[key], f.Fingerprint)
	}
	return fingerprints
}
