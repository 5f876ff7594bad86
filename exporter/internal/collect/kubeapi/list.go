package kubeapi

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/exporter/internal/collect/wire"
	"github.com/kubedossier/kubedossier/internal/reason"
)

// Resource is one resource in one version.
type Resource struct {
	schema.GroupVersionResource
	Kind       string
	Namespaced bool
}

func (r Resource) path(namespace string) string {
	path := versionPath(r.GroupVersion())
	if namespace != "" {
		path += "/namespaces/" + url.PathEscape(namespace)
	}
	return path + "/" + url.PathEscape(r.Resource)
}

// versionPath returns the path under which a version is served.
func versionPath(version schema.GroupVersion) string {
	if version.Group == "" {
		return "/api/" + url.PathEscape(version.Version)
	}
	return "/apis/" + url.PathEscape(version.Group) + "/" + url.PathEscape(version.Version)
}

// Content says how much of each object a list asks for. Each value asks for more than the one before.
type Content int

// The contents of a list. Protobuf spares the server the work of writing JSON, and lets package wire
// step over a field by its length where JSON has to be scanned byte by byte.
const (
	Metadata Content = iota
	// Whole asks for objects in protobuf, which takes a type from k8s.io/api or package wire to decode.
	Whole
	// WholeJSON asks for objects that any struct can decode.
	WholeJSON
)

const (
	acceptProtobuf = "application/vnd.kubernetes.protobuf"
	asMetadata     = ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"

	// A list that goes past these is taken to be endless.
	maxObjects = 1_000_000
	maxPages   = 10_000
	// maxExpiries bounds how often a list goes on, or starts again, after HTTP 410.
	maxExpiries = 3
)

var contents = map[Content]struct {
	accept   string
	pageSize int
}{
	Metadata:  {acceptProtobuf + asMetadata + "," + acceptJSON + asMetadata + "," + acceptJSON, 2000},
	Whole:     {acceptProtobuf + "," + acceptJSON, 500},
	WholeJSON: {acceptJSON, 250},
}

var errEndless = &Error{Cause: Malformed, Reason: reason.Endless}

// ErrNotAList says that the server answered a list with a Status of Success, as some aggregated APIs
// do whose list verb only checks a permission.
var ErrNotAList = &Error{Cause: Malformed, Reason: reason.Undecodable}

// Query says what to list.
type Query struct {
	Resource Resource
	// Namespace is empty for all of them.
	Namespace     string
	LabelSelector string
	// FieldSelector is never given to a recording.
	FieldSelector string
	Content       Content
	// Cached lets the server answer from its watch cache, in one response that may be a moment old.
	Cached bool
	// Patience, unless it is zero, is how long the first answer may take to begin.
	Patience time.Duration
	// MaxObjects and MaxBytes, unless they are zero, cut off a list of objects that are kept whole.
	MaxObjects int
	MaxBytes   int64
}

// List hands each object to visit, once, however often a request has to be repeated. When it
// fails, visit may have seen some of them.
func (c *Client) List(ctx context.Context, query Query, visit func(*wire.Item) error) error {
	seed, seen := maphash.MakeSeed(), map[uint64]struct{}{} // Names would burden the garbage collector.
	var received countingReader
	visitOnce := func(item *wire.Item) error {
		key := maphash.Comparable(seed, [2]string{item.Namespace, item.Name})
		if _, again := seen[key]; again {
			return nil
		}
		if seen[key] = struct{}{}; len(seen) > cmp.Or(query.MaxObjects, maxObjects) || query.MaxBytes > 0 && received.total > query.MaxBytes {
			return errEndless
		}
		return visit(item)
	}

	var token, next string
	page := &request{path: query.Resource.path(query.Namespace), accept: contents[query.Content].accept, patience: query.Patience, bulk: true}
	page.read = func(body io.Reader) (err error) {
		page.patience, received.Reader = 0, body
		next, err = readPage(&received, visitOnce)
		return err
	}
	for pages, expiries := 0, 0; pages < maxPages; pages++ {
		page.query = query.values(token)
		err := c.retry(ctx, page)
		failure, _ := errors.AsType[*Error](err)
		switch {
		case err == nil && next == "":
			return nil
		case err == nil && next == token:
			return errEndless
		case err == nil:
			token = next
		case failure.Code == http.StatusGone && expiries < maxExpiries:
			token, expiries = failure.resume, expiries+1
		case query.Cached && len(seen) > contents[query.Content].pageSize && failure.mayBeTooLong():
			query.Cached = false
		default:
			return err
		}
	}
	return errEndless
}

func readPage(body io.Reader, visit func(*wire.Item) error) (next string, err error) {
	const longestStatus = 512
	start, err := io.ReadAll(io.LimitReader(body, longestStatus))
	if err != nil {
		return "", err
	}
	if len(start) < longestStatus && statusIn(start).Status == metav1.StatusSuccess {
		return "", ErrNotAList
	}
	return wire.ReadList(io.MultiReader(bytes.NewReader(start), body), visit)
}

type countingReader struct {
	io.Reader
	total int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.total += int64(n)
	return n, err
}

// mayBeTooLong reports whether pages could get through where one long response did not.
func (e *Error) mayBeTooLong() bool { return e.Cause == TimedOut || e.Cause == Disconnected }

func (q Query) values(token string) url.Values {
	// The watch cache ignores the limit. With one, a cache that is not ready passes the list on to etcd.
	values := url.Values{"limit": {strconv.Itoa(contents[q.Content].pageSize)}}
	if q.FieldSelector != "" {
		values.Set("fieldSelector", q.FieldSelector)
	}
	if q.LabelSelector != "" {
		values.Set("labelSelector", q.LabelSelector)
	}
	if token != "" {
		values.Set("continue", token)
	} else if q.Cached {
		values.Set("resourceVersion", "0")
	}
	return values
}
