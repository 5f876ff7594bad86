package collect

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/exporter/internal/collect/helmrelease"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/kubeapi"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/wire"
	"github.com/kubedossier/kubedossier/internal/reason"
	"github.com/kubedossier/kubedossier/internal/writers"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// recordKey is the key under which Helm stores a revision.
const recordKey = "release"

// helmDriver reads the releases that Helm keeps in one kind of object.
type helmDriver struct {
	name schema.GroupResource
	kind string
	data func(item *wire.Item, key string) ([]byte, error)

	listing  *listing
	releases map[objectName]*storedRelease
	reader   helmrelease.Reader
}

type storedRelease struct {
	snapshot.HelmRelease
	// records names the object that holds each revision.
	records map[int]string
	// managerRevision is the revision that Manager comes from.
	managerRevision int
}

func planHelm(e *export) task {
	drivers := []*helmDriver{
		{name: secrets, kind: "Secret", data: wire.Data[[]byte]},
		{name: configMaps, kind: "ConfigMap", data: wire.Data[string]},
	}
	for _, driver := range drivers {
		driver.releases = map[objectName]*storedRelease{}
		driver.listing = e.subscribe(driver.name, demand{}, driver.addRevision)
	}
	return task{finish: func(ctx context.Context) []snapshot.Coverage {
		entries := inParallel(drivers, func(driver *helmDriver) snapshot.Coverage { return driver.read(ctx, e) })
		var releases []snapshot.HelmRelease
		for _, driver := range drivers {
			for _, release := range driver.releases {
				release.Schemas = e.differingSchemas(release.Schemas)
				releases = append(releases, release.HelmRelease)
			}
		}
		slices.SortFunc(releases, func(a, b snapshot.HelmRelease) int {
			return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Driver, b.Driver))
		})
		e.snapshot.HelmReleases = releases
		return entries
	}}
}

// addRevision goes by the labels, as Helm's own queries do.
func (d *helmDriver) addRevision(item *wire.Item) error {
	if item.Labels.Get("owner") != "helm" {
		return nil
	}
	name := objectName{item.Namespace, item.Labels.Get("name")}
	if number, _ := strconv.Atoi(item.Labels.Get("version")); number > 0 && name.name != "" {
		release := d.releases[name]
		if release == nil {
			release = &storedRelease{records: map[int]string{}}
			release.HelmRelease = snapshot.HelmRelease{Namespace: name.namespace, Name: name.name, Driver: d.kind, Unreadable: true}
			release.Provider = writers.ProviderRelease(name.namespace, name.name)
			d.releases[name] = release
		}
		release.Revisions = append(release.Revisions, snapshot.HelmRevision{
			Number: number, Status: item.Labels.Get("status"), Updated: writtenAt(item),
		})
		release.records[number] = item.Name
		if number > release.managerRevision && len(item.Managers) > 0 {
			release.managerRevision, release.Manager = number, item.Managers[0].Name
		}
	}
	return nil
}

// writtenAt returns when a revision was last written. Helm labels a record with the time when it
// creates it and when it updates it; early releases of Helm 3 left only managedFields to tell.
func writtenAt(item *wire.Item) (written time.Time) {
	for _, label := range []string{"modifiedAt", "createdAt"} {
		if seconds, err := strconv.ParseUint(item.Labels.Get(label), 10, 32); err == nil {
			return time.Unix(int64(seconds), 0).UTC()
		}
	}
	for _, manager := range item.Managers {
		if manager.Time.After(written) {
			written = manager.Time.UTC()
		}
	}
	return written
}

// read fetches the revision of each release that its next upgrade will parse, and then the few that
// show an operation that went wrong.
func (d *helmDriver) read(ctx context.Context, e *export) snapshot.Coverage {
	listed := d.listing.wait()
	if !wasRead(listed) {
		return listed
	}
	wanted := map[objectName]*storedRelease{}
	for name, release := range d.releases {
		// Of a list that broke off, the newest revision seen may not be the one that Helm reads.
		if !d.listing.ended(name.namespace) {
			delete(d.releases, name)
			continue
		}
		slices.SortFunc(release.Revisions, func(a, b snapshot.HelmRevision) int {
			return cmp.Or(a.Number-b.Number, cmp.Compare(a.Status, b.Status))
		})
		release.Revision = helmrelease.Pick(release.Revisions).Number
		wanted[objectName{name.namespace, release.records[release.Revision]}] = release
	}

	names := slices.SortedFunc(maps.Keys(wanted), objectName.compare)
	fetched := e.fetch(ctx, d.listing, names, deployedRevisions(listed, names), func(item *wire.Item) error {
		release := wanted[nameOf(item)]
		payload, err := d.data(item, recordKey)
		if err == nil {
			release.Unreadable = d.reader.Read(payload, &release.HelmRelease) != nil
		}
		return err
	})
	attempts := d.readAttempts(ctx, e)

	// The snapshot names them: a reason holds no names, so that it needs no anonymizing.
	unreadable := slices.DeleteFunc(names, func(name objectName) bool { return !wanted[name].Unreadable })
	switch {
	case fetched.Status != snapshot.Complete:
	case len(unreadable) > 0:
		fetched = outcome(d.name, reason.ReleasesUnreadable.With(len(unreadable)))
	default:
		fetched = attempts
	}
	return sum(d.name, listed, fetched)
}

// readAttempts fills in each release's Attempt and RolledBack.
func (d *helmDriver) readAttempts(ctx context.Context, e *export) snapshot.Coverage {
	type attempt struct {
		revision int
		into     **snapshot.HelmAttempt
	}
	wanted := map[objectName]attempt{}
	for name, release := range d.releases {
		if newest := release.Newest().Number; newest != release.Revision {
			wanted[objectName{name.namespace, release.records[newest]}] = attempt{newest, &release.Attempt}
		}
		if failed := release.RolledBack; failed != nil {
			wanted[objectName{name.namespace, release.records[failed.Revision]}] = attempt{failed.Revision, &release.RolledBack}
		}
	}
	return e.fetch(ctx, d.listing, slices.SortedFunc(maps.Keys(wanted), objectName.compare), nil, func(item *wire.Item) error {
		payload, err := d.data(item, recordKey)
		if attempt := wanted[nameOf(item)]; err == nil {
			*attempt.into = d.reader.ReadAttempt(payload, attempt.revision)
		}
		return err
	})
}

// deployedRevisions returns the queries that fetch most of the wanted records at once, and no old ones.
func deployedRevisions(listed snapshot.Coverage, wanted []objectName) []kubeapi.Query {
	queries := crowdedNamespaces(wanted)
	if listed.Status == snapshot.Complete && len(wanted) > maxFetchedSingly {
		queries = []kubeapi.Query{{}}
	}
	for i := range queries {
		queries[i].LabelSelector = "owner=helm,status=deployed"
	}
	return queries
}
