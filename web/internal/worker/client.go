//go:build js

package worker

import (
	"encoding/json"
	"syscall/js"
)

// Client is the page's end of the worker.
type Client struct {
	worker js.Value
	// waiting has a function for each request that is not yet answered, oldest first.
	waiting []func(Response, js.Value)
}

// Connect takes a worker that has started.
func Connect(worker js.Value) *Client {
	client := &Client{worker: worker}
	worker.Call("addEventListener", "message", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := args[0].Get("data")
		if message.Get("response").IsUndefined() {
			return nil // The worker has stopped, which the boot script reports.
		}
		var response Response
		if err := json.Unmarshal([]byte(message.Get("response").String()), &response); err != nil {
			panic(err) // This same program wrote it.
		}
		answered := client.waiting[0]
		client.waiting = client.waiting[1:]
		answered(response, message.Get("file"))
		return nil
	}))
	return client
}

// Send posts a request with an array of Files. Later it calls answered with the response and, for Save, a Blob.
func (c *Client) Send(request Request, files js.Value, answered func(response Response, saved js.Value)) {
	c.waiting = append(c.waiting, answered)
	c.worker.Call("postMessage", map[string]any{"request": toJSON(request), "files": files})
}

// Busy reports whether a request is not yet answered.
func (c *Client) Busy() bool { return len(c.waiting) > 0 }
