package snapshot

import (
	"fmt"
	"reflect"
)

// maxMemory bounds an estimate of the bytes that a file takes to analyse, so that the process stays
// within 1 GB. Counts cannot: one item takes 16 bytes and another a thousand.
const maxMemory = 700 << 20

// indexCosts holds what the rules' indexes add to each item of some types, as measured.
var indexCosts = map[reflect.Type]int{
	reflect.TypeFor[Subject]():     400,
	reflect.TypeFor[Symptom]():     1500,
	reflect.TypeFor[CRD]():         800,
	reflect.TypeFor[ObjectState](): 500,
}

// weigh adds up the items of every list by their types. It needs JSON that measure has accepted.
func (d *decoder) weigh(data []byte) error {
	d.memory -= len(data)
	unknown := &plan{}
	var open [maxDepth + 1]*plan
	open[0] = unknown
	depth, next, key := 0, snapshotPlan(), []byte(nil)
	for i := 0; i < len(data); i++ {
		switch c := data[i]; c {
		case '"':
			start := i + 1
			i = stringEnd(data, i)
			key = data[start:i]
		case ':':
			next = open[depth].inner
			if at := open[depth].position(string(key), 0); at >= 0 {
				next = open[depth].fields[at].plan
			}
		case '{', '[':
			if next != nil && next.kind == reflect.Pointer {
				d.memory, next = d.memory-next.inner.cost, next.inner
			}
			if depth++; next == nil {
				next = unknown
			}
			open[depth] = next
			fallthrough
		case ',':
			if next = open[depth].inner; next != nil {
				d.memory -= next.cost
			}
		case '}', ']':
			depth = max(depth-1, 0)
		}
	}
	if d.memory < 0 {
		return fmt.Errorf("the snapshot would take more than the limit of %d MiB of memory; %s", maxMemory>>20, exportLess)
	}
	return nil
}
