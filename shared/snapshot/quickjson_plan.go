package snapshot

import (
	"reflect"
	"strings"
	"sync"
	"time"
)

// plan holds what reflection says of one type, so that it is asked once.
type plan struct {
	kind reflect.Kind
	// The commonest types, which are filled without reflection.
	isTime, isTexts, isLabels bool
	// cost is what one value counts towards maxMemory.
	cost int
	// inner is for what a pointer, a slice or a map holds.
	inner *plan
	// fields are in the order in which Encode writes them. A struct has fewer than 64.
	fields []plannedField
}

type plannedField struct {
	key   string
	index []int
	*plan
}

var snapshotPlan = sync.OnceValue(func() *plan { return planFor(reflect.TypeFor[Snapshot]()) })

func planFor(t reflect.Type) *plan {
	p := &plan{
		kind: t.Kind(), cost: int(t.Size()) + indexCosts[t],
		isTime: t == reflect.TypeFor[time.Time](), isTexts: t == reflect.TypeFor[[]string](), isLabels: t == reflect.TypeFor[map[string]string](),
	}
	switch {
	case p.kind == reflect.Pointer || p.kind == reflect.Slice || p.kind == reflect.Map:
		p.inner = planFor(t.Elem())
	case p.kind == reflect.Struct && !p.isTime:
		for _, field := range reflect.VisibleFields(t) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
				p.fields = append(p.fields, plannedField{key, field.Index, planFor(field.Type)})
			}
		}
	}
	return p
}

// position returns where a key is among the fields, or -1. It looks from a likely position onward first.
func (p *plan) position(key string, likely int) int {
	for i := range p.fields {
		if i += likely; i >= len(p.fields) {
			i -= len(p.fields)
		}
		if p.fields[i].key == key {
			return i
		}
	}
	return -1
}
