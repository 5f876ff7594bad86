package manifest

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"unicode"

	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// These are wider than what a server takes, so that a typo is still judged, and narrow enough that
// no stray text is kept.
var (
	apiVersionPattern = regexp.MustCompile(`^([\w.-]+/)?[\w.-]+$`)
	kindPattern       = regexp.MustCompile(`^[\w-]+$`)
)

var (
	wordPattern = regexp.MustCompile(`^(\{\{[^}\n]*\}\}|\S)*`)
	// spacedNames matches the APIs whose names can have several words, as those of roles and groups do.
	spacedNames = regexp.MustCompile(`^(rbac\.authorization\.k8s|(authorization|user)\.openshift)\.io/`)
)

// firstWord returns what is kept of a name. After a mistake in the indentation or the quotes, YAML makes
// the next lines a part of it, and those may be a Secret's data.
func firstWord(name string) string {
	if !strings.ContainsFunc(name, unicode.IsSpace) {
		return name
	}
	return wordPattern.FindString(name)
}

// maxNameBytes is well above the longest name of any kind.
const maxNameBytes = 1024

// typeMeta is the apiVersion and the kind that a typed list gives to items without their own.
type typeMeta struct{ apiVersion, kind string }

// reader reads the objects of one document.
type reader struct {
	*file
	// firstLine is the line on which the document's content starts.
	firstLine int
	// rest is the document from the last line that was looked at.
	rest document
	// template is set in the output of helm template, which is fixed in the chart.
	template string
}

var templatePath = regexp.MustCompile(`^([\w.-]+/(templates|crds|charts)|crds)/[\w./-]+$`)

var crdsDirectory = regexp.MustCompile(`^([\w.-]+/(charts/[\w.-]+/)*)?crds/`)

// enter notes the chart's file that a document comes from. Helm prints a file of crds/ as it is, so
// only the first of its documents, which may be empty, has the comment.
func (f *file) enter(d document) {
	if template := templateOf(d); template != "" || !crdsDirectory.MatchString(f.template) {
		f.template = template
	}
}

// templateOf returns the path in the comment that Helm puts at the top of each document.
func templateOf(d document) string {
	comments := d.text[:len(d.text)-len(d.content().text)]
	_, rest, _ := strings.Cut(comments, "# Source: ")
	if source, _, _ := strings.Cut(rest, "\n"); len(source) <= maxNameBytes && templatePath.MatchString(source) {
		return strings.Clone(source)
	}
	return ""
}

// readRoot reads an object, a List, or a bare sequence of objects.
func (f *file) readRoot(root value, d document) {
	r := reader{file: f, firstLine: root.line(), rest: d, template: f.template}
	r.readObject(root, typeMeta{}, 0)
	for item := range root.items() {
		if item.fields()["metadata"] != nil {
			r.readObject(item, typeMeta{}, 1)
		}
	}
}

func (r *reader) readObject(v value, implied typeMeta, depth int) {
	object := v.fields()
	if object == nil {
		return
	}
	meta := typeMeta{cmp.Or(object.text("apiVersion"), implied.apiVersion), cmp.Or(object.text("kind"), implied.kind)}
	metadata := object.fields("metadata")
	switch itemKind, isList := strings.CutSuffix(meta.kind, "List"); {
	case isList && (object["items"] != nil || itemKind == ""):
		r.readList(v, object, typeMeta{meta.apiVersion, itemKind}, depth)
		return
	case meta.apiVersion != "" && object["items"] != nil && metadata["name"] == nil:
		r.readList(v, object, typeMeta{}, depth) // A List whose kind is lost or misspelt.
		return
	}
	line := cmp.Or(object["apiVersion"], v).line()
	if r.fromUser {
		if reason := misplaced(meta, object, metadata); reason != "" {
			r.problemOnce(line, reason)
			return
		}
		if depth > 0 && isStored(metadata) {
			r.problemOnce(r.firstLine, reasonDump)
		}
	}
	if !isForServer(meta, object, metadata) {
		return
	}
	name, namespace := cmp.Or(metadata.text("name"), metadata.text("generateName")), metadata.text("namespace")
	if reason := fault(meta, name, namespace); reason != "" {
		r.problem(line, reason)
		return
	}
	if word := firstWord(name); word != name && !spacedNames.MatchString(meta.apiVersion) {
		name = word
	}
	// The copies let go of the file's text.
	found := snapshot.Manifest{
		File: r.name, Line: line, APIVersion: strings.Clone(meta.apiVersion), Kind: strings.Clone(meta.kind),
		Namespace: strings.Clone(firstWord(namespace)), Name: strings.Clone(name),
		Template: r.template, Editable: r.canEdit(object["apiVersion"]),
	}
	if meta.kind == "CustomResourceDefinition" && strings.HasPrefix(meta.apiVersion, "apiextensions.k8s.io/") {
		found.Defines = definition(found.Name, object.fields("spec"))
	}
	if r.fromUser {
		found.Contents = contents(&found, v)
		found.Contents.InCRDs = found.Defines != nil && (crdsDirectory.MatchString(r.template) || r.template == "" && path.Base(path.Dir(r.name)) == "crds")
	}
	r.objects = append(r.objects, found)
}

