//go:build js

package worker

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"syscall/js"

	"github.com/kubedossier/kubedossier/web/internal/screen"
)

// Serve opens the report, and then answers the page's requests, in order, for as long as the page lives.
func Serve() {
	var session screen.Session
	self := js.Global()
	self.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := args[0].Get("data")
		var request Request
		if err := json.Unmarshal([]byte(message.Get("request").String()), &request); err != nil {
			panic(err) // This same program wrote it.
		}
		var saved bytes.Buffer
		answered := answer(&session, request, filesIn(message.Get("files")), &saved)
		reply := map[string]any{"response": toJSON(answered), "file": newBlob(saved.Bytes())}
		if answered.Screen != nil {
			reply["printed"] = toJSON(answered.Screen.Printed) // The boot script takes this.
		}
		self.Call("postMessage", reply)
		return nil
	}))
	self.Call("postMessage", "started")
	if err := load(&session, self.Get("contents")); err != nil {
		self.Call("postMessage", map[string]any{"stopped": err.Error()}) // The boot script shows the static view.
		self.Call("close")
	}
	select {}
}

func toJSON(message any) string {
	encoded, err := json.Marshal(message)
	if err != nil {
		panic(err) // Messages hold only strings, numbers and lists.
	}
	return string(encoded)
}

func newBlob(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return js.Global().Get("Blob").New([]any{array})
}

func filesIn(list js.Value) []screen.File {
	const chunk = 1 << 20
	files := make([]screen.File, list.Length())
	for i := range files {
		blob := list.Index(i)
		files[i] = screen.File{Name: blob.Get("name").String(), Reader: bufio.NewReaderSize(&blobReader{blob: blob}, min(blob.Get("size").Int(), chunk))}
	}
	return files
}

// blobReader reads a file piece by piece, so that a log of any size fits in memory.
type blobReader struct {
	blob   js.Value
	offset int
}

func (r *blobReader) Read(into []byte) (n int, err error) {
	defer func() {
		if recover() != nil { // The browser's exception arrives as a panic.
			err = errors.New("the browser could not read it; if it is a directory, give the files in it")
		}
	}()
	piece := js.Global().Get("FileReaderSync").New().Call("readAsArrayBuffer", r.blob.Call("slice", r.offset, r.offset+len(into)))
	n = js.CopyBytesToGo(into, js.Global().Get("Uint8Array").New(piece))
	if r.offset += n; n == 0 {
		return 0, io.EOF
	}
	return n, nil
}
