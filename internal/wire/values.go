package wire

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"slidesolver/internal/phrase"
	"slidesolver/internal/solver/names"
)

// shown is the value as its sender wrote it, for an error's detail.
func (v value) shown() string {
	if v.json != nil {
		return Excerpt(v.json)
	}
	return strconv.Quote(Excerpt(v.text))
}

// asText is the value if it is text or a JSON string.
func (v value) asText() (string, bool) {
	switch {
	case v.json == nil:
		return v.text, v.cells == nil && v.board == nil
	case v.json.Kind() == '"':
		return unquote(v.json), true
	default:
		return "", false
	}
}

// literal is the way that a number or a truth value is written.
func (v value) literal() string {
	if v.json != nil {
		return string(v.json)
	}
	return strings.TrimSpace(v.text)
}

func (r *reader) text(name string) (string, bool) {
	v, found := r.get(name)
	if !found {
		return "", false
	}
	text, isText := v.asText()
	if !isText {
		r.fail(InvalidOption, name, "%s must be a string, but is %s", phrase.Field(name), v.shown())
	}
	return text, isText
}

// number reads a decimal number. One too large for a float64 comes back infinite.
func (r *reader) number(name string) (float64, bool) {
	v, found := r.get(name)
	if !found {
		return 0, false
	}
	const longest = 400
	if literal := v.literal(); len(literal) <= longest && strings.Trim(literal, "0123456789+-.eE") == "" {
		if number, err := strconv.ParseFloat(literal, 64); err == nil || errors.Is(err, strconv.ErrRange) {
			return number, true
		}
	}
	r.fail(InvalidOption, name, "%s must be a number, but is %s", phrase.Field(name), v.shown())
	return 0, false
}

// integer reads a whole number from least to most, which may be written as 1e6 or 2.0.
func (r *reader) integer(name string, least, most int64) (int64, bool) {
	number, found := r.number(name)
	if !found {
		return 0, false
	}
	switch v, _ := r.get(name); {
	case number != math.Trunc(number):
		r.fail(InvalidOption, name, "%s must be a whole number, but is %s", phrase.Field(name), v.shown())
	case number < float64(least):
		r.fail(InvalidOption, name, "%s must be at least %d, but is %s", phrase.Field(name), least, v.shown())
	case number > float64(most):
		r.fail(OverCap, name, "%s is %s, above the cap of %s", phrase.Field(name), v.shown(), capText(most))
	case number == float64(most): // exact even where a float64 cannot hold most
		return most, true
	default:
		return int64(number), true
	}
	return 0, false
}

// capText gives a cap so that it can be pasted into a request, and read too.
func capText(most int64) string {
	plain := strconv.FormatInt(most, 10)
	if most < 1_000_000 {
		return plain
	}
	return plain + " (" + humanize.Comma(most) + ")"
}

func (r *reader) intOr(name string, least, most, fallback int) int {
	if number, found := r.integer(name, int64(least), int64(most)); found {
		return int(number)
	}
	return fallback
}

// boolean reads true or false. A query or a flag may also say 1 or 0, or only the name.
func (r *reader) boolean(name string, fallback bool) bool {
	v, found := r.get(name)
	if !found {
		return fallback
	}
	literal, isText := v.literal(), v.json == nil
	switch {
	case strings.EqualFold(literal, "true"), isText && (literal == "1" || literal == ""):
		return true
	case strings.EqualFold(literal, "false"), isText && literal == "0":
		return false
	}
	r.fail(InvalidOption, name, "%s must be true or false, but is %s", phrase.Field(name), v.shown())
	return fallback
}

// oneOf reads one of the choices, of which the first is the default.
func oneOf[Name ~string](r *reader, name string, choices []Name) Name {
	text, found := r.text(name)
	if !found {
		return choices[0]
	}
	if index := slices.Index(choices, Name(names.Canonical(Excerpt(text)))); index >= 0 {
		return choices[index]
	}
	r.fail(InvalidOption, name, "unknown %s %q; use %s", name, Excerpt(text), phrase.Choices(choices))
	return choices[0]
}
