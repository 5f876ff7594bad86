package snapshot

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// unmarshal does what json.Unmarshal does, and moves every time to UTC, since a tool that rewrote the
// file may have used its own zone. It leaves what quickReader does not take, and every error, to encoding/json.
func unmarshal(text string, s *Snapshot) error {
	if (&quickReader{text: text, maxItems: maxItems}).read(s) {
		return nil
	}
	*s = Snapshot{}
	defer toUTC(reflect.ValueOf(s))
	return json.Unmarshal([]byte(text), s)
}

// quickReader reads a file as Encode wrote it or a formatter laid it out, several times as fast as
// encoding/json. That matters most in a browser, where the page waits for it. It parses in one pass,
// and its strings share the text's memory. Its methods return false to give up.
type quickReader struct {
	text    string
	at      int
	scratch []string
	// items and fields are counted as measure counts them. The reader gives up beyond maxItems.
	items, fields, maxItems int
}

// read fills an empty snapshot from the whole text.
func (r *quickReader) read(s *Snapshot) bool {
	ok := r.value(reflect.ValueOf(s).Elem(), snapshotPlan())
	r.skipSpace()
	return ok && r.at == len(r.text)
}

// value fills a zero value.
func (r *quickReader) value(to reflect.Value, p *plan) bool {
	r.skipSpace()
	switch {
	case r.word("null"):
		return true
	case p.isTime:
		return r.time(to.Addr().Interface().(*time.Time))
	case p.isLabels:
		return r.labels(to.Addr().Interface().(*map[string]string))
	case p.isTexts:
		return r.strings(to.Addr().Interface().(*[]string))
	}
	switch p.kind {
	case reflect.String:
		text, ok := r.string()
		to.SetString(text)
		return ok
	case reflect.Bool:
		to.SetBool(r.word("true"))
		return to.Bool() || r.word("false")
	case reflect.Int, reflect.Int32:
		return r.number(to)
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return r.value(to.Elem(), p.inner)
	case reflect.Slice:
		return r.slice(to, p.inner)
	case reflect.Map:
		return r.table(to, p.inner)
	case reflect.Struct:
		return r.structure(to, p)
	default:
		return false
	}
}

func (r *quickReader) structure(to reflect.Value, p *plan) bool {
	var seen uint64
	at := -1
	return r.members('{', '}', func() bool {
		key, ok := r.key()
		if at = p.position(key, at+1); !ok || at < 0 || seen&(1<<at) != 0 {
			return false
		}
		seen |= 1 << at
		return r.value(to.FieldByIndex(p.fields[at].index), p.fields[at].plan)
	})
}

func (r *quickReader) table(to reflect.Value, inner *plan) bool {
	to.Set(reflect.MakeMap(to.Type()))
	return r.members('{', '}', func() bool {
		key, ok := r.key()
		item := reflect.New(to.Type().Elem()).Elem()
		ok = ok && r.value(item, inner)
		to.SetMapIndex(reflect.ValueOf(key), item)
		return ok
	})
}

func (r *quickReader) labels(to *map[string]string) bool {
	*to = map[string]string{}
	return r.members('{', '}', func() bool {
		key, ok := r.key()
		if ok {
			(*to)[key], ok = r.string()
		}
		return ok
	})
}

func (r *quickReader) slice(to reflect.Value, inner *plan) bool {
	length := 0
	ok := r.members('[', ']', func() bool {
		to.Grow(1)
		length++
		to.SetLen(length)
		return r.value(to.Index(length-1), inner)
	})
	if length == 0 {
		to.Set(reflect.MakeSlice(to.Type(), 0, 0))
	}
	return ok
}

func (r *quickReader) strings(to *[]string) bool {
	r.scratch = r.scratch[:0]
	ok := r.members('[', ']', func() bool {
		text, ok := r.string()
		r.scratch = append(r.scratch, text)
		return ok
	})
	*to = append(make([]string, 0, len(r.scratch)), r.scratch...)
	return ok
}

// members calls read for each member of an object or a list.
func (r *quickReader) members(opening, closing byte, read func() bool) bool {
	if !r.mark(opening) {
		return false
	}
	for first := true; ; first = false {
		if opening == '[' {
			r.items++
		}
		switch {
		case r.items > r.maxItems:
			return false
		case first && r.mark(closing):
			return true
		case !read():
			return false
		case !r.mark(','):
			return r.mark(closing)
		}
	}
}

func (r *quickReader) key() (string, bool) {
	r.fields++
	key, ok := r.string()
	return key, ok && r.mark(':')
}

func (r *quickReader) time(to *time.Time) bool {
	start := r.at
	_, ok := r.string()
	ok = ok && to.UnmarshalJSON([]byte(r.text[start:r.at])) == nil
	*to = to.UTC()
	return ok
}

func (r *quickReader) string() (string, bool) {
	if !r.mark('"') {
		return "", false
	}
	text, start, plain := r.text, r.at, true
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' && plain:
			r.at = i + 1
			return text[start:i], true
		case c == '"':
			var unescaped string
			r.at = i + 1
			err := json.Unmarshal([]byte(text[start-1:r.at]), &unescaped)
			return unescaped, err == nil
		case c == '\\':
			plain = false
			i++
		case c < ' ' || c > '~':
			plain = false
		}
	}
	return "", false
}

func (r *quickReader) number(to reflect.Value) bool {
	start := r.at
	for r.at < len(r.text) && '0' <= r.text[r.at] && r.text[r.at] <= '9' {
		r.at++
	}
	digits := r.text[start:r.at]
	n, err := strconv.ParseInt(digits, 10, to.Type().Bits())
	to.SetInt(n)
	return err == nil && (digits[0] != '0' || digits == "0")
}

func (r *quickReader) word(word string) bool {
	if r.at == len(r.text) || r.text[r.at] != word[0] || !strings.HasPrefix(r.text[r.at:], word) {
		return false
	}
	r.at += len(word)
	return true
}

// mark steps over one character if it comes next.
func (r *quickReader) mark(c byte) bool {
	if r.at < len(r.text) && r.text[r.at] <= ' ' {
		r.skipSpace()
	}
	if r.at == len(r.text) || r.text[r.at] != c {
		return false
	}
	r.at++
	return true
}

func (r *quickReader) skipSpace() {
	for ; r.at < len(r.text); r.at++ {
		if c := r.text[r.at]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return
		}
	}
}
