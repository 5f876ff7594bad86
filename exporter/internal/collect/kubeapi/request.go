package kubeapi

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"math"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/kubedossier/kubedossier/internal/reason"
)

const (
	maxAttempts  = 4
	firstBackoff = 250 * time.Millisecond
	// maxOutages is how often a request is repeated for free, because the whole server was failing.
	maxOutages = 4
	// maxRetryAfter is the longest wait that is worth it. Flow control asks for up to 32 s.
	maxRetryAfter = time.Minute
	// localRoundTrip tells a server on this machine from the loopback end of a tunnel.
	localRoundTrip = 10 * time.Millisecond
)

// request is a GET, or a POST when it has a body.
type request struct {
	path, accept string
	query        url.Values
	body         []byte
	read         func(io.Reader) error
	// patience, unless it is zero, is how long the answer may take to begin.
	patience time.Duration
	// bulk sends the request through a connection of its own.
	bulk bool
}

// retry repeats a request while that may help. Its error is an *Error.
func (c *Client) retry(ctx context.Context, r *request) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.health.down, cancel)()

	for attempts, outages, backoff := 0, 0, firstBackoff; ; {
		failure := c.attempt(ctx, r)
		if failure == nil {
			return nil
		}
		failed := time.Now()
		suspect := failure.Cause == Disconnected || failure.Cause == TimedOut || serverTrouble(failure.Code)
		switch {
		case failure.Code == http.StatusNotAcceptable && r.accept != acceptJSON:
			r.accept = acceptJSON
			continue
		case failure.Code == http.StatusNotFound && r.bulk:
			// During an upgrade, only the API server that answered discovery may serve the resource.
			r.bulk = false
			continue
		case suspect && c.awaitServer(ctx, failed) && outages < maxOutages:
			outages++
		default:
			attempts++
		}
		switch {
		case c.health.failure() != nil:
			return c.health.failure()
		case attempts > 0 && attempts >= failure.attempts || failure.retryAfter > maxRetryAfter:
			return failure
		}
		if !sleep(ctx, max(failure.retryAfter, wait.Jitter(backoff, 0.5))-time.Since(failed)) {
			return cmp.Or(c.health.failure(), stopped(ctx))
		}
		backoff *= 2
	}
}

func (c *Client) attempt(ctx context.Context, r *request) *Error {
	if c.health.failure() != nil || c.slots.Acquire(ctx, 1) != nil {
		return stopped(ctx)
	}
	defer c.slots.Release(1)
	if c.limiter.Wait(ctx) != nil {
		<-ctx.Done() // The limiter gives up early when the turn would come after the deadline.
		return stopped(ctx)
	}

	bounded, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	go c.watchForSilence(bounded)
	err := c.exchange(bounded, r)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return stopped(ctx)
	case bounded.Err() != nil:
		return &Error{Cause: TimedOut, Reason: reason.TimedOut.With(c.timeout)}
	}
	return classify(err)
}

func (c *Client) exchange(ctx context.Context, r *request) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	address := c.base.JoinPath(r.path)
	address.RawQuery = r.query.Encode()
	method := http.MethodGet
	if r.body != nil {
		method = http.MethodPost
	}
	outgoing, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(r.body))
	if err != nil {
		return err
	}
	outgoing.Header.Set("Accept", r.accept)
	if r.body != nil {
		outgoing.Header.Set("Content-Type", acceptJSON)
	}
	if c.local.Load() {
		outgoing.Header.Set("Accept-Encoding", "identity")
	}

	client := c.shared
	if r.bulk {
		client = c.bulk
	}
	sent := time.Now()
	impatience := time.AfterFunc(cmp.Or(r.patience, math.MaxInt64), cancel)
	response, err := client.Do(outgoing)
	if err == nil {
		defer func() { _ = response.Body.Close() }()
	}
	if !impatience.Stop() {
		return &Error{Cause: Slow, Reason: reason.TimedOut.With(r.patience)}
	}
	if err != nil {
		return err
	}
	if !serverTrouble(response.StatusCode) {
		c.health.answered(sent)
	}
	if time.Since(sent) < localRoundTrip && isLoopback(c.base.Hostname()) {
		c.local.Store(true)
	}
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusCreated {
		return refusal(response)
	}
	return r.read(response.Body)
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}
