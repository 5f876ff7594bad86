package redact

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kubedossier/kubedossier/internal/fieldwalk"
	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/internal/ruletest"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

const everyCase = "../rules/internal/*/*/testdata/*.yaml"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encoded(s *snapshot.Snapshot) string {
	var file bytes.Buffer
	if err := snapshot.Encode(&file, s); err != nil {
		panic(err)
	}
	return file.String()
}

// outline reduces a result to what must survive: everything but the wording and the order, which
// can follow the alphabet.
func outline(r *result.Result, restore func(string) string) []string {
	var lines []string
	for _, check := range r.Checks {
		lines = append(lines, fmt.Sprint(check.Rule, " ", check.Outcome, " ", check.Reason != ""))
	}
	for _, f := range r.Findings {
		var subjects []string
		for _, subject := range append([]result.Subject{f.Subject}, f.Related...) {
			subjects = append(subjects, restore(subject.Group+" "+subject.String()))
		}
		slices.Sort(subjects)
		lines = append(lines, fmt.Sprintf("%s %s %s %s %s %s %q: %d pieces of evidence, %d errors, %d commands, manifest %t, ignored %t, known %t",
			f.Rule, f.Severity, f.When, f.Release, f.Confidence, f.Actor, subjects,
			len(f.Evidence), len(f.Explains), len(f.Fix.Commands), f.Fix.Manifest != "", f.Ignored != nil, f.Known))
	}
	slices.Sort(lines)
	return lines
}

// differences anonymizes a snapshot and returns how its findings changed.
func differences(m *Mapping, s *snapshot.Snapshot, options analysis.Options) (*snapshot.Snapshot, string) {
	original := encoded(s)
	hidden := must(m.Anonymize(s, rules.All()))
	if encoded(s) != original {
		return hidden, "the original was changed"
	}
	return hidden, cmp.Diff(
		outline(must(analysis.Run(s, rules.All(), options)), func(text string) string { return text }),
		outline(must(analysis.Run(hidden, rules.All(), options)), m.restorer().plain))
}

func TestEveryRuleFindsTheSame(t *testing.T) {
	for i, c := range ruletest.Load(t, everyCase) {
		if _, diff := differences(NewMapping([32]byte{byte(i)}), c.Snapshot, c.Options()); diff != "" {
			t.Errorf("%s: if the rule leans on a public name, add it to words/names.txt (-real +anonymized):\n%s", c.Path, diff)
		}
	}
}

// A generated snapshot is a rule's case in which some private names have become others, and the
// findings have ignore entries and a baseline.
func TestGeneratedSnapshotsKeepTheirFindingsAndLoseTheirNames(t *testing.T) {
	cases := ruletest.Load(t, everyCase)
	rapid.Check(t, func(t *rapid.T) {
		c := cases[rapid.IntRange(0, len(cases)-1).Draw(t, "case")]
		renamer := NewMapping([32]byte{})
		s := must(renamer.Anonymize(c.Snapshot, rules.All()))
		salt := rapid.StringMatching(`[a-z]{0,3}`).Draw(t, "salt")
		renamed := regexp.MustCompile(`(?i)(a)non-`).ReplaceAllString(encoded(s), "${1}"+salt+"private")
		s = must(snapshot.Decode(strings.NewReader(renamed)))
		s.Anonymized, s.Inputs.Target = false, c.Target.String()

		for _, f := range must(analysis.Run(s, rules.All(), analysis.Options{})).Findings {
			entry := snapshot.IgnoreEntry{Reason: "a private reason"}
			switch rapid.IntRange(0, 3).Draw(t, "acceptance") {
			case 0:
				s.Inputs.Baseline = append(s.Inputs.Baseline, f.Fingerprint)
				continue
			case 1:
				entry.Fingerprint = f.Fingerprint
			case 2:
				entry.Rule, entry.Name = f.Rule, f.Subject.QualifiedName()
			case 3:
				entry.Rule, entry.Name = f.Rule, "*priv*"
			}
			s.Inputs.Ignore = append(s.Inputs.Ignore, entry)
		}

		hidden, diff := differences(NewMapping([32]byte{rapid.Byte().Draw(t, "key")}), s, analysis.Options{})
		if diff != "" {
			t.Fatalf("%s (-real +anonymized):\n%s", c.Path, diff)
		}
		if leak := regexp.MustCompile(`(?i).*priv.*`).FindString(encoded(hidden)); leak != "" {
			t.Fatalf("%s: a name remains in %s", c.Path, leak)
		}
	})
}

func TestAnErrorIgnoredByItsShapeStaysIgnored(t *testing.T) {
	s := snapshot.New()
	s.Inputs.Symptoms = []snapshot.Symptom{{Facts: snapshot.Facts{Shape: "schedule-missed"}, Origin: "cron.log", Count: 1}}
	s.Inputs.Ignore = []snapshot.IgnoreEntry{{Rule: "error-reported", Name: "schedule-missed", Reason: "it was suspended"}}
	hidden := must(NewMapping([32]byte{}).Anonymize(s, rules.All()))
	if found := must(analysis.Run(hidden, rules.All(), analysis.Options{})).Findings; len(found) != 1 || found[0].Ignored == nil {
		t.Errorf("got %+v", found)
	}
}

