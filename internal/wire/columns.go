package wire

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding/boardtext"
	"slidesolver/internal/solver"
)

// This file decides what each column of a table is for: by the _from fields, then by
// the header's names, and where those leave a choice, by what the first rows hold.

// columnKey spells a column's name as a field's is, so that "Goal State" and "goalState" are "goal_state".
func columnKey(name string) string {
	name = innerCapital.ReplaceAllString(name, "${1}_$2")
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
}

func keysOf(names []string) []string {
	keys := make([]string, len(names))
	for at, name := range names {
		keys[at] = columnKey(name)
	}
	return keys
}

const boardNoun = `(?:state|board|puzzle|grid|tiles?|cells?|position|pos|config\w*|layout)`

var (
	innerCapital = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	startKey     = regexp.MustCompile(`^(?:(?:start(?:ing)?|init(?:ial)?|scrambled?|shuffled|unsolved|src|current|source|from|input|puzzle|board)(?:_?` + boardNoun + `)?|` + boardNoun + `)$`)
	goalKey      = regexp.MustCompile(`(?:^|_)(?:goal|target)|^(?:final|end|solved|solution|desired|expected|dest|destination|dst|to|output|g)(?:_|$|` + boardNoun + `$)`)
	sureGoalKey  = regexp.MustCompile(`^goal_?` + boardNoun + `$`)
	widthKey     = regexp.MustCompile(`^(?:n|num)?_?(?:cols|columns)$`)
	// indexKey is what pandas and R put above their rows' numbers.
	indexKey = regexp.MustCompile(`^(?:unnamed_0)?$`)
	number   = regexp.MustCompile(`\d+`)
	// columnFirst names a cell by its column and then its row, as "x1_y0" does.
	columnFirst = regexp.MustCompile(`(?:^|_)(?:x|c|col|column)_?\d+_?(?:y|r|row)_?\d+$`)
)

// group is one column, or a run of numbered ones in the order of their numbers.
type group struct {
	// label is its key, without the numbers of a run.
	label   string
	columns []int
	width   int
}

func groupsOf(keys []string) (groups []group) {
	type numbered struct {
		column  int
		numbers []int
	}
	runs, patterns := map[string][]numbered{}, make([]string, len(keys))
	for column, key := range keys {
		member := numbered{column: column}
		for _, digits := range number.FindAllString(key, 3) {
			n, _ := strconv.Atoi(digits)
			member.numbers = append(member.numbers, n)
		}
		if columnFirst.MatchString(key) {
			slices.Reverse(member.numbers)
		}
		if patterns[column] = number.ReplaceAllString(key, "#"); member.numbers != nil {
			runs[patterns[column]] = append(runs[patterns[column]], member)
		}
	}
	for column, key := range keys {
		run := runs[patterns[column]]
		if len(run) < 4 {
			groups = append(groups, group{label: key, columns: []int{column}})
		}
		if len(run) < 4 || run[0].column != column {
			continue
		}
		g := group{label: columnKey(strings.ReplaceAll(patterns[column], "#", "_"))}
		run = slices.SortedStableFunc(slices.Values(run), func(a, b numbered) int { return slices.Compare(a.numbers, b.numbers) })
		for _, member := range run {
			if g.columns = append(g.columns, member.column); len(member.numbers) == 2 && member.numbers[0] == run[0].numbers[0] {
				g.width++
			}
		}
		if g.width > 0 && len(run)%g.width != 0 {
			g.width = 0
		}
		groups = append(groups, g)
	}
	return groups
}

// columns is a table whose columns are being given their uses.
type columns struct {
	*table
	lines *Lines
	// given is the header's names, in which an unnamed column has "".
	given []string
	// free is the groups that have no use yet.
	free []group
	rows [][]string
}

