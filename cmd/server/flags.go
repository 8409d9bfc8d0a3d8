package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"slidesolver/internal/wire"
)

// fieldFlags makes a flag of each request field, so that wire alone lists them.
// Kong reads flags from the tags of a struct, so it gets one that is built here.
type fieldFlags struct {
	fields []wire.Field
	values reflect.Value
}

// fieldGroup is fields under one heading of the help.
type fieldGroup struct {
	title  string
	fields []wire.Field
}

// newFieldFlags takes further tags for some fields, by their names.
func newFieldFlags(groups []fieldGroup, moreTags map[string]string) fieldFlags {
	var flags fieldFlags
	var members []reflect.StructField
	for _, group := range groups {
		for _, field := range group.fields {
			if field.Help == "" {
				continue
			}
			tag := fmt.Sprintf("name:%q help:%q group:%q %s", strings.ReplaceAll(field.Name, "_", "-"), field.Help, group.title, moreTags[field.Name])
			kind := reflect.TypeFor[*bool]()
			if field.Placeholder != wire.Switch {
				kind, tag = reflect.TypeFor[*string](), fmt.Sprintf("%s placeholder:%q", tag, field.Placeholder)
			}
			members = append(members, reflect.StructField{Name: fmt.Sprint("Field", len(members)), Type: kind, Tag: reflect.StructTag(tag)})
			flags.fields = append(flags.fields, field)
		}
	}
	flags.values = reflect.New(reflect.StructOf(members))
	return flags
}

// plugins is what a command embeds for kong to fill.
func (f fieldFlags) plugins() kong.Plugins { return kong.Plugins{f.values.Interface()} }

// given lists the flags that were set. An empty value counts as none.
func (f fieldFlags) given() (flags []wire.Flag) {
	for i, field := range f.fields {
		if value := f.values.Elem().Field(i).Elem(); value.IsValid() && fmt.Sprint(value) != "" {
			flags = append(flags, wire.Flag{Name: field.Name, Value: fmt.Sprint(value)})
		}
	}
	return flags
}
