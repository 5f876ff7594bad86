package wire

import (
	"bufio"
	"errors"
	"io"
	"sync"
)

// readers spares each of a cluster's hundreds of small lists a buffer of its own.
var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 64<<10) }}

// ReadList hands each object of a protobuf or JSON list to visit, and returns the list's continue
// token. It reads whole objects and PartialObjectMetadata alike. A list that stops short is an error.
func ReadList(r io.Reader, visit func(*Item) error) (string, error) {
	buffered := readers.Get().(*bufio.Reader)
	buffered.Reset(r)
	defer func() {
		buffered.Reset(nil)
		readers.Put(buffered)
	}()

	start, err := buffered.Peek(len(ProtobufMagic))
	if err != nil {
		return "", unexpected(err)
	}
	if string(start) == ProtobufMagic {
		return readProtobufList(buffered, visit)
	}
	return readJSONList(buffered, visit)
}

// unexpected turns the end of the input into an error, for callers that know there must be more.
func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// interned holds one copy of each string that repeats between the objects of a list.
type interned map[string]string

func (known interned) get(text []byte) string {
	copied, ok := known[string(text)]
	if !ok {
		copied = string(text)
		known[copied] = copied
	}
	return copied
}