func TestNoFieldKeepsAName(t *testing.T) {
	shapes := []string{
		"%s", "system:%s", "kube-%s", "kube-apiserver-%s", "%s.k8s.io", "kubernetes.io/%s", "v1.2.3-%s", "v1.2.%s", "https://%s:443",
		"app:%s", `not found "%s`, "%s=true", "--%s", "kubectl/%s (%[1]s)", "system:serviceaccount:kube-system:%s", "%s*", "[%s]",
	}
	ownWords := []string{
		"Snapshot.Kind", "Snapshot.Exporter", "Coverage.Source", "Coverage.Status", "Problem.Source", "Facts.Shape",
		"Fault.Type", "Fault.Field", "Fault.Detail", "Coverage.Code", "Facts.Cause",
		"Field.Type", "Likeness.How", "Snapshot.ImportedFrom",
	}
	rapid.Check(t, func(t *rapid.T) {
		var s snapshot.Snapshot
		fieldwalk.Fill(reflect.ValueOf(&s).Elem(), func(structure, field string) string {
			switch place := structure + "." + field; {
			case slices.Contains(ownWords, place):
				return "own"
			case place == "Inputs.Target":
				return "1.35-zebra"
			}
			return fmt.Sprintf(rapid.SampledFrom(shapes).Draw(t, field), rapid.SampledFrom([]string{"zebra", "Zebra 7", "my-zebra", "zebra\n"}).Draw(t, "name"))
		})
		hidden := must(NewMapping([32]byte{}).Anonymize(&s, rules.All()))
		if leak := regexp.MustCompile(`(?i).*zebra.*`).FindString(encoded(hidden)); leak != "" {
			t.Fatalf("a name remains in %s", leak)
		}
	})
}

func TestASavedMappingGivesTheSamePseudonyms(t *testing.T) {
	s := snapshot.New()
	s.Coverage = []snapshot.Coverage{{Source: snapshot.SourceRBAC, Status: snapshot.Complete}}
	s.RBAC.Roles = []snapshot.Role{{Name: "acme:Reader"}}
	s.RBAC.Bindings = []snapshot.Binding{{Name: "b", RoleRef: snapshot.RoleRef{Kind: "ClusterRole", Name: "acme:Raeder"}}}
	first, second := NewMapping([32]byte{1}), NewMapping([32]byte{2})
	want := must(first.Anonymize(s, nil))
	if role, ref := want.RBAC.Roles[0].Name, want.RBAC.Bindings[0].RoleRef.Name; ref != role+"2" {
		t.Errorf("the typo %s is not one letter from %s", ref, role)
	}

	var file bytes.Buffer
	if err := first.Save(&file); err != nil {
		t.Fatal(err)
	}
	if err := second.Load(strings.NewReader("\ufeff" + strings.ReplaceAll(file.String(), "\n", "\r\n"))); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, must(second.Anonymize(s, nil))); diff != "" {
		t.Error(diff)
	}
}

func TestLoadRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "not a whole mapping",
		encoded(snapshot.New()): "not a whole mapping",
		`{"kind":"KubedossierMapping","names":{"a":`:                "not a whole mapping",
		`{"kind":"KubedossierMapping","formatVersion":2,"names":1}`: "upgrade kubedossier",
		`{"kind":"KubedossierMapping","names":{"a":"x","b":"x"}}`:   "do not pair up",
	} {
		if err := NewMapping([32]byte{}).Load(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestRestoreRefusesAHugeReply(t *testing.T) {
	_, err := NewMapping([32]byte{}).Restore(bytes.NewReader(make([]byte, maxReplyBytes+1)))
	if err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}

func FuzzRestore(f *testing.F) {
	const mapping = `{"kind":"KubedossierMapping","formatVersion":1,"names":{"anon-bbbbbbbb":"a'\"$(b)\n","view2":"veiw"}}`
	for _, reply := range []string{
		`{"commands":["x '{\"anon-bbbbbbbb\"}'"],"manifest":"a: [anon-bbbbbbbb, 'view2']"}`, "```yaml\n- anon-bbbbbbbb\n```\n`anon-bbbbbbbb`",
	} {
		f.Add(mapping, reply)
	}
	f.Fuzz(func(t *testing.T, file, reply string) {
		m := NewMapping([32]byte{})
		if m.Load(strings.NewReader(file)) != nil {
			return
		}
		restored, err := m.Restore(strings.NewReader(reply))
		if err == nil && strings.HasPrefix(reply, "{") && json.Valid([]byte(reply)) && !json.Valid([]byte(restored.Text)) {
			t.Errorf("valid JSON became %s", restored.Text)
		}
	})
}
