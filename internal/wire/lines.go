package wire

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
	"slidesolver/internal/puzzle/sliding/movetext"
)

// Lines turns a batch's text into requests. Its layout is decided once, from the lines
// at its start (layout.go). Each row is then read as that of a table (table.go), or
// else as a JSON request (jsonrow.go) or a board in text (grids.go).
type Lines struct {
	stream *Stream
	// shared has the query and the flags, which are the defaults of every line.
	shared Input
	places places
	hint   boardtext.Hint
	// table is nil unless the rows have columns beside the board.
	table *table
	grids grids
	// goal is what a line above the first board gives as the goal of all boards in text.
	goal []Flag
	// strayGoal, if it is not 0, numbers a line whose goal may or may not be meant for the boards below it.
	strayGoal                     int
	hasGoalOption, hasMovesOption bool
	// ready is the requests that are whole, and have not been taken.
	ready []Line
}

// OpenLines checks what all lines of a batch share, and decides their layout. It waits for
// no more of the stream than it needs, so that a program may write a line and wait for its answer.
func OpenLines(stream *Stream, shared Input, caps Caps) (*Lines, *Error) {
	shared.Body, shared.isLine = nil, true
	r := newReader(shared, BatchFields(), slices.Concat(slidingFields, searchFields))
	l := &Lines{stream: stream, shared: shared, places: r.places(places{}), hasGoalOption: r.has("goal"), hasMovesOption: r.has("moves")}
	l.hint.Width = r.intOr("width", 1, sliding.MaxCells, 0)
	l.grids = grids{hint: l.hint, emit: l.emitText}
	r.checkShared(l.places, caps)
	if r.err != nil {
		return nil, r.err
	}
	return l, l.decideLayout()
}

// checkShared finds the faults that every line would have.
func (r *reader) checkShared(p places, caps Caps) {
	for _, v := range r.values {
		switch {
		case p.takes(v.name) || hasField(batchFields, v.name) || hasField(ignoredFields, v.name):
		case p.verifies:
			r.fail(InvalidOption, v.name, "%s is for solving, so leave it out with %s", phrase.Field(v.name), phrase.Field("verify"))
		default:
			r.fail(InvalidOption, v.name, "%s needs %s", phrase.Field(v.name), phrase.Field("verify"))
		}
	}
	r.options()
	r.limits(caps, DefaultTimeout)
	r.goalName()
	r.metric()
	for _, field := range slices.Concat(r.known[:]...) {
		if field.Placeholder == Switch {
			r.boolean(field.Name, false)
		}
	}
	oneOf(r, "notation", sliding.Notations())
	oneOf(r, "pick", movetext.Picks())
}

// Peek gives the next request without taking it.
func (l *Lines) Peek() (Line, bool) {
	for len(l.ready) == 0 {
		if !l.stream.isReady(0) && l.grids.holdsWholeBoard() {
			l.grids.flush()
			break
		}
		next, found := l.stream.peek(0)
		if !found {
			break
		}
		l.take(next)
	}
	if len(l.ready) == 0 && l.stream.Err() == nil { // after a failure, a grid may lack its last rows
		l.grids.flush()
	}
	if len(l.ready) == 0 {
		return Line{}, false
	}
	return l.ready[0], true
}

// Next takes the next request.
func (l *Lines) Next() (Line, bool) {
	line, found := l.Peek()
	if found {
		l.ready = slices.Delete(l.ready, 0, 1)
	}
	return line, found
}

// All yields the requests that are left.
func (l *Lines) All(yield func(Line) bool) {
	for line, found := l.Next(); found && yield(line); {
		line, found = l.Next()
	}
}

// take reads the stream's next line, and any that a quoted cell in it runs over.
func (l *Lines) take(next text) {
	content, hasHeader, count := bytes.TrimSpace(next.content), l.table != nil && l.table.header != nil, 1
	l.takeSize(content)
	switch {
	case len(next.content) > MaxBody:
		l.grids.flush()
		l.ready = append(l.ready, l.tooLong(next))
	case !hasHeader && opensObject(content):
		l.grids.flush()
		l.ready = append(l.ready, l.object(next))
	case !hasHeader && isGoalLine(content):
		l.takeGoal(next)
	case l.table == nil || next.number < l.table.firstRow:
		l.grids.add(next)
	case !l.table.skips(content):
		l.grids.flush()
		var cells []string
		next.content, cells, count = l.table.record(l.stream, 0)
		if hasHeader || l.table.hasRoomFor(cells) {
			l.emit(l.table.request(l.line(next), cells))
		} else {
			l.emitText(next)
		}
	}
	l.stream.drop(count)
}

// takeSize keeps the size that a comment or a line of its own gives the boards below it.
func (l *Lines) takeSize(content []byte) {
	if bytes.HasPrefix(content, []byte("#")) || len(content) <= len("100 x 100") && bytes.ContainsAny(content, "xX") && sizeLine.Match(content) {
		l.shared.statedSize.take(opening(content))
	}
}

func (l *Lines) line(t text) Line {
	line := Line{Number: t.number, Input: l.shared, Verifies: l.places.verifies, lacksEnd: !l.stream.hasEnds}
	line.Body, l.shared.note = t.content, "" // only the first line tells of the titles
	return line
}

func (l *Lines) emitText(t text) { l.emit(l.line(t)) }

// emit adds a request that was written as text, and so is subject to the lines that give a goal.
func (l *Lines) emit(line Line) {
	line.isText = true
	if l.strayGoal != 0 {
		line.err = strayGoalError(l.strayGoal)
	}
	if l.goal != nil {
		line.Flags = l.goal
	}
	l.ready = append(l.ready, line)
}

var openingID = regexp.MustCompile(`^\s*\{\s*"id"\s*:\s*("[^"\\]*"|\d+)\s*,`)

// tooLong keeps the id of a request that opens with it. The line's end is lost.
func (l *Lines) tooLong(t text) Line {
	line := l.line(text{number: t.number})
	line.err = Errorf(BodyTooLarge, "the line is longer than 1 MiB%s", line.advice())
	if match := openingID.FindStringSubmatch(opening(t.content)); match != nil && jsontext.Value(match[1]).IsValid() {
		line.id = jsontext.Value(match[1])
	}
	return line
}
