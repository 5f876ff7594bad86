package snapshot

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Decode reads one snapshot from JSON or from an HTML report. Either may be gzipped, be alone in
// a zip archive, start with a byte order mark or be in UTF-16. An error gives the cause and the
// next step, but no file name.
func Decode(r io.Reader) (*Snapshot, error) {
	all, err := DecodeAll(r)
	if err != nil {
		return nil, err
	}
	if len(all) > 1 {
		return nil, fmt.Errorf("this report holds the snapshots of %d clusters, and only one can be used here; "+
			"open it in a browser and save the one you need", len(all))
	}
	return all[0], nil
}

// DecodeAll is like Decode, but also reads a report on several clusters. It returns at least one snapshot.
func DecodeAll(r io.Reader) ([]*Snapshot, error) {
	d := newDecoder()
	data, err := d.text(&budgetReader{r, new(maxBytes), errTooLarge})
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
		s, err := d.parse(data)
		if err != nil {
			return nil, err
		}
		return []*Snapshot{s}, nil
	}

	packed, err := payloads(data)
	if err != nil {
		return nil, err
	}
	all := make([]*Snapshot, len(packed))
	for i, payload := range packed {
		if data, err = d.text(bytes.NewReader(payload)); err != nil {
			return nil, err
		}
		if all[i], err = d.parse(data); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// decoder holds what is left of the limits, which count for a file as a whole.
type decoder struct {
	unpackable int
	items      int
	fields     int
	memory     int
}

func newDecoder() *decoder {
	return &decoder{unpackable: maxBytes, items: maxItems, fields: maxFields, memory: maxMemory}
}

// parse decodes one snapshot, and overwrites data.
func (d *decoder) parse(data []byte) (*Snapshot, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return nil, notAnObject(data)
	}
	s, ok := d.parseSmall(data)
	if !ok {
		var err error
		if s, err = d.parseAny(data); err != nil {
			return nil, err
		}
	}
	for i := range s.Coverage {
		s.Coverage[i].Reword()
	}
	if err := s.validate(); err != nil {
		return nil, fmt.Errorf("the snapshot is damaged: %w; %s", err, askAgain)
	}
	return s, nil
}

// parseSmall takes, in one pass, a sound snapshot that is too small to come near the limits.
func (d *decoder) parseSmall(data []byte) (*Snapshot, bool) {
	if len(data) > smallFile {
		return nil, false
	}
	var s Snapshot
	r := quickReader{text: string(data), maxItems: fewItems - (maxItems - d.items) - 1}
	if !r.read(&s) || r.fields > d.fields || !s.inKnownFormat() {
		return nil, false
	}
	d.items, d.fields = d.items-r.items, d.fields-r.fields
	return &s, true
}

// parseAny measures a file before it builds anything, and says what is wrong with it.
func (d *decoder) parseAny(data []byte) (*Snapshot, error) {
	data, lines := joinLines(data)
	if err := d.measure(data); err != nil {
		return nil, err
	}
	var s Snapshot
	text := string(data) // The snapshot's strings share this copy, and data can be collected.
	err := unmarshal(text, &s)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, brokenJSON([]byte(text), syntax, lines.numberAt(syntax.Offset))
	}
	if err != nil || !s.inKnownFormat() {
		return nil, otherJSON([]byte(text), err)
	}
	return &s, nil
}

func (s *Snapshot) inKnownFormat() bool {
	return s.Kind == Kind && s.FormatVersion >= 1 && s.FormatVersion <= FormatVersion
}

// lineLengths holds the length of each line of a text, as varints.
type lineLengths []byte

// joinLines removes the line breaks from JSON, in place. None of them carries meaning, and a
// console wraps long lines even inside a string.
func joinLines(data []byte) (joined []byte, lengths lineLengths) {
	joined = data[:0]
	for line := range bytes.Lines(data) {
		line = bytes.TrimRight(line, "\r\n")
		joined, lengths = append(joined, line...), binary.AppendUvarint(lengths, uint64(len(line)))
	}
	return joined, lengths
}

// numberAt returns the number of the line in which the first offset bytes of the joined text end.
func (l lineLengths) numberAt(offset int64) (number int) {
	for len(l) > 0 && offset > 0 {
		length, size := binary.Uvarint(l)
		l, offset, number = l[size:], offset-int64(length), number+1
	}
	return number
}
