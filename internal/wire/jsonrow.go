package wire

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// This file reads the JSON lines of a batch, whose keys may be a data set's own.

// object reads a line of JSON. That is a request as it stands, unless a field says where the row keeps its board.
func (l *Lines) object(t text) Line {
	line, p := l.line(t), l.places
	if !p.areGiven() && !bytes.Contains(t.content, []byte(`_from"`)) && !bytes.Contains(t.content, []byte(`"verify"`)) {
		return line
	}
	var row jsonRow
	own := reader{}
	line.err = readObject(t.content, func(name string, member jsontext.Value) {
		if hasField(batchFields, name) {
			own.values = append(own.values, value{name: name, json: member})
		} else {
			row.add(name, member)
		}
	})
	p = own.places(p)
	if line.Verifies, line.err = p.verifies, cmp.Or(line.err, own.err); line.err != nil || !p.areGiven() {
		return line
	}
	return row.request(line, p)
}

// jsonRow is the members of an object, in their order.
type jsonRow struct {
	names  []string
	values []jsontext.Value
}

// rowOf names the items of a list by their numbers from 0. Data sets often keep an object or a list as a string.
func rowOf(value jsontext.Value) (row jsonRow) {
	if value.Kind() == '"' {
		value = bytes.TrimSpace([]byte(unquote(value)))
	}
	if value.Kind() == '[' && value.IsValid(jsonOptions) {
		for item := range items(value) {
			row.add(strconv.Itoa(len(row.names)), item)
		}
	} else {
		_ = readObject(value, row.add) // whatever else it is has no keys
	}
	return row
}

func (r *jsonRow) add(name string, value jsontext.Value) {
	r.names, r.values = append(r.names, name), append(r.values, value)
}

// request gives a line the fields that the row has, and the other members as its extra.
func (r jsonRow) request(line Line, p places) Line {
	line.row = make([]value, 0, 1)
	set := func(name string, found jsontext.Value) {
		if name == "id" {
			line.id = compacted(found)
		} else {
			line.row = append(line.row, value{name: name, json: found})
		}
	}
	isTaken := make([]bool, len(r.names))
	for i, name := range placedFields {
		if p.from[i] == "" {
			continue
		}
		found, columns := r.find(p.from[i])
		for _, column := range columns {
			isTaken[column] = true
		}
		if found != nil {
			set(name, found)
		} else if name != "id" {
			line.err = Errorf(InvalidOption, "%s is %q, but the line has no such key", fromField(name), Excerpt(p.from[i]))
			line.err.Field = string(fromField(name))
		}
	}
	var extra members
	for i, name := range r.names {
		switch {
		case isTaken[i]:
		case p.takes(name) && p.of(name) == "":
			set(name, r.values[i])
		default:
			extra.add(name, compacted(r.values[i]))
		}
	}
	line.extra = extra.object()
	if at := strings.LastIndexByte(p.of("board"), '.'); at >= 0 {
		holder, _ := r.find(p.of("board")[:at])
		rowOf(holder).addGoalAndShape(&line, p.of("board")[at+1:])
	}
	r.addGoalAndShape(&line, p.of("board"))
	return line
}

var goalBesideBoard = regexp.MustCompile(`^(?:goal|(?:goal|target)_?` + boardNoun + `)$`)

// addGoalAndShape takes what keys such as "goal_state" and "cols" say of the board beside them, which
// would be another puzzle without that. They stay in the extra too.
func (r jsonRow) addGoalAndShape(line *Line, boardKey string) {
	setOnce := func(name string, found jsontext.Value) {
		if !slices.ContainsFunc(line.row, func(v value) bool { return v.name == name }) {
			line.row = append(line.row, value{name: name, json: found})
		}
	}
	for i, name := range r.names {
		switch name, member := strings.ToLower(name), r.values[i]; {
		case strings.EqualFold(name, boardKey):
		case member.Kind() == '0' && (name == "width" || widthKey.MatchString(name)):
			setOnce("width", member)
		case goalBesideBoard.MatchString(name) && mayBeGoal(textOf(member)):
			setOnce("goal", member)
		case member.Kind() == '"' && len(member) <= longestSizeText:
			line.statedSize.take(unquote(member))
		}
	}
}

// find gives the value at a place, and the members that it uses up. A range makes a list.
func (r jsonRow) find(place string) (jsontext.Value, []int) {
	outer, path, isPath := strings.Cut(place, ".")
	if at := slices.Index(r.names, outer); isPath && at >= 0 && !slices.Contains(r.names, place) {
		found, _ := rowOf(r.values[at]).find(path)
		return found, nil
	}
	columns := findColumns(place, r.names, false)
	switch len(columns) {
	case 0:
		return nil, nil
	case 1:
		return r.values[columns[0]], columns
	}
	list := jsontext.Value("[")
	for _, column := range columns {
		list = append(append(list, r.values[column]...), ',')
	}
	list[len(list)-1] = ']'
	return list, columns
}
