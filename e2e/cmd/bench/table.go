//go:build linux

package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/shared/words"
)

// printMachine says what the figures were measured on, and how busy that was beforehand.
func printMachine(runs int) {
	find := func(path, pattern string) string {
		text, _ := os.ReadFile(path) // A figure is worth printing without this.
		if match := regexp.MustCompile(pattern).FindSubmatch(text); match != nil {
			return string(match[1])
		}
		return "unknown"
	}
	fmt.Printf("Means of %s on %s (%s), with %s and a load average of %s at the start.\n", words.Count(runs, "run"),
		words.Count(runtime.NumCPU(), "core"), find("/proc/cpuinfo", `model name\s*: (.*)`), runtime.Version(), find("/proc/loadavg", `^(\S+)`))
}

func printComparison(ours, theirs *series) {
	printHeader("Tool", "Wall s", "Client CPU s", "Peak RSS MB", "API server CPU s")
	for _, s := range []*series{ours, theirs} {
		printRow(s.name, s.wallWithRange(), s.cell(clientCPU), s.cell(peakRSS), s.cell(serverCPU))
	}
	ratios := []string{"kubent ÷ kubedossier"}
	for m := range metrics {
		ratios = append(ratios, fmt.Sprintf("%.1f", theirs.mean(m)/ours.mean(m)))
	}
	printRow(ratios...)
}

func printHeader(titles ...string) {
	printRow(titles...)
	fmt.Println("|---|" + strings.Repeat("---:|", len(titles)-1))
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func (s *series) sorted(m metric) (values []float64) {
	for _, cost := range s.samples {
		values = append(values, cost[m])
	}
	slices.Sort(values)
	return values
}

// mean suits the runs better than a median: some meet a garbage collection of the API server and
// some do not, so a median is that of one kind or of the other, by chance.
func (s *series) mean(m metric) (mean float64) {
	for _, cost := range s.samples {
		mean += cost[m] / float64(len(s.samples))
	}
	return mean
}

func (s *series) cell(m metric) string {
	if m == peakRSS {
		return fmt.Sprintf("%.0f", s.mean(m))
	}
	return fmt.Sprintf("%.2f", s.mean(m))
}

func (s *series) wallWithRange() string {
	values := s.sorted(wallTime)
	return fmt.Sprintf("%s (%.2f to %.2f)", s.cell(wallTime), values[0], values[len(values)-1])
}
