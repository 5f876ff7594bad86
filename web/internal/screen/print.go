package screen

import (
	"strings"

	"github.com/kubedossier/kubedossier/reports"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/words"
	"github.com/kubedossier/kubedossier/web/internal/route"
)

// Printed holds what a screen leaves to other pages, and a print of it must still have. It can be
// long, so it crosses to the page as JSON of its own, which the boot script parses only when printing.
type Printed []printedEntry

type printedEntry struct {
	Tone       Tone               `json:"tone"`
	Title      string             `json:"title"`
	Paragraphs []printedParagraph `json:"paragraphs,omitempty"`
}

type printedParagraph struct {
	Text   string `json:"text"`
	Script bool   `json:"script,omitempty"`
}

func (p *Printed) add(tone Tone, title string, paragraphs ...string) {
	entry := printedEntry{Tone: tone, Title: words.Visible(title)}
	for _, text := range paragraphs {
		entry.addText(text)
	}
	*p = append(*p, entry)
}

func (p *Printed) addFindings(findings []result.Finding) {
	for i := range findings {
		f := &findings[i]
		entry := printedEntry{Tone: Tone(f.Severity), Title: words.Visible(f.Title)}
		entry.addText(f.Cause)
		for _, evidence := range f.Evidence {
			entry.addText("Evidence: " + evidence.Detail)
		}
		entry.addText("Fix: " + f.Fix.Summary)
		entry.addScript(reports.FixScript(f.Fix))
		if f.Verify != "" {
			entry.addText("Verify:")
			entry.addScript(f.Verify)
		}
		*p = append(*p, entry)
	}
}

func (e *printedEntry) addText(text string) {
	e.Paragraphs = append(e.Paragraphs, printedParagraph{Text: words.Visible(text)})
}

func (e *printedEntry) addScript(script string) {
	if script != "" {
		lines := each(strings.Split(script, "\n"), words.Visible)
		e.Paragraphs = append(e.Paragraphs, printedParagraph{Text: strings.Join(lines, "\n"), Script: true})
	}
}

// pageOf returns the route's page of a list, and hands the rest to a function that prints it.
func pageOf[T any](r route.Route, items []T, size int, noun string, printRest func([]T)) ([]T, Pager) {
	from, to, pager := window(r, len(items), size, noun)
	printRest(items[:from])
	printRest(items[to:])
	return items[from:to], pager
}

func (v *visit) pageOfFindings(findings []result.Finding) ([]result.Finding, Pager) {
	return pageOf(v.route, findings, cardsPerPage, "finding", v.printed.addFindings)
}