// newTable gives each column its use. The board's are found, unless they are given.
func (l *Lines) newTable(d dialect, names []string, board []int, isElastic bool, rows [][]string) (*table, *Error) {
	keys := keysOf(names)
	for _, at := range board {
		keys[at] = "board"
	}
	c := columns{&table{dialect: d, names: uniqueNames(names), isElastic: isElastic}, l, names, groupsOf(keys), slices.Clone(rows)}
	if board != nil {
		c.use("board", group{columns: board})
	}
	for _, name := range placedFields {
		if place := l.places.of(name); place != "" && !c.has(name) {
			found := findColumns(place, names, true)
			if found == nil {
				return nil, c.missing(name, place)
			}
			c.use(name, group{columns: found})
		}
	}
	if err := c.findBoard(); err != nil {
		return nil, err
	}
	c.findOthers()
	if l.needsMoves() && !c.has("moves") {
		if len(c.free) != 1 || c.free[0].label != "" {
			return nil, c.missing("moves", "")
		}
		c.use("moves", c.free[0]) // the one label of a row with no header
	}
	for _, g := range c.free {
		c.extra = append(c.extra, g.columns...)
	}
	slices.Sort(c.extra)
	return c.table, nil
}

// uniqueNames names a column that has none by its number, and adds that to a name which repeats.
func uniqueNames(names []string) []string {
	unique, isTaken := make([]string, len(names)), map[string]bool{"": true}
	for at, name := range names {
		for unique[at] = strings.TrimSpace(name); isTaken[unique[at]]; {
			unique[at] = fmt.Sprintf("%s_%d", cmp.Or(unique[at], "column"), at+1)
		}
		isTaken[unique[at]] = true
	}
	return unique
}

func (c *columns) has(name string) bool {
	return name == "id" && c.id != nil || slices.ContainsFunc(c.fields, func(field tableField) bool { return field.name == name })
}

func (c *columns) use(name string, g group) {
	switch used := (tableField{name, g.columns, g.width}); name {
	case "id":
		c.id = g.columns
	case "board":
		c.fields = slices.Insert(c.fields, 0, used)
	default:
		c.fields = append(c.fields, used)
	}
	isUsed := make([]bool, len(c.names))
	for _, column := range g.columns {
		isUsed[column] = true
	}
	var free []group
	for _, other := range c.free {
		switch left := slices.DeleteFunc(slices.Clone(other.columns), func(column int) bool { return isUsed[column] }); {
		case len(left) == len(other.columns):
			free = append(free, other)
		case len(left) > 0:
			free = append(free, group{label: other.label, columns: left})
		}
	}
	c.free = free
}

func (c *columns) where(test func(group) bool) []group {
	return slices.DeleteFunc(slices.Clone(c.free), func(g group) bool { return !test(g) })
}

// findBoard takes the first kind of column that the table has, of which it must have only one.
func (c *columns) findBoard() *Error {
	isStart := func(g group) bool { return startKey.MatchString(g.label) }
	for _, test := range []func(group) bool{
		func(g group) bool { return g.label == "board" },
		func(g group) bool { return isStart(g) && c.holds(g, mayBeBoard) },
		func(g group) bool { return !goalKey.MatchString(g.label) && c.holds(g, c.lines.isBoard) },
		func(g group) bool { return isStart(g) || len(g.columns) > 1 && len(c.rows) == 0 },
	} {
		if c.has("board") {
			break
		}
		switch found := c.where(test); {
		case len(found) > 1:
			return Errorf(InvalidOption, "the board could be in the column %q or in %q; give %s, and %s if one is the goal",
				Excerpt(c.names[found[0].columns[0]]), Excerpt(c.names[found[1].columns[0]]), fromField("board"), fromField("goal"))
		case len(found) == 1:
			c.use("board", found[0])
		}
	}
	if !c.has("board") {
		return c.missing("board", "")
	}
	return nil
}

