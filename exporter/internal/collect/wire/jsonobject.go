package wire

import (
	"bytes"
	"io"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// ReadObject decodes one JSON object.
func ReadObject(r io.Reader) (*Item, error) {
	d := new(jsonDecoder).start(r)
	if d.object(); d.err != nil {
		return nil, d.err
	}
	if d.item.Name == "" {
		return nil, malformed("not an object")
	}
	return &d.item, nil
}

// FromJSON returns the object in a JSON document.
func FromJSON(document []byte) (*Item, error) { return ReadObject(bytes.NewReader(document)) }

// object takes the metadata apart as it passes, and keeps the text of the other members for Decode.
func (d *jsonDecoder) object() {
	item := &d.item
	body := item.body[:0]
	body = append(body, '{')
	item.reset()
	d.budget.N, d.values = maxObjectSize, d.values[:0]
	for name := range d.members() {
		if name == "metadata" {
			d.metadata()
			continue
		}
		if len(body) > 1 {
			body = append(body, ',')
		}
		body, _ = jsontext.AppendQuote(body, name) // The name is valid UTF-8.
		start := len(body) + 1
		body = append(append(body, ':'), d.raw()...)
		if name == "status" {
			item.status = body[start:]
		}
	}
	body = append(body, '}')
	item.body = body
}

func (d *jsonDecoder) metadata() {
	item := &d.item
	for name := range d.members() {
		switch name {
		case "name":
			item.Name = string(d.text())
		case "namespace":
			item.Namespace = d.repeated()
		case "labels":
			item.Labels = d.pairs(item.Labels)
		case "annotations":
			item.Annotations = d.pairs(item.Annotations)
		case "ownerReferences":
			for range d.elements() {
				d.owner()
			}
		case "managedFields":
			for range d.elements() {
				d.manager()
			}
		case "generation":
			d.decode(&item.Generation)
		case "creationTimestamp":
			item.Created = d.time()
		case "deletionTimestamp":
			item.Deleted = d.time()
		case "finalizers":
			d.decode(&item.Finalizers)
		default:
			d.raw()
		}
	}
}

func (d *jsonDecoder) pairs(pairs Pairs) Pairs {
	for key := range d.members() {
		pairs = append(pairs, Pair{key, d.text()})
	}
	slices.SortFunc(pairs, byKey)
	return pairs
}

func (d *jsonDecoder) owner() {
	var reference struct {
		Owner
		Controller bool
	}
	if d.decode(&reference); reference.Controller {
		d.item.Controller = reference.Owner
	}
}

func (d *jsonDecoder) manager() {
	var manager Manager
	var fields []byte
	for name := range d.members() {
		switch name {
		case "manager":
			manager.Name = d.repeated()
		case "operation":
			manager.Operation = d.repeated()
		case "apiVersion":
			manager.APIVersion = d.repeated()
		case "subresource":
			manager.Subresource = d.repeated()
		case "time":
			manager.Time = d.time()
		case "fieldsV1":
			start := len(d.values)
			d.values = append(d.values, d.raw()...)
			fields = d.values[start:]
		default:
			d.raw()
		}
	}
	d.item.Managers, d.item.fields = append(d.item.Managers, manager), append(d.item.fields, fields)
}

func (d *jsonDecoder) time() (t time.Time) {
	if text := d.text(); len(text) > 0 && t.UnmarshalText(text) != nil {
		d.fail(errShape)
	}
	return t.UTC()
}
