package state

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/yaml"

	"github.com/kubedossier/kubedossier/internal/tree"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

func decode[T any](t *testing.T, text string) (into T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &into); err != nil {
		t.Fatal(err)
	}
	return into
}

func observe(t *testing.T, text string) snapshot.ObjectState {
	t.Helper()
	return Observed(FromDocument(decode[any](t, text)))
}

const deployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: shop, name: cart, generation: 2},
  spec: {replicas: 0, selector: {matchLabels: {app: cart}}, template: {metadata: {labels: {app: cart}}, spec: {
    serviceAccountName: cart, hostPID: true, nodeSelector: {pool: a}, tolerations: [{operator: Exists}],
    volumes: [{name: a, secret: {secretName: tls, optional: true}}, {name: b, nfs: {server: s, path: /}}],
    containers: [{name: main, image: "example.com/cart:1", ports: [{name: web, containerPort: 80}], resources: {limits: {cpu: 500m}},
      securityContext: {runAsUser: 0, allowPrivilegeEscalation: false},
      env: [{name: A, valueFrom: {secretKeyRef: {name: db, key: a}}}, {name: B, valueFrom: {secretKeyRef: {name: db, key: b}}}]}]}}},
  status: {observedGeneration: 1}}`

// The exporter gets built-in kinds as structs, and a bundle or a manifest gives them as maps.
func TestAStructAndAMapGiveTheSameState(t *testing.T) {
	const service = `{apiVersion: v1, kind: Service, metadata: {name: cart},
	  spec: {type: LoadBalancer, clusterIP: None, selector: {app: cart}, ports: [{port: 80, targetPort: web}, {port: 81, targetPort: 8081}, {port: 82}]}}`
	const ingress = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: cart},
	  spec: {rules: [{http: {paths: [{backend: {service: {name: cart, port: {number: 80}}}}, {backend: {service: {name: cart, port: {name: web}}}}]}}]}}`
	for text, typed := range map[string]any{deployment: &appsv1.Deployment{}, service: &corev1.Service{}, ingress: &networkingv1.Ingress{}} {
		document := decode[any](t, strings.ReplaceAll(text, "\t", " "))
		encoded, _ := json.Marshal(document)
		if err := json.Unmarshal(encoded, typed); err != nil {
			t.Fatal(err)
		}
		object := FromDocument(document)
		want := Observed(object)
		object.Content = tree.Of(typed)
		if diff := cmp.Diff(want, Observed(object)); diff != "" || len(want.References) == 0 {
			t.Errorf("%s (-map +struct):\n%s", object.Kind, diff)
		}
	}
}

func TestAWorkloadIsReduced(t *testing.T) {
	state := observe(t, deployment)
	var references []string
	for _, r := range state.References {
		references = append(references, fmt.Sprintf("%s %s%s %t", r.Kind, r.Name, r.Selector, r.Optional))
	}
	got := []any{references, state.Pods.Wanted, state.Pods.Baseline, state.Pods.Restricted, state.Pods.Tolerates, state.Status.Stale}
	want := []any{
		[]string{"Pod app=cart true", "ServiceAccount cart false", "Node pool=a false", "Secret tls true", "Secret db false"},
		0, []string{"hostPID"}, []string{"volumes", "capabilities", "runAsNonRoot", "runAsUser", "seccompProfile"}, []string{"*"}, true,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheConventionsOfStatus(t *testing.T) {
	for body, unwell := range map[string]bool{
		``: false,
		`status: {conditions: [{type: Ready, status: "True"}, {type: Degraded, status: "False"}]}`:   false,
		`status: {conditions: [{type: Accepted, status: Unknown, reason: Pending}]}`:                 false,
		`status: {conditions: [{type: Ready, status: "False", reason: Suspended}]}`:                  false,
		`spec: {paused: true}, status: {conditions: [{type: Ready, status: "False"}]}`:               false,
		`status: {phase: Running, observedGeneration: 3}`:                                            false,
		`status: {conditions: [{type: Ready, status: "False"}]}`:                                     true,
		`status: {conditions: [{type: ComparisonError}]}`:                                            true,
		`status: {parents: [{conditions: [{type: ResolvedRefs, status: "False"}]}]}`:                 true,
		`status: {health: {status: Degraded}}`:                                                       true,
		`status: {observedGeneration: 2}`:                                                            true,
		`status: {conditions: none, phase: {of: 1}, observedGeneration: abc, health: [1], state: 3}`: false,
	} {
		if got := observe(t, `{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, generation: 3}, `+body+`}`).Status != nil; got != unwell {
			t.Errorf("%s: unwell is %t", body, got)
		}
	}
}

func TestOnlyLabelsThatASelectorUsesAreKept(t *testing.T) {
	keys := SelectorKeys{}
	selecting := observe(t, deployment)
	keys.AddFrom(&selecting)
	state := snapshot.ObjectState{Labels: map[string]string{
		"app": "cart", "owner": "a secret", EnforceLabel: "baseline", "pod-security.kubernetes.io/note": "secret", VersionLabel: "secret",
	}}
	keys.KeepLabels(&state)
	if diff := cmp.Diff(map[string]string{"app": "cart", EnforceLabel: "baseline"}, state.Labels); diff != "" {
		t.Error(diff)
	}
}

// A list gives an object's content without its metadata.
func TestASecretThatIsNamedAfterItsMaker(t *testing.T) {
	for _, kind := range [][2]string{{"bitnami.com", "SealedSecret"}, {"external-secrets.io", "ExternalSecret"}} {
		state := Declared(Object{Group: kind[0], Kind: kind[1], Name: "db", Content: tree.Of(map[string]any{"spec": map[string]any{}})})
		want := []snapshot.Reference{{Field: "metadata.name", Kind: "Secret", Name: "db", Optional: true, Creates: true}}
		if diff := cmp.Diff(want, state.References); diff != "" {
			t.Errorf("%s:\n%s", kind[1], diff)
		}
	}
}