// findOthers takes the columns that are named as fields are. Data sets also use such names
// as "target" and "solved" for labels, and "algorithm" and "heuristic" for another program's, so those must hold the right thing.
func (c *columns) findOthers() {
	for at, row := range c.rows {
		c.rows[at], _ = c.aligned(row)
	}
	isNumber := func(text string) bool { _, err := strconv.ParseFloat(text, 64); return err == nil }
	for _, g := range c.free {
		isMisnamed := len(g.columns) > 1 && g.label != "goal" && g.label != "goal_mask" ||
			g.label == "algorithm" && c.holds(g, isRefusedBy(solver.ParseAlgorithm)) ||
			g.label == "heuristic" && c.holds(g, isRefusedBy(solver.ParseHeuristic))
		if c.lines.places.takes(g.label) && !isMisnamed && !c.has(g.label) {
			c.use(g.label, g)
		}
	}
	for _, g := range c.free {
		switch {
		case !c.has("goal") && goalKey.MatchString(g.label) && (c.holds(g, mayBeGoal) || sureGoalKey.MatchString(g.label) && !c.holds(g, isNumber)):
			c.use("goal", g)
		case !c.has("width") && widthKey.MatchString(g.label) && len(g.columns) == 1 && c.holds(g, isNumber):
			c.use("width", g)
			c.extra = append(c.extra, g.columns...)
		case !c.has("id") && g.columns[0] == 0 && len(g.columns) == 1 && indexKey.MatchString(g.label):
			c.use("id", g)
		}
	}
}

func isRefusedBy[Name any](parse func(string) (Name, error)) func(string) bool {
	return func(text string) bool { _, err := parse(Excerpt(text)); return err != nil }
}

// holds reports whether at least half of the first rows that have something in a group pass a test.
func (c *columns) holds(g group, test func(string) bool) bool {
	const enough = 8
	passed, failed := 0, 0
	for _, row := range c.rows[:min(len(c.rows), enough)] {
		if slices.Max(g.columns) >= len(row) {
			continue
		}
		c.lines.stream.Pause()
		switch text := strings.TrimSpace(textIn(row, g.columns, ",")); {
		case strings.Trim(text, ",") == "":
		case len(g.columns) > 1 && g.width > 0 && mayBeBoard(text), test(text):
			passed++
		default:
			failed++
		}
	}
	return passed > 0 && passed >= failed
}

// mayBeBoard is for a column whose name promises boards. It allows any shape and any tiles, but no short number.
func mayBeBoard(text string) bool {
	const leastCells, leastDigits = 4, 6
	hints := []boardtext.Hint{{Numbering: boardtext.AnyNumbers}, {Width: 1, Numbering: boardtext.AnyNumbers}}
	if len(text) < leastDigits && strings.Trim(text, digits+".-") == "" {
		hints = []boardtext.Hint{{}}
	}
	return slices.ContainsFunc(hints, func(hint boardtext.Hint) bool {
		reading, err := boardtext.Read(text, hint)
		return err == nil && reading.Board.Cells() >= leastCells
	})
}

func mayBeGoal(text string) bool {
	return goalNames.FindString(text) == text && text != "" || isNearlyABoard(text) || mayBeBoard(text)
}

// missing is the error for a field that no column has.
func (c *columns) missing(name, place string) *Error {
	const mostShown = 12
	shown := phrase.Sprintf("the rows have %s, and no header", counted(len(c.names), "column"))
	if slices.ContainsFunc(c.given, func(name string) bool { return name != "" }) {
		names := make([]string, min(len(c.given), mostShown))
		for at := range names {
			names[at] = strconv.Quote(Excerpt(c.given[at]))
		}
		shown = phrase.Sprintf("the header has %s, which start with %s", counted(len(c.names), "column"), strings.Join(names, ", "))
	}
	err := Errorf(InvalidOption, "%s is %q, but %s", fromField(name), Excerpt(place), shown)
	if place == "" {
		err = Errorf(InvalidOption, "no column is known to hold the %s: %s; name it with %s", name, shown, fromField(name))
	}
	err.Field = string(fromField(name))
	return err
}
