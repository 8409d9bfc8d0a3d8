package wire

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"slidesolver/internal/phrase"
)

// places is what a batch's own fields say of its rows: what they ask for, and where they keep it.
type places struct {
	verifies bool
	// from has a column, a range or a key for each of placedFields, or "".
	from [len(placedFields)]string
}

// placedFields may be in any column or key, which the field of that name and "_from" gives.
var placedFields = [...]string{"board", "goal", "id", "moves"}

func fromField(name string) phrase.Field { return phrase.Field(name + "_from") }

// places reads those fields, over their defaults.
func (r *reader) places(p places) places {
	p.verifies = r.boolean("verify", p.verifies)
	for i, name := range placedFields {
		if from, found := r.text(name + "_from"); found {
			p.from[i] = from
		}
	}
	if p.of("moves") != "" && !p.verifies {
		r.fail(InvalidOption, "moves_from", "%s needs %s", fromField("moves"), phrase.Field("verify"))
	}
	return p
}

func (p places) of(name string) string {
	if i := slices.Index(placedFields[:], name); i >= 0 {
		return p.from[i]
	}
	return ""
}

func (p places) areGiven() bool { return p.from != places{}.from }

// takes reports that the request which a row makes has such a field.
func (p places) takes(name string) bool {
	if p.verifies {
		return name == "id" || hasField(verifyFields, name) || hasField(boardFields, name)
	}
	return name == "id" || hasField(slidingFields, name) || hasField(searchFields, name)
}

// findColumns gives the columns that a name, a number from 1, or a range of either stands for. Names win.
func findColumns(place string, names []string, mayCount bool) []int {
	byName := func(name string) int {
		if at := slices.Index(names, name); at >= 0 || columnKey(name) == "" {
			return at
		}
		return slices.IndexFunc(names, func(other string) bool { return columnKey(other) == columnKey(name) })
	}
	byNumber := func(number string) int {
		if at, err := strconv.Atoi(strings.TrimSpace(number)); mayCount && err == nil && at > 0 && at <= len(names) {
			return at - 1
		}
		return -1
	}
	first, last, isRange := strings.Cut(place, ":")
	if !isRange || slices.Contains(names, place) {
		first, last = place, place
	}
	for _, find := range []func(string) int{byName, byNumber} {
		if from, to := find(first), find(last); from >= 0 && to >= 0 && first != "" && last != "" {
			return span(from, to)
		}
	}
	return nil
}

// span counts from one column to another, up or down.
func span(from, to int) (columns []int) {
	for ; from != to; from += cmp.Compare(to, from) {
		columns = append(columns, from)
	}
	return append(columns, to)
}
