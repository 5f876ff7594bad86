//go:build js

// Package ui draws screens with go-app. It analyzes nothing: it asks the worker for the screen of
// a route, and every control leads to another route.
package ui

import (
	"syscall/js"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/kubedossier/kubedossier/reports"
	"github.com/kubedossier/kubedossier/web/internal/route"
	"github.com/kubedossier/kubedossier/web/internal/screen"
	"github.com/kubedossier/kubedossier/web/internal/worker"
)

// The actions that controls post to the report.
const (
	chooseAction = "choose" // with a choice
	giveAction   = "give"   // with an upload
	saveAction   = "save"   // with a reports.Format
)

// choice is a new value for a parameter of the route.
type choice struct {
	param route.Param
	value string
	// typed marks a keystroke, which earns no entry in the history.
	typed bool
}

// report is the root component.
type report struct {
	app.Compo
	worker *worker.Client
	// wanted is where the reader wants to be, and shown is where the page is.
	wanted route.Route
	shown  *screen.Screen
	// typing means that the fields hold newer text than shown does.
	typing bool
	// searching means that the search box of the next screen is to get the focus.
	searching bool
	// returning means that the next screen is to be scrolled to where the reader left it.
	returning bool
	trail     trail
	// problem is the last failure of a file or a download, and command the way past it.
	problem, command string
}

// Run starts the app. It never returns.
func Run() {
	app.RouteWithRegexp(".*", &report{}) // On file:// the path is the file's.
	app.RunWhenOnBrowser()
}

// boot returns what the boot script has prepared.
func boot() js.Value { return js.Global().Get("kubedossier") }

func (r *report) OnMount(ctx app.Context) {
	ctx.Handle(chooseAction, func(ctx app.Context, action app.Action) {
		chosen := action.Value.(choice)
		r.goTo(ctx, r.wanted.With(chosen.param, chosen.value), chosen.typed)
	})
	ctx.Handle(giveAction, func(ctx app.Context, action app.Action) { r.give(ctx, action.Value.(upload)) })
	ctx.Handle(saveAction, func(ctx app.Context, action app.Action) { r.save(ctx, action.Value.(reports.Format)) })

	ctx.Dispatch(r.start)
}

func (r *report) start(ctx app.Context) {
	r.worker, r.trail = worker.Connect(boot().Get("worker")), newTrail()
	r.show(ctx, currentRoute(), false)

	listen("hashchange", func(js.Value) {
		ctx.Dispatch(func(ctx app.Context) {
			r.returning = true
			r.show(ctx, currentRoute(), false)
		})
	})
	onLink(func(to route.Route, back bool) {
		ctx.Dispatch(func(ctx app.Context) {
			if left, known := r.trail.lists[to]; back && known {
				to, r.returning = left, true
			}
			r.goTo(ctx, to, false)
		})
	})
	onDrop(func(dropped upload) { ctx.NewActionWithValue(giveAction, dropped) })
	onShortcut(func() { ctx.Dispatch(r.search) })
}

// search focuses the view's own field or, when it has none, that of Findings.
func (r *report) search(ctx app.Context) {
	if !focusField() && r.shown != nil && r.shown.Frame != nil {
		r.searching = true
		r.goTo(ctx, r.wanted.To(route.Findings), false)
	}
}

func (r *report) goTo(ctx app.Context, to route.Route, typed bool) {
	setAddress(to, typed || to == r.wanted)
	r.show(ctx, to, typed)
}

// show asks for a screen, unless the worker is busy: then its answer leads to the next request,
// so that fast typing builds no queue.
func (r *report) show(ctx app.Context, to route.Route, typed bool) {
	if r.shown != nil {
		r.trail.leave(r.shown)
	}
	r.wanted, r.typing = to, typed
	if !r.worker.Busy() {
		r.ask(ctx, worker.Request{Job: worker.Show, Route: to}, noFiles())
	}
}

func (r *report) give(ctx app.Context, given upload) {
	r.typing = false
	r.ask(ctx, worker.Request{Job: given.job, Route: r.wanted.With(route.Page, "")}, given.files)
}

func (r *report) save(ctx app.Context, format reports.Format) {
	r.ask(ctx, worker.Request{Job: worker.Save, Route: r.shown.Route, Format: format}, noFiles())
}
