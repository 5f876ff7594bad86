package snapshot

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"testing"
)

func fixture(t testing.TB) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTheQuickReaderTakesEveryField(t *testing.T) {
	var indented bytes.Buffer
	if err := json.Indent(&indented, fixture(t), "\r", "\t"); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{string(fixture(t)), indented.String()} {
		quick, careful := newDecoder(), newDecoder()
		got, ok := quick.parseSmall([]byte(file))
		want, err := careful.parseAny([]byte(file))
		if !ok || err != nil || !reflect.DeepEqual(got, want) || *quick != *careful {
			t.Errorf("one pass gave %t and left %+v; with measuring, the error is %v and %+v is left", ok, quick, err, careful)
		}
	}
}

func FuzzUnmarshalAgreesWithEncodingJSON(f *testing.F) {
	f.Add(fixture(f))
	for _, seed := range []string{
		`{"kind":"a\u00e9\"\\","exporter":"` + "\xff" + `","takenAt":"2026-01-02T03:04:05Z","anonymized":false,"kubeadm":null}`,
		`{"kubeadm":{"extraArgs":{"a":[],"a":null,"b":[{"withheld":0},null]}},"caller":{"groups":[],"rules":{}}}`,
		`{"takenAt":"2026-01-02T03:04:05+02:00","rbac":{"roles":[{"aggregationLabels":{"a":"b","a":"c","d":null}}]}}`,
		`{"services":[{"ports":[2147483648]}]}`, `{"formatVersion":01}`, `{"formatVersion":1.5}`, `{"formatVersion":-1}`,
		`{"caller":{"user":"a"},"caller":{"groups":[null]}}`, `{"KIND":"a"}`, `{"nodes":[{},]}`, `{"kind":"a",}`, `{} x`, "{\"kind\":\"a\n\"}",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var got, want Snapshot
		gotErr, wantErr := unmarshal(string(data), &got), json.Unmarshal(data, &want)
		if toUTC(reflect.ValueOf(&want)); (gotErr == nil) != (wantErr == nil) || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v (%v), want %+v (%v)", got, gotErr, want, wantErr)
		}
	})
}
