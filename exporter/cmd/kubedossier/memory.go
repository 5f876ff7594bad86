package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// memoryAllowance is enough for a cluster of 50,000 objects.
	memoryAllowance = 100 << 20
	// memoryTarget is where the garbage collector starts to work harder, in place of letting the heap
	// grow. It keeps the largest snapshots within 1 GB.
	memoryTarget = 800 << 20
	// heapGrowth is by how many percent a heap that has outgrown the allowance grows between collections.
	heapGrowth = 70
)

// tuneGarbageCollector collects only when the allowance is used up, for as long as that leaves room
// to work in. That takes half the collections of Go's default, and has a lower peak. The user's own
// settings win.
func tuneGarbageCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(memoryAllowance)
	watchHeap(struct{}{})
}

// watchHeap runs after each collection, until the live heap takes three fifths of the allowance.
func watchHeap(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() < memoryAllowance*3/5 {
		runtime.AddCleanup(new(*byte), watchHeap, struct{}{})
		return
	}
	debug.SetGCPercent(heapGrowth)
	debug.SetMemoryLimit(memoryTarget)
}
