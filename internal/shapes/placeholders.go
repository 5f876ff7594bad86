package shapes

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kubedossier/kubedossier/shared/words"
)

// placeholder is one kind of fact. Nothing from a log is kept unless a placeholder's form admits it.
type placeholder struct {
	// punctuation is what a value may hold besides letters and digits.
	punctuation string
	// anyText lets a quoted value hold anything, as the name of a user or a role can.
	anyText bool
	form    *regexp.Regexp
	// store is given the form's submatches. It is nil for a value that is skipped.
	store func(f *Facts, parts []string)
}

const (
	label       = `[a-z0-9](?:[-a-z0-9]*[a-z0-9])?`
	domain      = label + `(?:\.` + label + `)*`
	versionName = `v\d[a-z0-9]*`
	// The resources of a metrics API are named after metrics.
	resourceName = `[A-Za-z0-9](?:[-\w.|]*[A-Za-z0-9])?`
	kindName     = `[A-Za-z][A-Za-z0-9]*`
	// maxNameLength is Kubernetes' own limit on a name.
	maxNameLength = 253
)

func newPlaceholder(punctuation, form string, store func(*Facts, []string)) *placeholder {
	return &placeholder{punctuation: punctuation, form: regexp.MustCompile(`^(?:` + form + `)$`), store: store}
}

func textPlaceholder(punctuation string, store func(*Facts, []string)) *placeholder {
	h := newPlaceholder(punctuation, `.+`, store)
	h.anyText = true
	return h
}

func storeName(f *Facts, p []string) { f.Name = p[0] }

func storeLimit(f *Facts, p []string) { f.Limit = p[0] }

