//go:build js

package ui

import (
	"syscall/js"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/kubedossier/kubedossier/web/internal/route"
	"github.com/kubedossier/kubedossier/web/internal/screen"
	"github.com/kubedossier/kubedossier/web/internal/worker"
)

// ask sends a request. The page is marked as busy from now until the last answer has been drawn.
func (r *report) ask(ctx app.Context, request worker.Request, files js.Value) {
	wanted := r.wanted
	markBusy(true)
	r.worker.Send(request, files, func(response worker.Response, saved js.Value) {
		ctx.Dispatch(func(ctx app.Context) {
			stillWanted := wanted == r.wanted
			if request.Job == worker.Save {
				r.deliver(response, saved)
			} else {
				r.present(ctx, request.Job, response, stillWanted)
			}
			if !stillWanted {
				r.show(ctx, r.wanted, r.typing)
			}
			ctx.Defer(func(app.Context) { markBusy(r.worker.Busy()) })
		})
	})
}

func (r *report) deliver(response worker.Response, saved js.Value) {
	if r.problem = response.Error; r.problem == "" {
		download(saved, response.FileName)
	}
}

// present shows an answer. One that is no longer wanted still beats an older screen.
func (r *report) present(ctx app.Context, job worker.Job, response worker.Response, stillWanted bool) {
	previous := r.shown
	r.problem, r.command = response.Error, response.Command
	if response.Screen != nil {
		r.shown = response.Screen
	}
	switch {
	case !stillWanted: // The next request is about to be sent.
	case (job == worker.Open || job == worker.AddClusters) && r.problem == "" && previous.Frame != nil: // The empty viewer keeps the view of its link.
		r.goTo(ctx, route.Route{}, false)
	case r.shown.Frame != nil:
		r.wanted = r.shown.Route
	}
	ctx.Defer(func(app.Context) { r.settle(previous) })
}

// settle does what a browser does after it has loaded a page, once a screen has been drawn.
func (r *report) settle(previous *screen.Screen) {
	now := r.shown
	document().Set("title", pageTitle(now))
	if !r.typing {
		fillFields(now.Route)
	}
	if top, known := r.trail.scrolled[now.Route]; r.returning && now.Route == r.wanted {
		if r.returning = false; known {
			focusHeading()
			js.Global().Call("scrollTo", 0, top)
			return
		}
	}
	switch {
	case previous == nil:
		boot().Call("ready")
	case r.problem != "":
		focusHeading()
		return // Nothing may scroll the message away.
	case r.searching:
		r.searching = false
		focusField()
	case viewName(previous) != viewName(now), !r.typing && previous.Route.Get(route.Page) != now.Route.Get(route.Page):
		focusHeading()
	}
	reveal()
}
