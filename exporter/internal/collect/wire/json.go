package wire

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// onePass decodes as encoding/json does, but does not check the whole text first, which is a third of the work.
var onePass = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

var errShape = malformed("not JSON of the expected shape")

// Unmarshal decodes a JSON document. Its error quotes none of it.
func Unmarshal(document []byte, into any) error {
	if json.Unmarshal(document, into, onePass) != nil {
		return errShape
	}
	return nil
}

// LongText is a string with many escapes, such as a manifest. It takes half the memory of a string to decode.
type LongText string

var unquoted = sync.Pool{New: func() any { return new([]byte) }}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (t *LongText) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	value, err := in.ReadValue()
	if err != nil || value.Kind() == 'n' {
		return err
	}
	if value.Kind() != '"' {
		return errShape
	}
	buffer := unquoted.Get().(*[]byte)
	defer unquoted.Put(buffer)
	*buffer, _ = jsontext.AppendUnquote((*buffer)[:0], value) // It replaces invalid UTF-8, as encoding/json does.
	*t = LongText(*buffer)
	return nil
}

// ReadJSON decodes one JSON value of at most maxObjectSize.
func ReadJSON(r io.Reader, value any) error {
	d := new(jsonDecoder).start(r)
	d.decode(value)
	return d.err
}

// jsonDecoder reads custom objects and CRDs, which have no protobuf form. After its first error it
// reads nothing more, and gives zero values.
type jsonDecoder struct {
	in jsontext.Decoder
	// budget is refilled before each object, so that it bounds an object and not the list.
	budget io.LimitedReader
	err    error

	item Item
	// values holds what the item's labels, annotations and managed fields point to.
	values []byte
	known  interned
}

// jsonDecoders spares each of a cluster's hundreds of lists the buffers that another has grown.
var jsonDecoders = sync.Pool{New: func() any { return new(jsonDecoder) }}

func (d *jsonDecoder) start(r io.Reader) *jsonDecoder {
	d.budget, d.err, d.known = io.LimitedReader{R: r, N: maxObjectSize}, nil, interned{}
	d.in.Reset(&d.budget, onePass)
	return d
}

func readJSONList(r io.Reader, visit func(*Item) error) (string, error) {
	d := jsonDecoders.Get().(*jsonDecoder).start(r)
	defer jsonDecoders.Put(d)
	var metadata struct{ Continue string }
	isList := false
	for name := range d.members() {
		switch name {
		case "items":
			isList = true
			for range d.elements() {
				if d.object(); d.err == nil {
					d.err = visit(&d.item)
				}
			}
		case "kind":
			isList = strings.HasSuffix(d.repeated(), "List") || isList
		case "metadata":
			d.decode(&metadata)
		default:
			d.raw()
		}
	}
	if d.err == nil && !isList {
		return "", malformed("not a list")
	}
	return metadata.Continue, d.err
}

// members yields the names in an object. The caller reads each one's value.
func (d *jsonDecoder) members() iter.Seq[string] {
	return func(yield func(string) bool) {
		for more := d.open('{'); more && !d.close('}'); {
			name := d.repeated()
			more = d.err == nil && yield(name)
		}
	}
}

// elements yields once for each value in an array, which the caller reads.
func (d *jsonDecoder) elements() func(func() bool) {
	return func(yield func() bool) {
		for more := d.open('['); more && !d.close(']'); {
			more = yield()
		}
	}
}

// open steps into an object or an array. It returns false for null.
func (d *jsonDecoder) open(bracket jsontext.Kind) bool {
	if d.err != nil {
		return false
	}
	token, err := d.in.ReadToken()
	if err == nil && token.Kind() != bracket && token.Kind() != 'n' {
		err = errShape
	}
	d.fail(err)
	return token.Kind() == bracket
}

// close steps out of an object or an array if nothing is left of it.
func (d *jsonDecoder) close(bracket jsontext.Kind) bool {
	if d.err != nil {
		return true
	}
	if next := d.in.PeekKind(); next != bracket && next != 0 {
		return false
	}
	_, err := d.in.ReadToken()
	d.fail(err)
	return true
}

// raw returns the next value as it is written. It is valid until the next read.
func (d *jsonDecoder) raw() jsontext.Value {
	if d.err != nil {
		return nil
	}
	value, err := d.in.ReadValue()
	d.fail(err)
	return value
}

// text returns a string, or nothing for null. It is valid until the next object.
func (d *jsonDecoder) text() []byte {
	start := len(d.values)
	switch value := d.raw(); {
	case d.err != nil, value.Kind() == 'n':
	case value.Kind() != '"':
		d.err = errShape
	case bytes.IndexByte(value, '\\') < 0 && utf8.Valid(value):
		d.values = append(d.values, value[1:len(value)-1]...)
	default:
		d.values, _ = jsontext.AppendUnquote(d.values, value) // It replaces invalid UTF-8, as encoding/json does.
	}
	return d.values[start:len(d.values):len(d.values)]
}

// repeated returns a string that other objects are likely to have too.
func (d *jsonDecoder) repeated() string {
	text := d.text()
	d.values = d.values[:len(d.values)-len(text)]
	return d.known.get(text)
}

func (d *jsonDecoder) decode(into any) {
	if d.err == nil {
		d.fail(json.UnmarshalDecode(&d.in, into))
	}
}

// fail records an error, and tells a wrong response from a connection that failed.
func (d *jsonDecoder) fail(err error) {
	if err == nil {
		return
	}
	_, syntax := errors.AsType[*jsontext.SyntacticError](err)
	_, mistyped := errors.AsType[*json.SemanticError](err)
	switch {
	case d.budget.N <= 0:
		d.err = ErrTooLarge
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		d.err = io.ErrUnexpectedEOF
	case syntax, mistyped:
		d.err = errShape
	default:
		d.err = err
	}
}
