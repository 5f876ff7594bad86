package wire

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// ProtobufMagic starts every protobuf response.
const ProtobufMagic = "k8s\x00"

// The field numbers come from apimachinery's generated.proto files.
const (
	envelopeRaw = 2 // runtime.Unknown

	listMetadata, listItems      = 1, 2
	listContinue                 = 3 // ListMeta
	objectMetadata, objectStatus = 1, 3

	metaName, metaNamespace        = 1, 3
	metaGeneration, metaFinalizers = 7, 14
	metaCreated, metaDeleted       = 8, 9
	metaLabels, metaAnnotations    = 11, 12
	metaOwners, metaManagedFields  = 13, 17

	pairKey, pairValue = 1, 2

	ownerKind, ownerName, ownerAPIVersion, ownerController = 1, 3, 5, 6

	managerName, managerOperation, managerAPIVersion, managerTime, managerSubresource = 1, 2, 3, 4, 8
	managerFields                                                                     = 7
	timeSeconds                                                                       = 1
)

type protobufDecoder struct {
	in *bufio.Reader
	// offset counts the bytes taken from in.
	offset uint64
	buffer []byte
	item   Item
	known  interned
	// broken is set by the first message that does not parse.
	broken bool
}

func readProtobufList(in *bufio.Reader, visit func(*Item) error) (string, error) {
	_, _ = in.Discard(len(ProtobufMagic)) // The caller has seen these bytes.
	d := &protobufDecoder{in: in, known: interned{}}
	for {
		number, size, err := d.header()
		if err != nil {
			return "", err
		}
		if number == envelopeRaw {
			return d.list(d.offset+size, visit)
		}
		if _, err := d.content(size); err != nil {
			return "", err
		}
	}
}

func (d *protobufDecoder) list(end uint64, visit func(*Item) error) (token string, err error) {
	for d.offset < end {
		number, size, err := d.header()
		if err != nil {
			return "", err
		}
		content, err := d.content(size)
		if err != nil {
			return "", err
		}
		switch number {
		case listMetadata:
			for f := (field{rest: content}); d.next(&f); {
				if f.number == listContinue {
					token = string(f.bytes)
				}
			}
		case listItems:
			d.object(content)
		}
		if d.broken || d.offset > end {
			return "", malformed("invalid protobuf")
		}
		if number == listItems {
			if err := visit(&d.item); err != nil {
				return "", err
			}
		}
	}
	return token, nil
}

// ReadByte counts what binary.ReadUvarint takes.
func (d *protobufDecoder) ReadByte() (byte, error) {
	d.offset++
	return d.in.ReadByte()
}

// header reads up to the content of a field. Envelopes and lists have only length-delimited ones.
func (d *protobufDecoder) header() (number protowire.Number, size uint64, err error) {
	tag, err := binary.ReadUvarint(d)
	if err != nil {
		return 0, 0, unexpected(err)
	}
	number, kind := protowire.DecodeTag(tag)
	if kind != protowire.BytesType {
		return 0, 0, malformed("not a list")
	}
	size, err = binary.ReadUvarint(d)
	if size > 1<<40 {
		return 0, 0, malformed("impossible length")
	}
	return number, size, unexpected(err)
}

func (d *protobufDecoder) content(size uint64) ([]byte, error) {
	if size > maxObjectSize {
		return nil, ErrTooLarge
	}
	d.offset += size
	d.buffer = slices.Grow(d.buffer[:0], int(size))[:size]
	_, err := io.ReadFull(d.in, d.buffer)
	return d.buffer, unexpected(err)
}

// field is a cursor over the fields of one message.
type field struct {
	number protowire.Number
	bytes  []byte
	varint uint64
	rest   []byte
}

