package snapshot

import (
	"fmt"

	"github.com/kubedossier/kubedossier/shared/words"
)

// The limits on one file. docs/limits.md states them.
const (
	maxBytes  = 256 << 20 // of the file, and of all that is unpacked from it
	maxLayers = 3         // of gzip or zip
	maxDepth  = 32
	// Three bytes of JSON can become a struct of hundreds, so size alone does not bound memory.
	maxListItems = 1_000_000
	maxItems     = 4_000_000
	maxFields    = 16_000_000
)

// Fewer items than fewItems fit whatever they are. A file of more than smallFile bytes seldom has so few.
const (
	fewItems  = 250_000
	smallFile = 16 << 20
)

const exportLess = "export less, with -n or by skipping resources"

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB; %s", maxBytes>>20, exportLess)

// measure checks nesting and counts before anything is built. It leaves the syntax to the parser.
func (d *decoder) measure(data []byte) error {
	var open [maxDepth + 1]struct {
		list  bool
		items int
	}
	depth := 0
	for i := 0; i < len(data); i++ {
		switch c := data[i]; c {
		case '"':
			i = stringEnd(data, i)
		case '{', '[':
			if depth++; depth > maxDepth {
				return fmt.Errorf("this JSON is nested more than %d levels deep, which no snapshot is; %s", maxDepth, useSnapshot)
			}
			open[depth].list, open[depth].items = c == '[', 0
			if c == '[' {
				open[depth].items++
				d.items--
			}
		case '}', ']':
			depth = max(depth-1, 0)
		case ':':
			d.fields--
		case ',':
			if !open[depth].list {
				continue
			}
			d.items--
			if open[depth].items++; open[depth].items > maxListItems {
				return overLimit(maxListItems, "items in one list")
			}
		}
	}
	if d.items < 0 {
		return overLimit(maxItems, "list items")
	}
	if d.fields < 0 {
		return overLimit(maxFields, "fields")
	}
	if maxItems-d.items < fewItems {
		return nil
	}
	return d.weigh(data)
}

func overLimit(limit int, what string) error {
	return fmt.Errorf("the file holds more than the limit of %s %s; %s", words.Number(limit), what, exportLess)
}
