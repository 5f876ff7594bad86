//go:build js

package worker

import (
	"bytes"
	"encoding/json"
	"fmt"
	"syscall/js"

	"github.com/kubedossier/kubedossier/shared/analysis"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/web/internal/screen"
)

// load opens what the report holds, which the boot script has unpacked to JSON.
func load(session *screen.Session, contents js.Value) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = ownFault(fault)
		}
	}()
	var options analysis.Options
	if err := json.Unmarshal([]byte(contents.Get("options").String()), &options); err != nil {
		return fmt.Errorf("this report's options: %w", err)
	}
	if rules := contents.Get("rules"); rules.Truthy() {
		if err := json.Unmarshal(bytesOf(rules), &session.Rules); err != nil {
			return fmt.Errorf("this report's rules: %w", err)
		}
	}
	var snapshots []*snapshot.Snapshot
	for unread := contents.Get("snapshots"); unread.Length() > 0; { // Taking each out lets the browser free it.
		s, err := snapshot.Decode(bytes.NewReader(bytesOf(unread.Call("shift"))))
		if err != nil {
			return fmt.Errorf("this report: %w", err)
		}
		snapshots = append(snapshots, s)
	}
	return session.Load(snapshots, options)
}

func bytesOf(buffer js.Value) []byte {
	array := js.Global().Get("Uint8Array").New(buffer)
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
