// Package kubeapi makes an export's requests: few at a time, each bounded in time and in retries,
// with failures put in words that never quote the server.
//
// It takes only its transport and credentials from client-go. That library's own retries serve one
// request at a time: they repeat a refusal only if it has a Retry-After, do not cover a body that
// breaks off while it is streamed, and cannot tell that the whole server is down. An export streams
// hundreds of lists from a server that may be in trouble, and needs all three.
package kubeapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
	"k8s.io/client-go/rest"

	"github.com/kubedossier/kubedossier/exporter/internal/buildinfo"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/wire"
	"github.com/kubedossier/kubedossier/internal/reason"
)

const (
	// DefaultRequestTimeout is the API server's own limit for a request.
	DefaultRequestTimeout = time.Minute

	acceptJSON = "application/json"
)

// Client talks to one API server. It is safe for concurrent use.
type Client struct {
	// shared multiplexes requests on one HTTP/2 connection, so that behind a load balancer the version,
	// discovery, metrics and reviews all come from the same API server.
	shared *http.Client
	// bulk streams lists over HTTP/1.1, which takes a quarter less of the server's CPU.
	bulk    *http.Client
	base    *url.URL
	timeout time.Duration
	slots   *semaphore.Weighted
	limiter *rate.Limiter
	// local is set once the server is known to be so near that compression would only cost time.
	local  atomic.Bool
	health health
}

// New returns a client that has at most concurrency requests in flight, and starts at most qps in
// a second, or any number when qps is zero. It dials nothing yet.
func New(config *rest.Config, concurrency int, qps float64) (*Client, error) {
	client := &Client{
		timeout: cmp.Or(config.Timeout, DefaultRequestTimeout),
		slots:   semaphore.NewWeighted(int64(concurrency)),
		limiter: rate.NewLimiter(cmp.Or(rate.Limit(qps), rate.Inf), 1),
	}
	client.health.patience = defaultPatience
	if client.timeout > DefaultRequestTimeout { // The user knows the server to be slow.
		client.health.patience = client.timeout
	}
	client.health.down, client.health.giveUp = context.WithCancelCause(context.Background())
	config = rest.CopyConfig(config)
	config.UserAgent = fmt.Sprintf("kubedossier/%s (%s/%s)", buildinfo.Version(), runtime.GOOS, runtime.GOARCH)
	var err error
	if client.shared, err = httpClient(config); err != nil {
		return nil, err
	}
	config.NextProtos = []string{"http/1.1"}
	if client.bulk, err = httpClient(config); err != nil {
		return nil, err
	}
	// client-go's error quotes the address, with any password in it.
	if client.base, _, err = rest.DefaultServerUrlFor(config); err != nil {
		return nil, errors.New("the server's address is neither a URL nor HOST:PORT")
	}
	return client, nil
}

func httpClient(config *rest.Config) (*http.Client, error) {
	transport, err := rest.TransportFor(config)
	// The transport adds credentials to every request, so a redirect would carry them elsewhere.
	return &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}, err
}

// Server returns the scheme and host of the API server.
func (c *Client) Server() string { return c.base.Scheme + "://" + c.base.Host }

// Metrics hands the server's Prometheus text to read, again if the request has to be repeated.
func (c *Client) Metrics(ctx context.Context, read func(io.Reader) error) error {
	return c.stream(ctx, "/metrics", "text/plain", read)
}

func (c *Client) stream(ctx context.Context, path, accept string, read func(io.Reader) error) error {
	return c.retry(ctx, &request{path: path, accept: accept, read: read})
}

func (c *Client) getJSON(ctx context.Context, path, accept string, into any) error {
	return c.stream(ctx, path, accept, func(body io.Reader) error { return wire.ReadJSON(body, into) })
}

// Get reads one object, consistently.
func (c *Client) Get(ctx context.Context, resource Resource, namespace, name string) (item *wire.Item, err error) {
	// A webhook can point at any name, and one with a slash would reach a subresource such as proxy.
	if len(rest.IsValidPathSegmentName(namespace))+len(rest.IsValidPathSegmentName(name)) > 0 {
		return nil, &Error{Code: http.StatusNotFound, Reason: reason.InvalidName}
	}
	err = c.stream(ctx, resource.path(namespace)+"/"+url.PathEscape(name), acceptJSON, func(body io.Reader) (err error) {
		item, err = wire.ReadObject(body)
		return err
	})
	return item, err
}

// Review posts a review object, which the server answers and does not store, and decodes the
// answer's status. Nothing else is ever posted.
func (c *Client) Review(ctx context.Context, resource Resource, spec, status any) error {
	body, err := json.Marshal(struct {
		APIVersion string `json:"apiVersion"`
		Kind       string `json:"kind"`
		Spec       any    `json:"spec,omitempty"`
	}{resource.GroupVersion().String(), resource.Kind, spec})
	if err != nil {
		return err
	}
	return c.retry(ctx, &request{path: resource.path(""), accept: acceptJSON, body: body, read: func(body io.Reader) error {
		var answer struct {
			Kind   string
			Status json.RawMessage
		}
		if err := wire.ReadJSON(body, &answer); err != nil {
			return err
		}
		if answer.Kind != resource.Kind || json.Unmarshal(answer.Status, status) != nil {
			return wire.ErrMalformed
		}
		return nil
	}})
}
