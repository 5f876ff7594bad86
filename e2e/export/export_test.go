//go:build e2e

package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kubedossier/kubedossier/e2e/internal/harness"
	"github.com/kubedossier/kubedossier/e2e/internal/lab"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

func TestExport(t *testing.T) {
	type check struct {
		name string
		run  func(*testing.T, *stagedCluster)
	}
	// 1.17 has no deprecation metric, 1.24 has a deprecated PodSecurityPolicy, and 1.34 deprecated Endpoints.
	for _, version := range []string{"1.17.5", "1.24.3", lab.Latest} {
		t.Run(version, func(t *testing.T) {
			c := stage(t, version)
			checks := []check{{"quiet", checkQuiet}, {"contents", checkContents}, {"repeatable", checkRepeatable}}
			if version == lab.Latest {
				checks = append(checks,
					check{"markers", checkMarkers}, check{"files", checkFiles}, check{"connecting", checkConnecting},
					check{"no bindings", checkNoBindings}, check{"some namespaces", checkSomeNamespaces}, check{"limits", checkLimits},
					check{"smallest role", checkSmallestRole}, check{"no secrets", checkNoSecrets})
			}
			for _, check := range append(checks, check{"cron job", checkCronJob}) {
				t.Run(check.name, func(t *testing.T) { check.run(t, c) })
			}
		})
	}
}

// checkQuiet holds an export to what it promises the server: reads only, each once, none deprecated.
func checkQuiet(t *testing.T, c *stagedCluster) {
	var output harness.Output
	requests := c.requestsOf(t, func() { output = harness.Run(t, c.admin, "export") })
	if !regexp.MustCompile(`^(Skipped.*metrics.\n)?Wrote .*\nIt holds .*\nIt leaves out .*\n$`).MatchString(output.Stderr) {
		t.Errorf("standard error has more or less than the summary:\n%s", output.Stderr)
	}

	lists, scraped := map[string]int{}, c.release < 19
	var fetched []string
	for _, request := range requests {
		resource := request.ObjectRef.Resource
		if !regexp.MustCompile(`^kubedossier/\S+ \(\w+/\w+\)$`).MatchString(request.UserAgent) {
			t.Errorf("%s came from %q", request.RequestURI, request.UserAgent)
		}
		if request.Annotations["k8s.io/deprecated"] != "" && resource != "podsecuritypolicies" {
			t.Errorf("%s is deprecated", request.RequestURI)
		}
		switch {
		case request.RequestURI == "/metrics":
			scraped = true
		case strings.Contains(request.RequestURI, "/kube-public/limitranges"): // A busy machine makes the export probe the server.
		case request.Verb == "list" && !strings.Contains(request.RequestURI, "labelSelector"):
			if lists[resource]++; lists[resource] > 1 || !scraped && (resource == "serviceaccounts" || strings.HasSuffix(request.ObjectRef.APIGroup, "example.com")) {
				t.Errorf("%s was listed twice, or before the metrics were scraped", resource)
			}
			if cached := strings.Contains(request.RequestURI, "resourceVersion=0"); cached && strings.HasPrefix(request.ObjectRef.APIGroup, "rbac") || !cached && resource == "secrets" {
				t.Errorf("%s has the wrong consistency", request.RequestURI)
			}
		case request.Verb == "get" && (resource == "secrets" || resource == "pods"):
			fetched = append(fetched, request.ObjectRef.Name)
		case request.Verb == "get" || request.Verb == "list" || request.Verb == "create" && strings.HasSuffix(resource, "reviews"):
		default:
			t.Errorf("%s %s is not a read", request.Verb, request.RequestURI)
		}
	}
	if len(lists) < 40 {
		t.Errorf("only %d resources were listed", len(lists))
	}
	slices.Sort(fetched)
	harness.Equal(t, "whole Pods and Secrets", slices.Compact(fetched), []string{"kube-apiserver-cp1", "sh.helm.release.v1.shop.v2"})
	harness.Equal(t, "series that the first export left for the second", harness.Export(t, c.admin).DeprecatedRequests, output.Snapshot(t).DeprecatedRequests)
}

