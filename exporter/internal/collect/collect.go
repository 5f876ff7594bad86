// Package collect reads a cluster into a snapshot. It only reads, and keeps only what package
// allowlist lets through.
//
// Each source first plans: it subscribes to the resources that it needs listed. Every resource is
// then listed once for all its subscribers, and each source finishes with the few single objects
// that the lists led it to.
package collect

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/kubedossier/kubedossier/exporter/internal/buildinfo"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/allowlist"
	"github.com/kubedossier/kubedossier/shared/discovery"
	"github.com/kubedossier/kubedossier/shared/lifecycle"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// DefaultConcurrency is how many requests are in flight unless Options says otherwise.
const DefaultConcurrency = 8

// Options says how much of a cluster to read, and how gently. The zero value reads all of it.
type Options struct {
	// Context names the kubeconfig context, for the snapshot and for errors.
	Context string
	// Only limits the export to some sources. The others get no coverage at all.
	Only []snapshot.Source
	// Skip names sources and resources to leave out, which the coverage records.
	Skip []string
	// Namespaces limits namespaced resources to these, apart from the RBAC of kube-system.
	Namespaces []string
	// HomeNamespace is the context's, and is tried when the caller may not list namespaces.
	HomeNamespace string
	// Inputs become the snapshot's, in time for the rules to base their questions on them.
	Inputs snapshot.Inputs
	// Asks, when set, are the access reviews to record in place of the rules' questions.
	Asks []snapshot.AccessRequest
	// Consistent keeps every list away from the watch cache.
	Consistent  bool
	Concurrency int
	// QPS limits the requests started in a second. Zero means no limit.
	QPS float64
	// Progress, when set, counts what has been read while the export runs.
	Progress *Progress
}

// task is what remains of a source once it has subscribed to its lists.
type task struct {
	source snapshot.Source
	// idle means that the source makes no request, and so needs no permission.
	idle bool
	// finish fills in the source's own field of the snapshot, and says how much it read.
	finish func(context.Context) []snapshot.Coverage
}

// nothingToRead returns the task of a source that does not apply to this cluster.
func nothingToRead(why error) task {
	return task{idle: true, finish: func(context.Context) []snapshot.Coverage {
		return []snapshot.Coverage{omitted(wholeSource, why)}
	}}
}

// export is one run against one cluster.
type export struct {
	Options
	client Cluster
	// config is empty for a bundle.
	config   *rest.Config
	snapshot *snapshot.Snapshot

	// These are fixed once the version and discovery have been read.
	release lifecycle.Release
	served  *discovery.Index
	skipped map[schema.GroupResource]bool

	listings []*listing
	// finished has a channel for each planned source, which is closed when its field may be read.
	finished map[snapshot.Source]chan struct{}
	// readable finds the caller's rules in each namespace, the first time that a list is refused.
	readable func() []namespaceAccess

	// These pass from one source to another that waits for it.
	backends []backend
	flags    allowlist.Flags
	// caBundles holds each caBundle that was read, as an *x509.CertPool under its digest.
	caBundles sync.Map
}

// Snapshot reads a cluster. It fails only when the server cannot be used at all, or when the
// options name something that the cluster lacks. Whatever else goes wrong, the end of ctx
// included, is a gap in the coverage.
func Snapshot(ctx context.Context, config *rest.Config, options Options) (*snapshot.Snapshot, error) {
	e, err := connect(ctx, config, options)
	if err != nil {
		return nil, err
	}
	return e.collect(ctx), nil
}

func newExport(ctx context.Context, cluster Cluster, options Options) *export {
	options.Concurrency = cmp.Or(options.Concurrency, DefaultConcurrency)
	options.Progress = cmp.Or(options.Progress, new(Progress))
	options.Namespaces = slices.Compact(slices.Sorted(slices.Values(options.Namespaces)))
	s := snapshot.New()
	s.Exporter, s.SourcesVersion, s.Cluster.Context = buildinfo.Version(), snapshot.SourcesVersion, options.Context
	s.Inputs.Add(options.Inputs)
	e := &export{Options: options, client: cluster, config: &rest.Config{}, snapshot: s, finished: map[snapshot.Source]chan struct{}{}}
	e.readable = sync.OnceValue(func() []namespaceAccess { return e.reviewNamespaces(ctx) })
	return e
}

// collect reads every source that follows discovery.
func (e *export) collect(ctx context.Context) *snapshot.Snapshot {
	e.run(ctx, sources...)
	e.run(ctx, reviewsSource)

	order := snapshot.ClusterSources()
	slices.SortStableFunc(e.snapshot.Coverage, func(a, b snapshot.Coverage) int {
		return cmp.Or(
			slices.Index(order, a.Source)-slices.Index(order, b.Source),
			cmp.Compare(a.Group, b.Group), cmp.Compare(a.Resource, b.Resource))
	})
	return e.snapshot
}

// plan returns a task for each source that is wanted, and leaves their lists in e.listings.
func (e *export) plan(sources ...source) []task {
	e.listings = nil
	var tasks []task
	for _, source := range sources {
		switch {
		case len(e.Only) > 0 && !slices.Contains(e.Only, source.name):
		case slices.Contains(e.Skip, string(source.name)), slices.Contains(e.Skip, string(source.name.Info().SkippedWith)):
			e.record(source.name, outcome(wholeSource, errSkipped))
		default:
			task := source.plan(e)
			task.source = source.name
			tasks = append(tasks, task)
		}
	}
	return tasks
}

// run reads some sources to their end.
func (e *export) run(ctx context.Context, sources ...source) {
	tasks := e.plan(sources...)
	for _, task := range tasks {
		e.finished[task.source] = make(chan struct{})
	}
	var running sync.WaitGroup
	coverage := make([][]snapshot.Coverage, len(tasks))
	for i, task := range tasks {
		running.Go(func() {
			defer close(e.finished[task.source])
			coverage[i] = task.finish(ctx)
		})
	}
	e.Progress.plan(len(e.listings))
	e.listAll(ctx)
	running.Wait()
	for i, task := range tasks {
		e.record(task.source, coverage[i]...)
	}
}

// await returns once the fields of some sources may be read. One that was not planned stays empty.
func (e *export) await(sources ...snapshot.Source) {
	for _, source := range sources {
		if finished := e.finished[source]; finished != nil {
			<-finished
		}
	}
}

func (e *export) record(source snapshot.Source, entries ...snapshot.Coverage) {
	for _, entry := range entries {
		entry.Source = source
		e.snapshot.Coverage = append(e.snapshot.Coverage, entry)
	}
}
