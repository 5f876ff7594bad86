// Package shapes is the table of the errors that kubedossier recognises, and the scanner that finds them.
//
// Each row of the table is a Shape: the patterns that find an error and take its facts, what it
// means, what to do about it, and examples. The rows are in the files table_*.go, by subject. A new
// shape is one more row; the scanner, "why" and docs/errors.md follow from it.
//
// Text passes through three stages: a cleaner undoes escapes, colours and margins; a prefilter finds
// the opening words of every pattern in one pass; and the pattern's template takes the facts.
//
// In the comments on shapes, "the object" is Kind or Resource with Group, Namespace and Name, and
// "Other" is OtherKind, OtherNamespace and OtherName. A fact that the message lacks is empty.
package shapes

import (
	"slices"
	"strings"
	"sync"
)

// Shape is one kind of error.
type Shape struct {
	// Name is the value of Facts.Shape. Snapshots hold it, so it never changes.
	Name string
	// Words says in Markdown how the error reads, for the manual.
	Words string
	// Routine marks what a healthy program also logs, and gets past by itself.
	Routine bool
	// Examples are tested as they are, and wrapped in every way that a log can wrap them.
	Examples []Example

	// Of two patterns with the same opening words, the first in the table that fits wins.
	patterns []pattern
	// claim is a phrase that says what the error claims.
	claim string
	// answers ends with the general answer. The first that fits is used.
	answers []answer
}

// Example is a message, and its facts as KEY=VALUE with their JSON names. A line of Facts is one error.
type Example struct{ Text, Facts string }

// pattern is one way in which a program words an error.
type pattern struct {
	// template opens with fixed words that hold at least keyLength letters and digits.
	template string
	// refine reads the text around a hit, and returns false if it is not this error after all.
	refine func(*hit) bool
	// vague marks words that count only if nothing else in their message is recognised.
	vague bool
	// frequent marks words that ordinary lines have too, which are not worth a look among the repeats.
	frequent bool
	// quotes marks words that go on with someone else's, from which no object or field is taken.
	quotes bool
	// These are facts that the wording alone gives.
	client, cause, otherKind string
}

// opening returns the fixed words before the template's first placeholder.
func (p *pattern) opening() string {
	opening, _, _ := strings.Cut(p.template, "<")
	return opening
}

var (
	clusterWide = slices.Concat(accessShapes, escalationShapes, apiShapes, clientShapes, extensionShapes, flagShapes, deprecationShapes)
	table       = slices.Concat(clusterWide, releaseShapes, chartShapes, invalidShapes, decodingShapes, writeShapes, requestShapes, deletionShapes, identityShapes, accountShapes,
		podSecurityShapes, quotaShapes, policyShapes, referenceShapes, waitShapes, schedulingShapes, workloadShapes, programShapes, deployerShapes, controlPlaneShapes, mentionShapes)
)

// All returns the table, which the caller must not change.
func All() []Shape { return table }

// Lookup returns the shape with a name, or nil for one that only a later release knows.
func Lookup[Name ~string](name Name) *Shape { return byName()[string(name)] }

var byName = sync.OnceValue(func() map[string]*Shape {
	index := map[string]*Shape{}
	for i := range table {
		index[table[i].Name] = &table[i]
	}
	return index
})

// ClusterWide reports whether a shape is about APIs, access or flags. The errors of other shapes
// are about single objects, so a cluster's events can hold any number of them.
func ClusterWide[Name ~string](name Name) bool {
	return slices.ContainsFunc(clusterWide, func(shape Shape) bool { return shape.Name == string(name) })
}

// optional reads what may follow a hit.
func optional(templates ...string) func(*hit) bool {
	return func(h *hit) bool {
		h.followedBy(templates...)
		return true
	}
}

// further reads what may come later in the message.
func further(templates ...string) func(*hit) bool {
	return func(h *hit) bool {
		h.through(templates...)
		return true
	}
}

// required reads what must come before a hit.
func required(templates ...string) func(*hit) bool {
	return func(h *hit) bool { return h.precededBy(templates...) }
}

// within accepts a hit only if one of the templates comes earlier in its message.
func within(templates ...string) func(*hit) bool {
	return func(h *hit) bool { return h.earlier(templates...) }
}

// all runs several steps, until one rejects the hit.
func all(steps ...func(*hit) bool) func(*hit) bool {
	return func(h *hit) bool {
		return !slices.ContainsFunc(steps, func(step func(*hit) bool) bool { return !step(h) })
	}
}