func checkContents(t *testing.T, c *stagedCluster) {
	s := harness.Settled(t, c.admin)
	harness.Equal(t, "faults", len(harness.Faults(s)), 0)
	for _, source := range snapshot.ClusterSources() {
		if !s.HasAll(source) && (source != snapshot.SourceDeprecatedRequests || c.release >= 19) {
			t.Errorf("%s was not read whole", source)
		}
	}
	harness.Equal(t, "cluster", s.Cluster, snapshot.Cluster{Context: "lab", Server: c.URL(), Version: s.Cluster.Version})
	harness.Equal(t, "aggregated discovery", s.Discovery.Aggregated, c.release >= 30)
	harness.Equal(t, "knows the caller", s.Caller.User == lab.Admin, c.release >= 28)
	harness.Equal(t, "nodes", s.Nodes, []snapshot.Node{{Name: "cp1", KubeletVersion: "v1.17.5"}})
	harness.Equal(t, "events", len(s.Events) == 1 && s.Events[0].Count == 3 && s.Events[0].Shape == snapshot.ShapeDenied, true)
	// The server may add an Event of its own, when it checks a new Service against a cache that lags.
	staged := slices.DeleteFunc(harness.Objects(s, "events"), func(name string) bool { return name != "shop/refused" })
	harness.Equal(t, "listings of an Event that two groups serve", len(staged), 1)
	if c.release >= 19 {
		harness.Equal(t, "widgets", harness.Objects(s, "widgets"), []string{"shop/one"})
	}

	var versions []string
	for _, group := range s.Discovery.Groups {
		for _, version := range group.Versions {
			versions = append(versions, strings.TrimPrefix(group.Name+"/"+version.Version, "/"))
		}
	}
	listed := regexp.MustCompile(`"versions":\[[^\]]*\]`).FindAllString(harness.Kubectl(t, c.Cluster, "get", "--raw=/apis"), -1)
	want := []string{"v1"}
	for _, match := range regexp.MustCompile(`"groupVersion":"([^"]+)"`).FindAllStringSubmatch(strings.Join(listed, ""), -1) {
		want = append(want, match[1])
	}
	if s.Discovery.Aggregated { // The two forms order groups of equal priority differently.
		slices.Sort(versions)
		slices.Sort(want)
	}
	harness.Equal(t, "versions", versions, want)

	harness.Equal(t, "services", s.Services, []snapshot.Service{
		{Namespace: "shop", Name: "absent", Missing: true},
		{Namespace: "shop", Name: "guard", Type: "ClusterIP", Ports: []int32{443}, HasSelector: true, Endpoints: &snapshot.Endpoints{Ready: 1, NotReady: 1}},
	})
	webhooks := s.Webhooks[0].Webhooks
	harness.Equal(t, "webhooks", fmt.Sprintln(webhooks[0].Selective, webhooks[1].Selective, webhooks[1].FailurePolicy, webhooks[1].Client.URL),
		"true false Ignore https://127.0.0.1:1\n")
	selected, images := []string{"guard"}, []string{"registry.example.com/guard:1"}
	harness.Equal(t, "workloads", s.Workloads, []snapshot.Workload{
		{Kind: "Pod", Namespace: "kube-system", Name: "kube-apiserver-cp1", ServiceAccount: "default", Phase: "Pending"},
		{Kind: "ReplicaSet", Namespace: "shop", Name: "canary-a", ServiceAccount: "canary"},
		{Kind: "Deployment", Namespace: "shop", Name: "guard", ServiceAccount: "guard", SelectedBy: selected, Images: images},
		{Kind: "Pod", Namespace: "shop", Name: "guard-1", ServiceAccount: "guard", SelectedBy: selected, Images: images, Phase: "Pending"},
		{Kind: "Job", Namespace: "shop", Name: "migrate", ServiceAccount: "default"},
		{Kind: "ReplicationController", Namespace: "shop", Name: "relic", ServiceAccount: "default"},
	})

	release := func(name, driver string, revisions ...snapshot.HelmRevision) snapshot.HelmRelease {
		return snapshot.HelmRelease{
			Namespace: "shop", Name: name, Driver: driver, Revisions: revisions, Revision: len(revisions), Chart: "login", ChartVersion: "1.2.3",
			Objects: []snapshot.HelmObject{
				{APIVersion: "v1", Kind: "Secret", Name: name + "-login"},
				{APIVersion: "v1", Kind: "ConfigMap", Name: name + "-farewell", Hook: []string{"pre-delete"}},
			},
		}
	}
	for i := range s.HelmReleases { // These vary from run to run, and 1.17 records no field manager.
		s.HelmReleases[i].Size, s.HelmReleases[i].Manager = 0, ""
		for j := range s.HelmReleases[i].Revisions {
			s.HelmReleases[i].Revisions[j].Updated = time.Time{}
		}
	}
	harness.Equal(t, "Helm releases", s.HelmReleases, []snapshot.HelmRelease{
		release("mapped", "ConfigMap", snapshot.HelmRevision{Number: 1, Status: "deployed"}),
		release("shop", "Secret", snapshot.HelmRevision{Number: 1, Status: "superseded"}, snapshot.HelmRevision{Number: 2, Status: "deployed"}),
	})

	harness.Equal(t, "control plane", s.ControlPlane, []snapshot.Component{{
		Name: "kube-apiserver", Namespace: "kube-system", Pod: "kube-apiserver-cp1", Node: "cp1", Version: "v1.21.2",
		Flags: []snapshot.Flag{
			{Name: "authorization-mode", Value: "Node,RBAC"}, {Name: "profiling", Value: "true"},
			{Name: "oidc-client-id", Withheld: 1}, {Name: "oidc-client-id", Withheld: 2}, {Name: "oidc-client-id", Withheld: 3},
			{Name: "etcd-servers", Value: "https://10.0.0.1:2379", Withheld: 1}, {Name: "v", Withheld: 1},
		},
	}})
	harness.Equal(t, "kubeadm", s.Kubeadm.ExtraArgs, map[string][]snapshot.Flag{"kube-apiserver": {
		{Name: "oidc-client-id", Withheld: 2}, {Name: "profiling", Value: "false"}, {Name: "token-auth-file", Withheld: 1},
	}})
}

func checkRepeatable(t *testing.T, c *stagedCluster) {
	harness.Settled(t, c.admin)
	export := func(args ...string) string {
		output := harness.Run(t, c.admin, append([]string{"export"}, args...)...)
		output.Snapshot(t)
		return regexp.MustCompile(`"takenAt": ?"[^"]*"`).ReplaceAllString(output.Stdout, "")
	}
	first := export()
	harness.Equal(t, "a second export", export(), first)
	harness.Equal(t, "a consistent export, one request at a time", export("--consistent", "--concurrency=1"), first)
}
