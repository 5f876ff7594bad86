package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protowire"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"pgregory.net/rapid"
)

// encodings returns a list as the API server's own types write it, in protobuf and in JSON.
func encodings(t interface{ Fatal(...any) }, list interface {
	runtime.Object
	Marshal() ([]byte, error)
}) [][]byte {
	list.GetObjectKind().SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("List"))
	raw, rawErr := list.Marshal()
	envelope, envelopeErr := (&runtime.Unknown{TypeMeta: runtime.TypeMeta{Kind: "List"}, Raw: raw}).Marshal()
	text, err := json.Marshal(list)
	if err := errors.Join(rawErr, envelopeErr, err); err != nil {
		t.Fatal(err)
	}
	return [][]byte{append([]byte(ProtobufMagic), envelope...), text}
}

func sample(items int) *corev1.ConfigMapList {
	list := &corev1.ConfigMapList{}
	for i := range items {
		list.Items = append(list.Items, corev1.ConfigMap{Data: map[string]string{"a": "b"}, ObjectMeta: metav1.ObjectMeta{
			Namespace: "shop", Name: fmt.Sprint("settings-", i), Labels: map[string]string{"app": "till"},
			ManagedFields: []metav1.ManagedFieldsEntry{{Manager: "helm", FieldsV1: metav1.NewFieldsV1(`{"f:data":{"f:a":{}}}`)}},
		}})
	}
	return list
}

func drawObject(t *rapid.T) corev1.ConfigMap {
	text, texts := rapid.StringN(0, 8, -1), rapid.MapOfN(rapid.StringN(0, 8, -1), rapid.String(), 0, 3)
	object := corev1.ConfigMap{Data: texts.Draw(t, "data"), ObjectMeta: metav1.ObjectMeta{
		Namespace: text.Draw(t, "namespace"), Name: text.Draw(t, "name"), Generation: 7,
		Labels: texts.Draw(t, "labels"), Annotations: texts.Draw(t, "annotations"),
	}}
	for _, controls := range rapid.SliceOfN(rapid.Bool(), 0, 2).Draw(t, "owners") {
		object.OwnerReferences = append(object.OwnerReferences, metav1.OwnerReference{
			APIVersion: text.Draw(t, "version"), Kind: text.Draw(t, "kind"), Name: text.Draw(t, "owner"), Controller: &controls,
		})
	}
	for _, seconds := range rapid.SliceOfN(rapid.Int64Range(1, 1<<32), 0, 3).Draw(t, "times") {
		object.ManagedFields = append(object.ManagedFields, metav1.ManagedFieldsEntry{
			Manager: text.Draw(t, "manager"), Operation: "Apply", APIVersion: text.Draw(t, "version"), Subresource: text.Draw(t, "subresource"),
			Time: &metav1.Time{Time: time.Unix(seconds, 0)}, FieldsV1: metav1.NewFieldsV1(`{"f:data":{}}`),
		})
	}
	return object
}

func TestReadListAgreesWithKubernetes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list := &corev1.ConfigMapList{Items: rapid.SliceOfN(rapid.Custom(drawObject), 0, 4).Draw(t, "items")}
		list.Continue = rapid.String().Draw(t, "token")
		var want []string
		for _, object := range list.Items {
			item := Item{Namespace: object.Namespace, Name: object.Name, Labels: pairs(object.Labels), Annotations: pairs(object.Annotations)}
			for _, owner := range object.OwnerReferences {
				if *owner.Controller {
					item.Controller = Owner{owner.APIVersion, owner.Kind, owner.Name}
				}
			}
			for _, entry := range object.ManagedFields {
				item.Managers = append(item.Managers, Manager{entry.Manager, "Apply", entry.APIVersion, entry.Subresource, entry.Time.UTC()})
			}
			want = append(want, describe(&item, object.Data))
		}
		for _, encoded := range encodings(t, list) {
			var got []string
			token, err := ReadList(bytes.NewReader(encoded), func(item *Item) error {
				var object corev1.ConfigMap
				err := item.Decode(&object)
				got = append(got, describe(item, object.Data))
				return err
			})
			if diff := cmp.Diff(want, got); err != nil || token != list.Continue || diff != "" {
				t.Fatalf("error %v, token %q, and:\n%s", err, token, diff)
			}
		}
	})
}

