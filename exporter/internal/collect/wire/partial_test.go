package wire

import (
	"bytes"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protowire"
	corev1 "k8s.io/api/core/v1"
)

func TestPodReadinessInBothEncodings(t *testing.T) {
	pod := func(phase corev1.PodPhase, conditions ...corev1.PodCondition) corev1.Pod {
		return corev1.Pod{Status: corev1.PodStatus{Phase: phase, Conditions: conditions}}
	}
	scheduled := corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionTrue}
	list := &corev1.PodList{Items: []corev1.Pod{
		pod(corev1.PodRunning, scheduled, corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionTrue}),
		pod(corev1.PodRunning, scheduled, corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse}),
		pod(""),
	}}
	for _, encoded := range encodings(t, list) {
		var got []any
		_, err := ReadList(bytes.NewReader(encoded), func(item *Item) error {
			var status PodReadiness
			err := item.DecodeStatus(&status)
			got = append(got, string(status.Phase), status.Ready())
			return err
		})
		if diff := cmp.Diff([]any{"Running", true, "Running", false, "", false}, got); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	}
}

func TestDataInBothEncodings(t *testing.T) {
	check := func(lists [][]byte, data func(*Item, string) ([]byte, error)) {
		for _, encoded := range lists {
			var got []string
			_, err := ReadList(bytes.NewReader(encoded), func(item *Item) error {
				value, err := data(item, "release")
				got = append(got, string(value))
				return err
			})
			if diff := cmp.Diff([]string{"record", ""}, got); err != nil || diff != "" {
				t.Errorf("%v\n%s", err, diff)
			}
		}
	}
	check(encodings(t, &corev1.SecretList{Items: []corev1.Secret{{Data: map[string][]byte{"a": []byte("b"), "release": []byte("record")}}, {}}}), Data[[]byte])
	check(encodings(t, &corev1.ConfigMapList{Items: []corev1.ConfigMap{{Data: map[string]string{"a": "b", "release": "record"}}, {}}}), Data[string])
}

func TestSchemaWithoutABottomIsMalformed(t *testing.T) {
	wrap := func(message []byte, numbers ...protowire.Number) []byte {
		for _, number := range numbers {
			message = protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), message)
		}
		return message
	}
	var schema []byte
	for depth := range maxSchemaDepth + 2 {
		if depth == 50 || depth == maxSchemaDepth+1 {
			err := new(CRDSchemas).Unmarshal(wrap(schema, validationSchema, versionSchema, crdVersions, objectSpec))
			if errors.Is(err, ErrMalformed) != (depth > maxSchemaDepth) {
				t.Errorf("%d levels gave %v", depth, err)
			}
		}
		schema = wrap(schema, itemsSchema, propsItems)
	}
}