func (r *reader) readList(list value, object fields, implied typeMeta, depth int) {
	if depth >= maxListDepth {
		r.problem(list.line(), reasonListDepth)
		return
	}
	if r.fromUser && object.fields("metadata").text("resourceVersion") != "" {
		r.problemOnce(r.firstLine, reasonDump)
	}
	if implied.kind == "" {
		implied = typeMeta{}
	}
	for item := range object.items("items") {
		r.readObject(item, implied, depth+1)
	}
}

// fault says why no server could take an object, and returns "" when one might.
func fault(meta typeMeta, name, namespace string) string {
	switch {
	case meta.apiVersion == "":
		return "an object has no apiVersion"
	case meta.kind == "":
		return "an object has no kind"
	case strings.Contains(meta.apiVersion+meta.kind, "{{"), strings.Contains(meta.apiVersion+meta.kind, "$"):
		return reasonTemplate
	case max(len(meta.apiVersion), len(meta.kind), len(name), len(namespace)) > maxNameBytes:
		return "an apiVersion, a kind, a name or a namespace is longer than 1,024 bytes"
	case !apiVersionPattern.MatchString(meta.apiVersion):
		return "an apiVersion is not of the form GROUP/VERSION or VERSION"
	case !kindPattern.MatchString(meta.kind):
		return "a kind is not one word"
	}
	return ""
}

// canEdit reports whether replacing a value's text on its line changes that value and nothing else.
func (r *reader) canEdit(v value) bool {
	if !r.editable || r.template != "" || v == nil || !v.literal() || v.line() < r.rest.line {
		return false
	}
	for ; r.rest.line < v.line(); r.rest.line++ {
		_, r.rest.text, _ = strings.Cut(r.rest.text, "\n")
	}
	const longest = 400
	line, _, ended := strings.Cut(r.rest.text[:min(len(r.rest.text), longest)], "\n")
	return ended && strings.Count(line, v.text()) == 1 && strings.Contains(line, "apiVersion")
}

// definition reduces the spec of a CustomResourceDefinition, in v1 or v1beta1.
func definition(name string, spec fields) *snapshot.CRD {
	names := spec.fields("names")
	crd := &snapshot.CRD{
		Name: name, Group: strings.Clone(spec.text("group")), Namespaced: spec.text("scope") != "Cluster",
		Names: snapshot.CRDNames{Kind: strings.Clone(names.text("kind")), Plural: strings.Clone(firstWord(names.text("plural")))},
	}
	for item := range spec.items("versions") {
		if version := item.fields(); kindPattern.MatchString(version.text("name")) {
			crd.Versions = append(crd.Versions, snapshot.CRDVersion{
				Name: strings.Clone(version.text("name")), Served: version.isTrue("served"),
				Storage: version.isTrue("storage"), Deprecated: version.isTrue("deprecated"),
			})
		}
	}
	if only := spec.text("version"); len(crd.Versions) == 0 && kindPattern.MatchString(only) {
		crd.Versions = []snapshot.CRDVersion{{Name: strings.Clone(only), Served: true, Storage: true}}
	}
	if len(crd.Versions) == 0 || fault(typeMeta{crd.Group + "/v1", crd.Names.Kind}, crd.Names.Plural, "") != "" {
		return nil // A patch to a definition, which defines nothing by itself.
	}
	return crd
}
