// Package screen works out what the report shows for a route. A screen is small, however large the
// snapshot: every list comes a page at a time. Its text can hold anything that a cluster can put in
// a name.
package screen

import (
	"github.com/kubedossier/kubedossier/internal/accessquery"
	"github.com/kubedossier/kubedossier/shared/fleet"
	"github.com/kubedossier/kubedossier/web/internal/route"
)

// Screen is the frame and at most one view. It has neither while no snapshot is open.
type Screen struct {
	Route route.Route
	Frame *Frame
	// Problem says why the route could not be shown as it was asked for.
	Problem string
	// Printed crosses to the page on its own.
	Printed Printed `json:"-"`

	Fleet     *Fleet
	Overview  *Overview
	Findings  *Findings
	Finding   *Finding
	Why       *Why
	APIs      *APIs
	Subjects  *Subjects
	Access    *Access
	WhoCan    *WhoCan
	Compare   *Compare
	Upgrade   *Upgrade
	Objects   *Objects
	Object    *ObjectPage
	Inventory *Inventory
	Product   *Product
	Snapshot  *Snapshot
	Records   *Records
}

// Show returns the screen for a route. An impossible target or an unknown view gives the default one.
func (s *Session) Show(r route.Route) *Screen {
	if len(s.clusters) == 0 {
		return &Screen{Route: r}
	}
	v, err := s.visit(r)
	var compared *fleet.Fleet
	if err == nil && len(s.clusters) > 1 && (r.View == route.Fleet || r.View == route.Home) {
		compared, err = v.fleetAt()
	}
	if err != nil {
		if r.Get(route.Target) == "" {
			return &Screen{Route: r, Problem: err.Error()}
		}
		shown := s.Show(r.With(route.Target, ""))
		shown.Problem = err.Error()
		return shown
	}
	shown := &Screen{Frame: v.frame()}
	if compared != nil {
		v.route.View = route.Fleet
		shown.Fleet, shown.Frame.Targets = v.fleet(compared, spreadPerPage), v.fleetTargets()
	} else if err := v.fill(shown); err != nil {
		shown.Problem = err.Error()
	}
	shown.Route, shown.Printed = v.route, v.printed
	return shown
}

// fill gives a screen the view of one cluster that the route names.
func (v *visit) fill(shown *Screen) (err error) {
	switch v.route.View {
	case route.Findings:
		shown.Findings = v.findings()
	case route.Finding:
		shown.Finding = v.finding()
	case route.APIs:
		shown.APIs = v.apis()
	case route.Why:
		shown.Why, err = v.why()
	case route.Access:
		if subject := v.route.Get(route.Subject); subject != "" {
			shown.Access = v.access(accessquery.ParseSubject(subject))
		} else {
			shown.Subjects = v.subjects()
		}
	case route.WhoCan:
		shown.WhoCan, err = v.whoCan()
	case route.Compare:
		shown.Compare, err = v.compare()
	case route.Upgrade:
		shown.Upgrade = v.upgrade()
	case route.Objects:
		shown.Objects = v.objects()
	case route.Object:
		shown.Object = v.objectPage()
	case route.Inventory:
		shown.Inventory = v.installed()
	case route.Release:
		shown.Product = v.product()
	case route.Snapshot:
		shown.Snapshot = v.contents()
	case route.Records:
		shown.Records = v.records()
	default:
		v.route.View, shown.Overview = route.Overview, v.overview()
	}
	return err
}
