package manifest

import (
	"encoding/json"
	"errors"
	"iter"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// readJSON reads one JSON value, or several in a row. JSON has its own reader because the YAML
// parser refuses some of it, and takes several times as long. A document that turns out to be YAML
// in flow style is read whole as that.
func (f *file) readJSON(d, whole document) {
	for first := true; d.text != ""; first = false {
		if root, ok := parseJSON(d); ok {
			rest := d.from(len(root.source.text)).content()
			if first && rest.text == "" {
				f.readRoot(root, whole)
			} else {
				f.readRoot(root, root.source) // It may share a line with another.
			}
			d = rest
			continue
		}
		if first && (!looksLikeJSON(d.text) || isYAML(whole)) {
			f.readYAML(whole)
			return
		}
		d = f.skipBrokenJSON(d)
	}
}

// looksLikeJSON reports whether the first key is quoted.
func looksLikeJSON(text string) bool {
	return !strings.HasPrefix(text, "{{") && strings.HasPrefix(strings.TrimLeft(text, "{[ \t\n"), `"`)
}

// skipBrokenJSON records an error, and returns what follows from the next line that starts an object.
func (f *file) skipBrokenJSON(d document) document {
	// Only a value that is decoded whole gives an offset from its start.
	syntax, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(strings.NewReader(d.text)).Decode(new(json.RawMessage)))
	if !ok {
		f.problem(d.from(len(strings.TrimRight(d.text, " \t\n"))).line, "the JSON ends too soon; was the file cut short?")
		return document{}
	}
	at := max(int(syntax.Offset)-1, 0)
	if strings.Contains(syntax.Error(), "exceeded max depth") {
		f.problem(d.from(at).line, reasonTooDeep)
	} else {
		f.problem(d.from(at).line, "not valid JSON; look for a missing or extra comma, quote or bracket")
	}
	from := max(at-1, 0)
	if next := strings.Index(d.text[from:], "\n{"); next >= 0 {
		return d.from(from + next + 1)
	}
	return document{}
}

// jsonValue is valid JSON, which is taken apart only as far as it is asked about.
type jsonValue struct {
	source document
	// members holds those of an object or an array, once it has been parsed.
	members []jsonMember
}

type jsonMember struct {
	key   string
	value jsonValue
}

// decoders keep their buffers from one value to the next. They skip a value several times as fast as
// those of encoding/json.
var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// usualMembers is enough for most objects and their metadata.
const usualMembers = 5

// parseJSON checks the value at the start of a document, and finds where each of its members is.
func parseJSON(d document) (parsed *jsonValue, ok bool) {
	decoder, _ := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(decoder)
	decoder.Reset(strings.NewReader(d.text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	opening := decoder.PeekKind()
	if _, err := decoder.ReadToken(); err != nil {
		return nil, false
	}
	parsed = &jsonValue{}
	if opening == '{' || opening == '[' {
		parsed.members = make([]jsonMember, 0, usualMembers)
		for rest := d; decoder.PeekKind() != '}' && decoder.PeekKind() != ']'; {
			var name string
			if opening == '{' {
				key, err := decoder.ReadToken()
				if err != nil {
					return nil, false
				}
				name = key.String()
			}
			member, err := decoder.ReadValue()
			if err != nil {
				return nil, false
			}
			start := int(decoder.InputOffset()) - len(member)
			rest = rest.from(start - (len(d.text) - len(rest.text)))
			parsed.members = append(parsed.members, jsonMember{name, jsonValue{source: document{rest.text[:len(member)], rest.line}}})
		}
		if _, err := decoder.ReadToken(); err != nil {
			return nil, false
		}
	}
	parsed.source = document{d.text[:decoder.InputOffset()], d.line}
	return parsed, true
}

// membersAfter returns the members of a value that starts with the given bracket.
func (v *jsonValue) membersAfter(bracket byte) []jsonMember {
	if v.source.text[0] != bracket {
		return nil
	}
	if v.members == nil {
		parsed, _ := parseJSON(v.source) // It is known to be valid.
		v.members = parsed.members
	}
	return v.members
}

func (v *jsonValue) line() int     { return v.source.line }
func (v *jsonValue) literal() bool { return true }

func (v *jsonValue) decode() (decoded any) {
	_ = json.Unmarshal([]byte(v.source.text), &decoded) // A number that is out of range is left out.
	return decoded
}

func (v *jsonValue) text() string {
	switch text := v.source.text; {
	case text[0] == '{', text[0] == '[', text == "null":
		return ""
	case text[0] != '"':
		return text
	case !strings.Contains(text, `\`):
		return text[1 : len(text)-1]
	}
	text, _ := v.decode().(string)
	return text
}

func (v *jsonValue) fields() fields {
	if v.source.text[0] != '{' {
		return nil
	}
	byKey, members := fields{}, v.membersAfter('{')
	for i := range members {
		byKey[members[i].key] = &members[i].value
	}
	return byKey
}

func (v *jsonValue) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		members := v.membersAfter('[')
		for i := range members {
			if !yield(&members[i].value) {
				return
			}
		}
	}
}
