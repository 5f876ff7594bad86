// Package wire decodes the API server's lists as they stream in, one object at a time, so that
// memory does not grow with a response.
package wire

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

// maxObjectSize bounds one object. etcd stores at most 1.5 MiB by default.
const maxObjectSize = 32 << 20

var (
	// ErrMalformed marks a response that arrived but is not what was asked for.
	ErrMalformed = errors.New("malformed response")
	// ErrTooLarge refuses one object or one JSON document. Its text is fit for a snapshot.
	ErrTooLarge = fmt.Errorf("the server's answer holds an object larger than %d MiB", maxObjectSize>>20)
)

func malformed(cause any) error { return fmt.Errorf("%w: %v", ErrMalformed, cause) }

// Item is one object. A decoder reuses it: its strings may be kept, its slices may not.
type Item struct {
	Namespace, Name     string
	Labels, Annotations Pairs
	Managers            []Manager
	// Controller is the controlling owner, and zero when there is none.
	Controller Owner
	Generation int
	// Deleted is zero unless the object is being deleted.
	Created, Deleted time.Time
	Finalizers       []string

	body     []byte
	protobuf bool
	// status is set for JSON, and fields holds the fieldsV1 of each of Managers.
	status []byte
	fields [][]byte
	// typed is what Typed has returned.
	typed any
}

// Manager is a managedFields entry without its fields.
type Manager struct {
	Name, Operation, APIVersion, Subresource string
	Time                                     time.Time
}

// Owner is an owner reference.
type Owner struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Name       string `json:"name"`
}

// Pair is a label or an annotation. Its value stays in the decoder's buffer, for most are never read.
type Pair struct {
	Key   string
	Value []byte
}

// Pairs holds labels or annotations, sorted by key.
type Pairs []Pair

func byKey(a, b Pair) int { return strings.Compare(a.Key, b.Key) }

// Get returns the value of a key, or "".
func (p Pairs) Get(key string) string {
	for _, pair := range p {
		if pair.Key == key {
			return string(pair.Value)
		}
	}
	return ""
}

// Map returns the pairs as a new map, or nil when there are none.
func (p Pairs) Map() map[string]string {
	if len(p) == 0 {
		return nil
	}
	values := make(map[string]string, len(p))
	for _, pair := range p {
		values[pair.Key] = string(pair.Value)
	}
	return values
}

// Decode fills in an object's fields apart from its metadata. A type without a protobuf
// Unmarshal method can be decoded only from JSON.
func (i *Item) Decode(object any) error { return i.decode(i.body, object) }

// DecodeStatus is Decode for the status alone, which costs a fraction of the whole. It leaves its
// argument as it is when there is none.
func (i *Item) DecodeStatus(status any) error {
	encoded := i.status
	if i.protobuf {
		encoded = new(protobufDecoder).find(i.body, objectStatus)
	}
	if len(encoded) == 0 {
		return nil
	}
	return i.decode(encoded, status)
}

// Typed returns the object as a type of k8s.io/api, without its metadata. It is decoded once for all
// who ask, so they must not change it. A kind that HasType refuses gives a map, and needs JSON.
func (i *Item) Typed(kind schema.GroupVersionKind) (any, error) {
	if i.typed != nil {
		return i.typed, nil
	}
	var object any = &map[string]any{}
	if typed, err := scheme.Scheme.New(kind); err == nil {
		object = typed
	}
	if err := i.Decode(object); err != nil {
		return nil, err
	}
	i.typed = object
	return object, nil
}

// HasType reports whether k8s.io/api has a type for a kind.
func HasType(kind schema.GroupVersionKind) bool { return scheme.Scheme.Recognizes(kind) }

// FinalizerManager returns the field manager that added a finalizer, or "".
func (i *Item) FinalizerManager(finalizer string) string {
	for index, fields := range i.fields {
		if bytes.Contains(fields, []byte(`"v:\"`+finalizer+`\""`)) {
			return i.Managers[index].Name
		}
	}
	return ""
}

// Manages reports whether managedFields show that a scalar field of some name is set, at any depth.
func (i *Item) Manages(name string) bool {
	key := []byte(`"f:` + name + `":{}`)
	for _, fields := range i.fields {
		if bytes.Contains(fields, key) {
			return true
		}
	}
	return false
}

func (i *Item) decode(encoded []byte, object any) error {
	if !i.protobuf {
		return Unmarshal(encoded, object)
	}
	message, ok := object.(interface{ Unmarshal([]byte) error })
	if !ok {
		return malformed("protobuf in place of JSON")
	}
	if err := message.Unmarshal(encoded); err != nil {
		return malformed(err)
	}
	return nil
}

func (i *Item) reset() {
	*i = Item{Labels: i.Labels[:0], Annotations: i.Annotations[:0], Managers: i.Managers[:0], Finalizers: i.Finalizers[:0], fields: i.fields[:0]}
}
