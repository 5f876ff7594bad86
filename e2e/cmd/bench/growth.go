//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kubedossier/kubedossier/e2e/internal/synthetic"
	"github.com/kubedossier/kubedossier/shared/words"
)

// measureGrowth prints how many times the CPU each command takes on ten times the objects.
func (b *bench) measureGrowth(ctx context.Context) error {
	if b.growth == 0 {
		return nil
	}
	fmt.Printf("\nCPU time on %s objects of one source, as a multiple of that on %s, and in seconds:\n\n", words.Number(10*b.growth), words.Number(b.growth))
	printHeader("Source", "analyze", "report", "diff", "redact")
	for _, growth := range synthetic.Growths {
		var small, large []*series
		for count, all := range map[int]*[]*series{b.growth: &small, 10 * b.growth: &large} {
			path := filepath.Join(b.scratch, fmt.Sprintf("grown-%d.json.gz", count))
			half := path + ".half.gz"
			_, err := writeSnapshot(path, growth.Snapshot(count))
			if _, halfErr := writeSnapshot(half, growth.Snapshot(count/2)); err != nil || halfErr != nil {
				return errors.Join(err, halfErr)
			}
			for _, args := range [][]string{
				{"analyze", path, "--fail-on", "never"}, {"report", path, "--out", path + ".html"}, {"diff", half, path}, {"redact", path, "--out", path + ".json"},
			} {
				*all = append(*all, &series{name: fmt.Sprintf("%s, %s of %d", args[0], growth.Name, count), command: append([]string{b.program}, args...)})
			}
		}
		if err := b.alternate(ctx, 0, slices.Concat(small, large)...); err != nil {
			return err
		}
		row := []string{growth.Name}
		for i := range small {
			row = append(row, fmt.Sprintf("%.1f (%s)", large[i].mean(clientCPU)/small[i].mean(clientCPU), large[i].cell(clientCPU)))
		}
		printRow(row...)
	}
	return nil
}