// next moves to the following field without copying it, which is how fieldsV1 costs nothing.
func (d *protobufDecoder) next(f *field) bool {
	if len(f.rest) == 0 {
		return false
	}
	number, kind, n := protowire.ConsumeTag(f.rest)
	if n >= 0 {
		*f = field{number: number, rest: f.rest[n:]}
		switch kind {
		case protowire.BytesType:
			f.bytes, n = protowire.ConsumeBytes(f.rest)
		case protowire.VarintType:
			f.varint, n = protowire.ConsumeVarint(f.rest)
		default:
			n = protowire.ConsumeFieldValue(number, kind, f.rest)
		}
	}
	if n < 0 {
		d.broken = true
		return false
	}
	f.rest = f.rest[n:]
	return true
}

func (d *protobufDecoder) object(message []byte) {
	item := &d.item
	item.reset()
	object := field{rest: message}
	if !d.next(&object) || object.number != objectMetadata {
		d.broken = true
		return
	}
	item.body, item.protobuf = object.rest, true

	for f := (field{rest: object.bytes}); d.next(&f); {
		switch f.number {
		case metaName:
			item.Name = string(f.bytes)
		case metaNamespace:
			item.Namespace = d.known.get(f.bytes)
		case metaLabels:
			item.Labels = append(item.Labels, d.pair(f.bytes))
		case metaAnnotations:
			item.Annotations = append(item.Annotations, d.pair(f.bytes))
		case metaOwners:
			d.owner(f.bytes)
		case metaManagedFields:
			manager, fields := d.manager(f.bytes)
			item.Managers, item.fields = append(item.Managers, manager), append(item.fields, fields)
		case metaGeneration:
			item.Generation = int(f.varint)
		case metaCreated:
			item.Created = d.time(f.bytes)
		case metaDeleted:
			item.Deleted = d.time(f.bytes)
		case metaFinalizers:
			item.Finalizers = append(item.Finalizers, d.known.get(f.bytes))
		}
	}
	slices.SortFunc(item.Labels, byKey)
	slices.SortFunc(item.Annotations, byKey)
}

func (d *protobufDecoder) pair(message []byte) (pair Pair) {
	for f := (field{rest: message}); d.next(&f); {
		switch f.number {
		case pairKey:
			pair.Key = d.known.get(f.bytes)
		case pairValue:
			pair.Value = f.bytes
		}
	}
	return pair
}

func (d *protobufDecoder) owner(message []byte) {
	var owner Owner
	controls := false
	for f := (field{rest: message}); d.next(&f); {
		switch f.number {
		case ownerKind:
			owner.Kind = d.known.get(f.bytes)
		case ownerName:
			owner.Name = string(f.bytes)
		case ownerAPIVersion:
			owner.APIVersion = d.known.get(f.bytes)
		case ownerController:
			controls = f.varint != 0
		}
	}
	if controls {
		d.item.Controller = owner
	}
}

func (d *protobufDecoder) manager(message []byte) (manager Manager, fields []byte) {
	for f := (field{rest: message}); d.next(&f); {
		switch f.number {
		case managerName:
			manager.Name = d.known.get(f.bytes)
		case managerOperation:
			manager.Operation = d.known.get(f.bytes)
		case managerAPIVersion:
			manager.APIVersion = d.known.get(f.bytes)
		case managerSubresource:
			manager.Subresource = d.known.get(f.bytes)
		case managerTime:
			manager.Time = d.time(f.bytes)
		case managerFields:
			fields = f.bytes
		}
	}
	return manager, fields
}

func (d *protobufDecoder) time(message []byte) (t time.Time) {
	for f := (field{rest: message}); d.next(&f); {
		if f.number == timeSeconds {
			t = time.Unix(int64(f.varint), 0).UTC()
		}
	}
	return t
}

// find returns the first field of a message that has a number, or nil.
func (d *protobufDecoder) find(message []byte, number protowire.Number) []byte {
	for f := (field{rest: message}); d.next(&f); {
		if f.number == number {
			return f.bytes
		}
	}
	return nil
}

func (d *protobufDecoder) fault() error {
	if d.broken {
		return malformed("invalid protobuf")
	}
	return nil
}
