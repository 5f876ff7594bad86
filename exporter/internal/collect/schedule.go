package collect

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kubedossier/kubedossier/internal/reason"
	"github.com/kubedossier/kubedossier/shared/lifecycle"
)

const (
	// maxPatience is the longest that a list of a custom resource may take to begin, at its first try.
	maxPatience = 10 * time.Second
	minPatience = 100 * time.Millisecond
	// maxTimeouts is how many slow lists of one API group may time out before the rest are given up.
	maxTimeouts = 2
)

// schedule orders an export's lists, so that one that is cut short has what matters most, and so
// that APIs that hang cost no others:
//
//  1. Built-in resources that rules read whole, all at once.
//  2. The other built-in resources, a few at a time, once the metrics have been scraped.
//  3. Custom resources, whose server or conversion webhook may hang. Each gets a short time to
//     begin its answer, and they leave one request free for the sources' single objects.
//  4. The custom resources that were slow, with the whole request timeout.
type schedule struct {
	routine, custom turns
	groups          map[string]*groupSchedule
	awaitMetrics    func()
	// builtIn counts the lists that have yet to start, and firstTries those that have yet to end.
	builtIn, firstTries sync.WaitGroup
}

type groupSchedule struct {
	turns    turns
	timeouts atomic.Int32
}

// turns lets a number of goroutines go at a time.
type turns chan struct{}

func (t turns) take(do func()) {
	t <- struct{}{}
	defer func() { <-t }()
	do()
}

// listAll runs every listing. Under a deadline it leaves a fifth of the time for what follows the
// lists: single objects, and the access reviews.
func (e *export) listAll(ctx context.Context) {
	s := &schedule{routine: make(turns, e.Concurrency), custom: make(turns, max(1, e.Concurrency-1)), groups: map[string]*groupSchedule{}}
	s.awaitMetrics = sync.OnceFunc(e.awaitMetrics)
	customLists := 0
	for _, l := range e.listings {
		if lifecycle.IsBuiltInGroup(l.name.Group) {
			s.builtIn.Add(1)
			continue
		}
		customLists++
		s.firstTries.Add(1)
		if s.groups[l.name.Group] == nil {
			s.groups[l.name.Group] = &groupSchedule{turns: make(turns, max(1, e.Concurrency/2))}
		}
	}
	patience := maxPatience
	if deadline, ok := ctx.Deadline(); ok {
		left := time.Until(deadline) * 4 / 5
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, left)
		defer cancel()
		// Even if all hang, the first tries take only half of the time.
		share := left / 2 * time.Duration(cap(s.custom)) / time.Duration(max(1, customLists))
		patience = min(max(share, minPatience), maxPatience)
	}

	var running sync.WaitGroup
	for _, l := range e.listings {
		running.Go(func() {
			defer close(l.done)
			defer e.Progress.finish()
			if lifecycle.IsBuiltInGroup(l.name.Group) {
				e.listBuiltIn(ctx, s, l)
			} else {
				e.listCustom(ctx, s, l, patience)
			}
		})
	}
	running.Wait()
}

func (e *export) listBuiltIn(ctx context.Context, s *schedule, l *listing) {
	start := func() {
		s.builtIn.Done()
		if e.prepare(l) {
			e.list(ctx, l)
		}
	}
	if l.routine {
		s.awaitMetrics()
		s.routine.take(start)
	} else {
		start()
	}
}

func (e *export) listCustom(ctx context.Context, s *schedule, l *listing, patience time.Duration) {
	group := s.groups[l.name.Group]
	inTurn := func(do func()) { group.turns.take(func() { s.custom.take(do) }) }
	if e.prepare(l) {
		s.awaitMetrics()
		s.builtIn.Wait()
		l.patience = patience
		inTurn(func() { e.list(ctx, l) })
	}
	s.firstTries.Done()
	if !l.slow {
		return
	}

	s.firstTries.Wait()
	inTurn(func() {
		if group.timeouts.Load() >= maxTimeouts {
			explain(&l.coverage, reason.GroupHangs)
			return
		}
		l.patience = 0
		if e.list(ctx, l); l.coverage.Code == reason.TimedOut.Code {
			group.timeouts.Add(1)
		}
	})
}
