package snapshot

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"
)

// validate refuses what would mislead a rule, and brings the rest into the form that rules expect.
func (s *Snapshot) validate() error {
	if s.Offline() && slices.ContainsFunc(sources, s.holds) {
		return errors.New("it holds a cluster's data, but not the coverage that says how much was read")
	}
	for i := range s.Coverage {
		entry := &s.Coverage[i]
		if !slices.Contains([]Status{Complete, Partial, Forbidden, Failed, Skipped}, entry.Status) {
			entry.Reason = fmt.Sprintf("this release does not know the status %.40q", entry.Status)
			entry.Status, entry.Requested, entry.Namespaces = Failed, false, nil
		}
	}
	for i := range s.Objects {
		if err := s.Objects[i].validate(); err != nil {
			return err
		}
	}
	for _, entry := range s.Inputs.Ignore {
		// Dates are compared as text, so one in another form might never come.
		if _, err := time.Parse(time.DateOnly, entry.Expires); entry.Expires != "" && err != nil {
			return fmt.Errorf("an ignore entry expires on %.40q, which is not of the form YYYY-MM-DD", entry.Expires)
		}
	}
	return nil
}

// holds reports whether a source's field has anything in it.
func (s *Snapshot) holds(source SourceInfo) bool {
	field := reflect.ValueOf(s).Elem().FieldByName(source.Field)
	return !field.IsZero() && (field.Kind() != reflect.Slice || field.Len() > 0)
}

func (r *ResourceObjects) validate() error {
	for i := range r.Sets {
		set := &r.Sets[i]
		for _, batch := range set.Namespaces {
			for _, values := range batch.Values {
				if len(values) != len(batch.Names) {
					return fmt.Errorf("the annotation values of %.100q do not line up with the names of its objects", r.Resource)
				}
			}
		}
		// A filter in jq can leave these empty, and rules take a set's first object for granted.
		set.Namespaces = slices.DeleteFunc(set.Namespaces, func(batch NamespaceObjects) bool { return len(batch.Names) == 0 })
	}
	r.Sets = slices.DeleteFunc(r.Sets, func(set ObjectSet) bool { return len(set.Namespaces) == 0 })
	return nil
}

// toUTC moves every time under a value to UTC.
func toUTC(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		toUTC(value.Elem())
	case reflect.Slice:
		if value.Type().Elem().Kind() == reflect.Struct {
			for i := range value.Len() {
				toUTC(value.Index(i))
			}
		}
	case reflect.Struct:
		if t, ok := value.Addr().Interface().(*time.Time); ok {
			*t = t.UTC()
			return
		}
		for i := range value.NumField() { //nolint:modernize // Value.Fields allocates a description of each field.
			if field := value.Field(i); field.CanSet() {
				toUTC(field)
			}
		}
	}
}
