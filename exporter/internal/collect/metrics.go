package collect

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubedossier/kubedossier/exporter/internal/collect/kubeapi"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/wire"
	"github.com/kubedossier/kubedossier/internal/reason"
	"github.com/kubedossier/kubedossier/shared/lifecycle"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

const (
	deprecationMetric                     = "apiserver_requested_deprecated_apis"
	metricSince         lifecycle.Release = 19
	maxMetricsBytes                       = 1 << 30
	longestMetricsLine                    = 1 << 20
	maxSeries                             = 10_000
	longestMetricsDelay                   = 3 * time.Second
)

func planMetrics(e *export) task {
	if e.release != 0 && e.release < metricSince {
		return nothingToRead(reason.NoMetric.With(metricSince))
	}
	needs := grantURLs("/metrics")
	return task{finish: func(ctx context.Context) []snapshot.Coverage {
		err := e.client.Metrics(ctx, func(body io.Reader) (err error) {
			e.snapshot.DeprecatedRequests, err = readDeprecatedRequests(body)
			return err
		})
		return []snapshot.Coverage{outcome(wholeSource, err, needs)}
	}}
}

// awaitMetrics holds back the lists of APIs that may be deprecated without the exporter's knowledge,
// since they would set the metric themselves. It does not wait for a scrape so slow that it would cost them.
func (e *export) awaitMetrics() {
	if finished := e.finished[snapshot.SourceDeprecatedRequests]; finished != nil {
		select {
		case <-finished:
		case <-time.After(longestMetricsDelay):
		}
	}
}

var errMetricsTooLarge = &kubeapi.Error{Cause: kubeapi.Malformed, Reason: reason.MetricsTooLarge}

var metricLabel = regexp.MustCompile(`(\w+)="([-\w./]*)"`)

// readDeprecatedRequests reads Prometheus text up to the end of the one metric.
func readDeprecatedRequests(body io.Reader) ([]snapshot.DeprecatedRequest, error) {
	var requests []snapshot.DeprecatedRequest
	limited := &io.LimitedReader{R: body, N: maxMetricsBytes}
	lines := bufio.NewScanner(limited)
	lines.Buffer(make([]byte, 64<<10), longestMetricsLine)
	fromAPIServer, inMetric := false, false
	for len(requests) <= maxSeries && lines.Scan() {
		fromAPIServer = fromAPIServer || bytes.HasPrefix(lines.Bytes(), []byte("apiserver_"))
		series, ok := bytes.CutPrefix(lines.Bytes(), []byte(deprecationMetric+"{"))
		if !ok && inMetric {
			break
		}
		if inMetric = ok; ok && !bytes.HasSuffix(series, []byte("} 0")) {
			if request := deprecatedRequest(series); !ownRequest(request) {
				requests = append(requests, request)
			}
		}
	}
	switch err := lines.Err(); {
	case err != nil && !errors.Is(err, bufio.ErrTooLong):
		return nil, err
	case err != nil || limited.N == 0 || len(requests) > maxSeries:
		return nil, errMetricsTooLarge
	case !fromAPIServer:
		return nil, wire.ErrMalformed
	}
	slices.SortFunc(requests, func(a, b snapshot.DeprecatedRequest) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Version, b.Version),
			cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Subresource, b.Subresource))
	})
	return requests, nil
}

func deprecatedRequest(series []byte) snapshot.DeprecatedRequest {
	labels := map[string]string{}
	for _, match := range metricLabel.FindAllSubmatch(series, -1) {
		labels[string(match[1])] = string(match[2])
	}
	return snapshot.DeprecatedRequest{
		Group: labels["group"], Version: labels["version"], Resource: labels["resource"],
		Subresource: labels["subresource"], RemovedRelease: labels["removed_release"],
	}
}

// ownRequest reports whether an export could have set a series, which stays set until a restart.
func ownRequest(request snapshot.DeprecatedRequest) bool {
	api, ok := lifecycle.LookupResource(schema.GroupVersionResource{Group: request.Group, Version: request.Version, Resource: request.Resource})
	return ok && request.Subresource == "" && lostInUpgrade(api)
}
