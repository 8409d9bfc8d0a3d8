package main

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"

	"slidesolver/internal/local"
	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/wire"
)

// This file makes flags of the fields of a request, and has the types of the flags that kong cannot parse itself.

// fieldFlags makes a flag of each request field, so that wire alone lists them.
// Kong reads flags from the tags of a struct, so it gets one that is built here.
type fieldFlags struct {
	kong.Plugins

	// fields and flags have an entry for each member of values.
	fields, flags []string
	values        reflect.Value
}

// fieldGroup is fields under one heading of the help.
type fieldGroup struct {
	title  string
	fields []wire.Field
}

func newFieldFlags(groups ...fieldGroup) fieldFlags {
	var f fieldFlags
	var members []reflect.StructField
	for _, group := range groups {
		for _, field := range group.fields {
			add := func(flag string, kind reflect.Type, help, moreTags string) {
				tag := reflect.StructTag(fmt.Sprintf("name:%q help:%q group:%q %s", flag, help, group.title, moreTags))
				members = append(members, reflect.StructField{Name: fmt.Sprint("Field", len(members)), Type: kind, Tag: tag})
				f.fields, f.flags = append(f.fields, field.Name), append(f.flags, "--"+flag)
			}
			flag, text, tags := strings.ReplaceAll(field.Name, "_", "-"), reflect.TypeFor[*string](), fmt.Sprintf("placeholder:%q", field.Placeholder)
			switch {
			case field.Help == "":
			case field.Placeholder == wire.Switch:
				add(flag, reflect.TypeFor[*bool](), field.Help, "")
			case field.Name == "timeout_ms":
				add("timeout", reflect.TypeFor[*timeout](), "As in 90s or 1h. Default: 10s, or 1s to solve with auto or beam above 16 cells.",
					`placeholder:"TIME" xor:"timeout"`)
				add(flag, text, field.Help, tags+` xor:"timeout"`)
			case field.Name == "max_nodes":
				add(flag, text, field.Help, tags+` env:"SLIDESOLVER_MAX_NODES"`)
			default:
				add(flag, text, field.Help, tags)
			}
		}
	}
	f.values = reflect.New(reflect.StructOf(members))
	f.Plugins = kong.Plugins{f.values.Interface()}
	return f
}

// value is what a flag was set to. An empty value counts as none, but no moves are moves too.
func (f fieldFlags) value(i int) (text string, isSet bool) {
	value := f.values.Elem().Field(i).Elem()
	if !value.IsValid() {
		return "", false
	}
	text = fmt.Sprint(value)
	return text, text != "" || f.fields[i] == "moves"
}

// given lists the flags that were set.
func (f fieldFlags) given() (flags []wire.Flag) {
	for i, field := range f.fields {
		if value, isSet := f.value(i); isSet {
			flags = append(flags, wire.Flag{Name: field, Value: value})
		}
	}
	return flags
}

// wording names a field that has two flags by the one that was set, or else by the first.
func (f fieldFlags) wording() wire.Wording {
	wording := wire.Wording{
		phrase.Route("/solve"): "slidesolver solve", phrase.Route("/batch"): "slidesolver batch",
		phrase.Body: "input", phrase.Server: "process",
	}
	for i, field := range f.fields {
		if _, isSet := f.value(i); isSet || wording[phrase.Field(field)] == "" {
			wording[phrase.Field(field)] = f.flags[i]
		}
	}
	return wording
}

// timeout is a flag such as 90s. It prints as the milliseconds that a request takes.
type timeout time.Duration

func (t *timeout) UnmarshalText(text []byte) error {
	duration, err := time.ParseDuration(string(text))
	if err != nil || duration < time.Millisecond || duration > local.LongestTimeout {
		return fmt.Errorf("%q is not a time such as 90s or 1h, from 1ms to a year", text)
	}
	*t = timeout(duration)
	return nil
}

func (t timeout) String() string { return strconv.FormatInt(time.Duration(t).Milliseconds(), 10) }

func hasFlag(input wire.Input, field string) bool {
	return slices.ContainsFunc(input.Flags, func(flag wire.Flag) bool { return flag.Name == field })
}

// byteSize is a flag such as 512MiB. Kubernetes's 512Mi works too.
type byteSize int64

func (s *byteSize) UnmarshalText(text []byte) error {
	bytes, err := humanize.ParseBytes(string(text))
	switch {
	case err != nil || bytes > math.MaxInt64/2:
		return fmt.Errorf("%q is not a size such as 512MiB or 2GiB", text)
	case bytes < memory.LeastTotal:
		return errors.New("the least is " + humanize.IBytes(memory.LeastTotal))
	}
	*s = byteSize(bytes)
	return nil
}

// count is a flag for a large positive number, which may be written as 1e9.
type count int64

func (c *count) UnmarshalText(text []byte) error {
	number, err := strconv.ParseFloat(string(text), 64)
	if err != nil || number != math.Trunc(number) || number < 1 || number > 1e18 {
		return fmt.Errorf("%q is not a whole number from 1 to 1e18", text)
	}
	*c = count(number)
	return nil
}

// shape is a flag such as 5x3.
type shape sliding.Shape

func (s *shape) UnmarshalText(text []byte) error {
	widthText, heightText, _ := strings.Cut(strings.ToLower(string(text)), "x")
	width, widthErr := strconv.ParseUint(widthText, 10, 15)
	height, heightErr := strconv.ParseUint(heightText, 10, 15)
	if widthErr != nil || heightErr != nil || width == 0 || height == 0 {
		return fmt.Errorf("%q is not a shape such as 4x4 or 5x3", text)
	}
	*s = shape{Width: int(width), Height: int(height)}
	if !pdb.Covers(sliding.Shape(*s)) {
		return fmt.Errorf("%s has no tables: they are for shapes of up to %d cells, with both sides at least 2", text, pdb.MaxCells)
	}
	return nil
}
