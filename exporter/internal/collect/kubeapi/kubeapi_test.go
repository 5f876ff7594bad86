package kubeapi

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/kubedossier/kubedossier/exporter/internal/collect/wire"
)

var pods = Resource{GroupVersionResource: schema.GroupVersionResource{Version: "v1", Resource: "pods"}}

func serve(t *testing.T, prefix string, handler http.HandlerFunc) *Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := New(&rest.Config{Host: server.URL + prefix}, 1, 0)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestPathsKeepTheServersPrefixAndEscapeNames(t *testing.T) {
	var got string
	client := serve(t, "/k8s/clusters/c-1", func(w http.ResponseWriter, r *http.Request) {
		got = r.RequestURI
		fmt.Fprint(w, `{"metadata": {"name": "a"}}`)
	})
	if _, err := client.Get(t.Context(), pods, "shop", "a b?c"); err != nil || got != "/k8s/clusters/c-1/api/v1/namespaces/shop/pods/a%20b%3Fc" {
		t.Errorf("asked for %s, with the error %v", got, err)
	}
	for _, name := range []string{"..", "a/proxy"} {
		got = ""
		if _, err := client.Get(t.Context(), pods, "shop", name); !HasCode(err, http.StatusNotFound) || got != "" {
			t.Errorf("%s asked for %s, with the error %v", name, got, err)
		}
	}
}

func TestLongCachedListFallsBackToPages(t *testing.T) {
	const total = 2500
	client := serve(t, "", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `{"items": [{"metadata": {"name": "0"}}`)
		for i := 1; i < total; i++ {
			if i == total-10 && r.URL.Query().Has("resourceVersion") {
				return
			}
			fmt.Fprintf(w, `, {"metadata": {"name": "%d"}}`, i)
		}
		fmt.Fprint(w, `]}`)
	})
	var names []string
	err := client.List(t.Context(), Query{Resource: pods, Cached: true}, func(item *wire.Item) error {
		names = append(names, item.Name)
		return nil
	})
	if slices.Sort(names); err != nil || len(names) != total || len(slices.Compact(names)) != total {
		t.Errorf("got %d objects and the error %v", len(names), err)
	}
}

func TestContinueTokenInProtobuf(t *testing.T) {
	raw, _ := (&metav1.Status{ListMeta: metav1.ListMeta{Continue: "onward"}}).Marshal()
	envelope, _ := (&runtime.Unknown{TypeMeta: runtime.TypeMeta{Kind: "Status"}, Raw: raw}).Marshal()
	if got := statusIn(append([]byte(wire.ProtobufMagic), envelope...)).Continue; got != "onward" {
		t.Errorf("got %q", got)
	}
}

func TestListGivesUpAtItsLimits(t *testing.T) {
	for _, test := range []struct {
		reason   string
		requests int64
		answer   func(w http.ResponseWriter, request int64)
	}{
		{"did not end", maxPages, func(w http.ResponseWriter, request int64) {
			fmt.Fprintf(w, `{"metadata": {"continue": "%d"}, "items": []}`, request)
		}},
		{"did not end", 2, func(w http.ResponseWriter, _ int64) { fmt.Fprint(w, `{"metadata": {"continue": "same"}, "items": []}`) }},
		{"larger than 32 MiB", 1, func(w http.ResponseWriter, _ int64) {
			fmt.Fprint(w, wire.ProtobufMagic+"\x12\xff\xff\xff\x7f\x12\xff\xff\xff\x3f")
		}},
		{"HTTP 410", 1 + maxExpiries, func(w http.ResponseWriter, _ int64) { w.WriteHeader(http.StatusGone) }},
		{"HTTP 429", 1, func(w http.ResponseWriter, _ int64) {
			w.Header().Set("Retry-After", "61")
			w.WriteHeader(http.StatusTooManyRequests)
		}},
	} {
		var requests atomic.Int64
		client := serve(t, "", func(w http.ResponseWriter, _ *http.Request) { test.answer(w, requests.Add(1)) })
		err := client.List(t.Context(), Query{Resource: pods}, func(*wire.Item) error { return nil })
		if !strings.Contains(fmt.Sprint(err), test.reason) || requests.Load() != test.requests {
			t.Errorf("got %q after %d requests, want %q after %d", err, requests.Load(), test.reason, test.requests)
		}
	}
}

func TestBadAddressIsNotQuoted(t *testing.T) {
	if _, err := New(&rest.Config{Host: "https://jo:hunter/2@127.0.0.1:1"}, 1, 0); err == nil || strings.Contains(err.Error(), "hunter") {
		t.Errorf("got %v", err)
	}
}

// Behind a load balancer, a connection of its own can reach an API server of another version.
func TestListThatIsNotFoundIsAskedOfTheServerThatAnsweredDiscovery(t *testing.T) {
	var protocols []string
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if protocols = append(protocols, r.Proto); r.ProtoMajor == 1 {
			w.WriteHeader(http.StatusNotFound)
			return
		}
		fmt.Fprint(w, `{"items": []}`)
	}))
	server.EnableHTTP2, server.TLS = true, &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	server.StartTLS()
	t.Cleanup(server.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	client, err := New(&rest.Config{Host: server.URL, TLSClientConfig: rest.TLSClientConfig{CAData: authority}}, 1, 0)
	if err == nil {
		err = client.List(t.Context(), Query{Resource: pods}, func(*wire.Item) error { return nil })
	}
	if err != nil || !slices.Equal(protocols, []string{"HTTP/1.1", "HTTP/2.0"}) {
		t.Errorf("asked over %v, with the error %v", protocols, err)
	}
}