func pairs(values map[string]string) (sorted Pairs) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		sorted = append(sorted, Pair{key, []byte(values[key])})
	}
	return sorted
}

func describe(item *Item, data map[string]string) string {
	return fmt.Sprintf("%q", []any{item.Namespace, item.Name, item.Labels, item.Annotations, item.Managers, item.Controller, data})
}

func ignore(*Item) error { return nil }

func TestListThatStopsShortIsNeverWhole(t *testing.T) {
	for _, encoded := range encodings(t, sample(3)) {
		// The envelope's last two fields are empty, and come after the list.
		for length := range len(bytes.TrimSuffix(encoded, []byte("\x1a\x00\x22\x00"))) {
			if _, err := ReadList(bytes.NewReader(encoded[:length]), ignore); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Fatalf("%q gave %v", encoded[:length], err)
			}
		}
	}
}

func TestHugeObjectIsRefused(t *testing.T) {
	for _, text := range []string{
		string(protowire.AppendVarint([]byte(ProtobufMagic+"\x12\xff\xff\xff\x7f\x12"), maxObjectSize+1)),
		`{"items": [{"data": "` + strings.Repeat("a", maxObjectSize+1<<20),
	} {
		if _, err := ReadList(strings.NewReader(text), ignore); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%.40q gave %v", text, err)
		}
	}
}

func TestWhatIsNotAListIsMalformed(t *testing.T) {
	for _, text := range []string{
		"<html>", `["a"]`, `{"kind": "Status"}`, `{"items": 3}`, `{"items": [{"metadata": 3}]}`,
		ProtobufMagic + "\x08\x01", ProtobufMagic + "\x12\x04\x12\x02\x0a\x09",
	} {
		if _, err := ReadList(strings.NewReader(text), ignore); !errors.Is(err, ErrMalformed) {
			t.Errorf("%.40q gave %v", text, err)
		}
	}
}

func FuzzReadList(f *testing.F) {
	for _, encoded := range encodings(f, sample(2)) {
		f.Add(encoded)
	}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		items := 0
		_, _ = ReadList(bytes.NewReader(encoded), func(item *Item) error {
			if items++; items > len(encoded)/2 {
				t.Fatal("more objects than the input can hold")
			}
			return item.Decode(&corev1.ConfigMap{})
		})
	})
}

func BenchmarkReadList(b *testing.B) {
	encoded := encodings(b, sample(10_000))[0]
	b.SetBytes(int64(len(encoded)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := ReadList(bytes.NewReader(encoded), ignore); err != nil {
			b.Fatal(err)
		}
	}
}

func TestBothEncodingsGiveADeletionAndAStatus(t *testing.T) {
	when := metav1.NewTime(time.Unix(1_700_000_000, 0))
	list := &corev1.PodList{Items: []corev1.Pod{{
		ObjectMeta: metav1.ObjectMeta{
			Name: "a", Generation: 3, CreationTimestamp: when, DeletionTimestamp: &when, Finalizers: []string{"example.com/a", "example.com/b"},
			ManagedFields: []metav1.ManagedFieldsEntry{
				{Manager: "kubectl", FieldsV1: metav1.NewFieldsV1(`{"f:spec":{}}`)},
				{Manager: "operator", FieldsV1: metav1.NewFieldsV1(`{"f:metadata":{"f:finalizers":{"v:\"example.com/b\"":{}}}}`)},
			},
		},
		Status: corev1.PodStatus{Phase: corev1.PodFailed},
	}}}
	for _, encoded := range encodings(t, list) {
		var got []any
		_, err := ReadList(bytes.NewReader(encoded), func(item *Item) error {
			var status corev1.PodStatus
			err := item.DecodeStatus(&status)
			got = []any{item.Generation, item.Created, item.Deleted, len(item.Finalizers), item.FinalizerManager("example.com/a"), item.FinalizerManager("example.com/b"), status.Phase}
			return err
		})
		if diff := cmp.Diff([]any{3, when.Time, when.Time, 2, "", "operator", corev1.PodFailed}, got); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	}
}