var placeholders = map[string]*placeholder{
	"user":        textPlaceholder("-.:@_", func(f *Facts, p []string) { f.User = p[0] }),
	"object":      textPlaceholder("-.:", storeName),
	"name":        newPlaceholder("-.", domain, storeName),
	"valid name":  newPlaceholder("-.:", `[a-z0-9][-a-z0-9.:]*`, storeName), // A role's may have colons, and a generated one ends in a hyphen.
	"flag":        newPlaceholder("-_", `[a-z][-_a-z0-9]*[a-z0-9]`, storeName),
	"feature":     newPlaceholder("", `[A-Z][A-Za-z0-9]+`, storeName),
	"field":       newPlaceholder("-_", `[A-Za-z][-\w]*`, storeName),
	"terraform":   newPlaceholder("_", `kubernetes_[a-z0-9_]+`, storeName),
	"verb":        newPlaceholder("-:", `[a-z][-a-z:]*`, func(f *Facts, p []string) { f.Verb = p[0] }),
	"namespace":   newPlaceholder("-", label, func(f *Facts, p []string) { f.Namespace = p[0] }),
	"version":     newPlaceholder("", versionName, func(f *Facts, p []string) { f.Version = p[0] }),
	"kind":        newPlaceholder("", kindName, func(f *Facts, p []string) { f.Kind = p[0] }),
	"subresource": newPlaceholder("-", `(?:`+label+`)?`, func(f *Facts, p []string) { f.Subresource = p[0] }),
	"library":     newPlaceholder("", `[1-9]\d`, func(f *Facts, p []string) { f.Library = "1." + p[0] }),
	"number":      newPlaceholder("", `\d+`, nil),
	"method":      newPlaceholder("", `get|list|watch|post|put|patch|delete`, nil),
	"word":        newPlaceholder("-._", `.*`, nil),
	"time":        newPlaceholder("-:", `.*`, nil),
	"file":        newPlaceholder("-._/", `.*`, nil),
	"hook":        newPlaceholder("-", `(?:pre|post)-(?:install|upgrade|rollback|delete)|test`, func(f *Facts, p []string) { f.Items = p[0] }),
	"chart":       newPlaceholder("-._@+", `.*`, nil),
	"url":         newPlaceholder("-.:/[]", `https?://[^/]*`, nil),
	"text":        {anyText: true, form: regexp.MustCompile(``)},

	"release":           newPlaceholder("-.", domain, func(f *Facts, p []string) { f.Release = p[0] }),
	"release namespace": newPlaceholder("-", label, func(f *Facts, p []string) { f.ReleaseNamespace = p[0] }),
	"other":             newPlaceholder("-.", domain, func(f *Facts, p []string) { f.OtherName = p[0] }),
	"service":           newPlaceholder("-", label, func(f *Facts, p []string) { f.OtherName = p[0] }),
	"other namespace":   newPlaceholder("-", label, func(f *Facts, p []string) { f.OtherNamespace = p[0] }),
	"binding":           newPlaceholder("-.", domain, func(f *Facts, p []string) { f.Binding = p[0] }),
	"manager":           newPlaceholder("-._/: ", `\w[-\w./: ]{0,127}`, func(f *Facts, p []string) { f.Manager = p[0] }),
	"key":               newPlaceholder("-._", `[-\w.]+`, func(f *Facts, p []string) { f.Field = p[0] }),
	"port":              newPlaceholder("", `\d{1,5}`, func(f *Facts, p []string) { f.Port = p[0] }),
	"quantity":          newPlaceholder(".", `\d{1,15}(?:\.\d+)?[a-zA-Z]{0,2}`, storeLimit),
	"level":             newPlaceholder(":.", `(?:privileged|baseline|restricted):(?:latest|v1\.\d+)`, storeLimit),
	"versions":          newPlaceholder("<>=~^*.,|!- ", `[-<>=~^*.,|! \dvx]+`, func(f *Facts, p []string) { f.Limit = strings.ReplaceAll(p[0], " ", "") }),
	"container":         newPlaceholder("-", label, func(f *Facts, p []string) { f.Containers = with(f.Containers, p[0]) }),
	"item":              newPlaceholder("-./_", `[A-Za-z0-9][-\w./]*`, func(f *Facts, p []string) { f.Items = with(f.Items, p[0]) }),
	// The namespace is empty for an object that has none.
	"namespace/name": newPlaceholder("-./:", `(?:(`+label+`)?/)?([a-z0-9][-a-z0-9.:]*)`, func(f *Facts, p []string) {
		f.Namespace, f.Name = p[1], p[2]
	}),

	// A Service's name in the cluster's DNS, perhaps after that of one of its Pods.
	"service host": newPlaceholder("-.", `(?:`+label+`\.)?(`+label+`)\.(`+label+`)\.svc(?:\.`+domain+`)?\.?`, func(f *Facts, p []string) {
		f.Kind, f.Name, f.Namespace = "Service", p[1], p[2]
	}),
	"path": newPlaceholder("-._/~:*", `/[-\w./~:*]*`, func(f *Facts, p []string) { f.Path = p[0] }),
	"group": newPlaceholder("-.", `(?:`+domain+`)?`, func(f *Facts, p []string) {
		f.Group, f.GroupUnknown = p[0], false
	}),
	"group/version": newPlaceholder("-./", `(?:(`+domain+`)?/)?(`+versionName+`)`, func(f *Facts, p []string) {
		f.Group, f.Version, f.GroupUnknown = p[1], p[2], false
	}),
	"version.group": newPlaceholder("-.", `(`+versionName+`)\.(`+domain+`)`, func(f *Facts, p []string) {
		f.Version, f.Group = p[1], p[2]
	}),
	"resource": newPlaceholder("-./_|", `(`+resourceName+`)(?:/(`+resourceName+`))?`, func(f *Facts, p []string) {
		f.Resource, f.Subresource = p[1], p[2]
	}),
	"resource.group": newPlaceholder("-./", `(`+label+`)(?:\.(`+domain+`))?(?:/(`+label+`))?`, func(f *Facts, p []string) {
		f.Resource, f.Group, f.Subresource, f.GroupUnknown = p[1], p[2], p[3], false
	}),
	// What somebody gave kubectl: a plural, a kind or a short name, perhaps with a version and a group.
	"typed": newPlaceholder("-.", `([A-Za-z][-A-Za-z0-9]*)(?:\.(?:(`+versionName+`)\.)?(`+domain+`))?`, func(f *Facts, p []string) {
		f.Resource, f.Version, f.Group, f.GroupUnknown = strings.ToLower(p[1]), p[2], p[3], p[3] == ""
	}),
	"java model": newPlaceholder("._", `(?:\w+\.)*([A-Z][A-Za-z]*?)??V(\d+(?:(?:alpha|beta)\d+)?)([A-Z][A-Za-z0-9]*)`, func(f *Facts, p []string) {
		f.Version, f.Kind = "v"+p[2], p[3]
		group, builtIn := classGroup(p[1])
		if f.GroupUnknown = !builtIn; builtIn {
			f.Group = group
		}
	}),
	"kind.group": newPlaceholder("-.", `([A-Z][A-Za-z0-9]*)(?:\.(`+domain+`))?`, func(f *Facts, p []string) {
		f.Kind, f.Group = p[1], cmp.Or(p[2], f.Group)
	}),
	// What kubectl waits for has no group, whatever its resource.
	"waited": newPlaceholder("-./", `(`+label+`)/(`+domain+`)`, func(f *Facts, p []string) { f.Resource, f.Name = p[1], p[2] }),
	"python class": newPlaceholder("-", `([A-Z][-A-Za-z0-9]*)V(\d[a-z0-9]*)Api`, func(f *Facts, p []string) {
		f.Version = "v" + p[2]
		f.Group, _ = classGroup(p[1])
	}),
}

func (h *placeholder) allows(b byte) bool {
	return isAlphanumeric(b) || isBreak(b) || strings.IndexByte(h.punctuation, b) >= 0
}

// take stores a value if it has the placeholder's form.
func (h *placeholder) take(facts *Facts, value string) bool {
	if h.store == nil {
		return h.form.MatchString(value)
	}
	if len(value) > maxNameLength || !utf8.ValidString(value) || strings.ContainsFunc(value, words.Hidden) || isCredential(value) {
		return false
	}
	parts := h.form.FindStringSubmatch(value)
	if parts != nil {
		h.store(facts, parts)
	}
	return parts != nil
}

var (
	credentialMarks = []string{"eyJhbGci", "eyJ0eXAi", "eyJraWQi", "-----BEGIN", "Bearer ", "password=", "token=", "secret="}
	credentialForms = regexp.MustCompile(`^(?:(?:gh[opsu]_|glpat-|sha256~|k8s-aws-v1\.|ya29\.)[-\w]{16}|\w+://[^/]*:[^/]*@)`)
)

// isCredential reports whether a value has the form of a well-known token, or of a URL with a password.
func isCredential(value string) bool {
	return slices.ContainsFunc(credentialMarks, func(mark string) bool { return strings.Contains(value, mark) }) ||
		credentialForms.MatchString(value)
}
