// Package manifest reduces Kubernetes manifests, in YAML or JSON, to the names of their objects and
// the few facts that rules judge. It keeps no value that a snapshot would not keep of a live object.
package manifest

import (
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kubedossier/kubedossier/internal/usertext"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// The limits on one file. The YAML and JSON parsers also refuse nesting beyond 10,000 levels.
const (
	maxFileBytes = 128 << 20
	// maxValues bounds the memory of the YAML parser, which holds a whole document as a tree.
	maxValues = 2_000_000
	// maxAliasValues bounds what all the aliases of a file may add to it.
	maxAliasValues = 1_000_000
	maxListDepth   = 8
	maxProblems    = 100
)

// The reasons for which a file or a document is not read. None quotes the file.
const (
	reasonTooLarge     = "larger than 128 MiB; split it"
	reasonTooManyNodes = "a YAML document with more than about 2,000,000 keys, values and list items in all; split it, or give it as JSON"
	reasonAliases      = "YAML aliases expand to more than 1,000,000 values, or contain themselves"
	reasonTooDeep      = "nested more than 10,000 levels deep"
	reasonListDepth    = "Lists nested more than 8 deep"
	reasonTemplate     = "an unrendered template; render it first, as in: helm template CHART | kubedossier analyze -f -"
	reasonNoSeparator  = "a second object starts in the same document; put a line with --- before it"
	reasonStrayText    = "other text comes before the JSON; take it out"
	reasonMoreProblems = "more than 100 broken documents; the others are not listed"
)

var (
	manifestName = regexp.MustCompile(`(?i)\.(ya?ml|jsonl?|ndjson)(\.txt)?$`)
	// otherName matches prose, whose examples are not meant to be applied, the settings that are
	// called JSON although they have comments, and the files of attributes that macOS adds to archives.
	otherName = regexp.MustCompile(`(?i)(\.(md|mdx|markdown|rst|adoc|html?)|(^|/)(\._[^/]*|readme(\.txt)?|` +
		`([tj]sconfig[^/]*|\.?devcontainer|\.vscode/[^/]*)\.json))$`)
)

// HasManifestName reports whether a file's name says that it holds YAML or JSON.
func HasManifestName(name string) bool { return manifestName.MatchString(name) }

// readFile returns the objects in a file, and the places that it could not read. A file that gives
// neither is not a manifest. The error is the reader's own.
func readFile(name string, r io.Reader) ([]snapshot.Manifest, []snapshot.Problem, error) {
	if otherName.MatchString(name) {
		return nil, nil, nil
	}
	counted := &io.LimitedReader{R: r, N: math.MaxInt64}
	text, err := usertext.ReadAll(counted, maxFileBytes)
	// A line editor works on the file's bytes, so decoding must have changed none but a leading mark.
	dropped := math.MaxInt64 - counted.N - int64(len(text))
	f := file{name: name, fromUser: true, editable: dropped == 0 || dropped == int64(len(byteOrderMark))}
	switch {
	case errors.Is(err, usertext.ErrTooLarge):
		f.problem(0, reasonTooLarge)
	case err != nil:
		return nil, nil, err
	case HasManifestName(name) || strings.Contains(text, "apiVersion"):
		f.parse(text)
		f.finish(text)
	}
	return f.objects, f.problems, nil
}

// Parse returns the objects in UTF-8 text that is known to be a manifest, such as the one in a Helm
// release, and the places that it could not read.
func Parse(name, text string) ([]snapshot.Manifest, []snapshot.Problem) {
	f := file{name: name}
	f.parse(text)
	return f.objects, f.problems
}

// Add reads a file into inputs, and counts it when it is not a manifest. A broken document becomes
// one of the inputs' problems; the error is the reader's own.
func Add(inputs *snapshot.Inputs, name string, r io.Reader) error {
	objects, problems, err := readFile(name, r)
	if err == nil && len(objects)+len(problems) == 0 {
		inputs.OtherFiles++
	}
	inputs.Manifests = append(inputs.Manifests, objects...)
	inputs.Problems = append(inputs.Problems, problems...)
	return err
}

// file gathers what is read from one file.
type file struct {
	name string
	// fromUser means that the file may be something else than a manifest.
	fromUser bool
	// editable means that a line editor sees the same lines and bytes as the parser.
	editable    bool
	objects     []snapshot.Manifest
	problems    []snapshot.Problem
	aliasValues int
	// template is the file of a chart from which the current document comes.
	template string
	// searchedBytes counts the broken documents that were searched for the line at fault.
	searchedBytes int
}

func (f *file) parse(text string) {
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(text, "\r\n", "\n")
		f.editable = f.editable && !strings.Contains(text, "\r")
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	if !utf8.ValidString(text) { // The check is many times as fast as the repair.
		text = strings.ToValidUTF8(text, "\uFFFD") // As kubectl does, so that a Latin-1 comment does no harm.
	}
	for d := range documents(text) {
		f.enter(d)
		switch content := d.content(); {
		case content.text == "":
		case content.text[0] == '{', content.text[0] == '[':
			f.readJSON(content, d)
		default:
			f.readYAML(d)
		}
	}
}

func (f *file) problem(line int, reason string) {
	switch {
	case len(f.problems) > maxProblems, reason == reasonTemplate && f.has(reason):
		return
	case len(f.problems) == maxProblems:
		reason = reasonMoreProblems
	}
	f.problems = append(f.problems, snapshot.Problem{Source: snapshot.SourceManifests, File: f.name, Line: line, Reason: reason})
}

// problemOnce records a reason that holds for the whole file.
func (f *file) problemOnce(line int, reason string) {
	if !f.has(reason) {
		f.problem(line, reason)
	}
}

func (f *file) has(reason string) bool {
	return slices.ContainsFunc(f.problems, func(p snapshot.Problem) bool { return p.Reason == reason })
}
