package wire

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
)

// This file decides the layout of a batch, once. It is the first of these that fits the lines at its start:
//
//  1. one puzzle on several lines, as solve would read it;
//  2. a table below a header (header.go);
//  3. a table with none, in which ids stand before the board or labels after it (vote.go);
//  4. boards in text, and JSON requests.

// The bounds of the sample that decides, and of the rows in it that are read as boards.
const (
	sampleBytes, sampleLines = 64 << 10, 4096
	trialBytes, trialRows    = 16 << 10, 32
	mostHeadLines            = 8
)

// sample is the lines at the start of a batch.
type sample struct {
	*Lines
	// texts leaves out the lines that are skipped, those that give a goal, and those that are too long to try.
	texts, goals []text
	size         int
}

func (l *Lines) decideLayout() (err *Error) {
	s := &sample{Lines: l}
	s.gather(false)
	if err := s.checkForm(); err != nil || len(s.texts)+len(s.goals) == 0 {
		return err
	}
	grid, width := s.firstGrid()
	isGrid, needsTable := l.isBoard(grid), l.places.areGiven() || l.needsMoves()
	mayBeInCell := slices.ContainsFunc(s.texts, func(t text) bool { return opensCell.Match(t.content) })
	if !needsTable && !mayBeInCell && s.takePuzzle(isGrid) {
		return nil
	}
	if needsTable || mayBeInCell || !isGrid {
		l.table, err = s.headedTable()
	}
	if err = cmp.Or(err, s.takeGoals()); err != nil || l.table != nil {
		return err
	}
	// A grid with a slip in it is still one. But long rows may share few tiles because the second is a total.
	l.grids.hasTitles = isGrid || grid != "" && width < 9
	if needsTable || !l.grids.hasTitles {
		l.table, err = s.headlessTable(needsTable)
	}
	return err
}

// opensCell is a line whose last cell goes on in the next. That may hold a grid, or a whole puzzle in words.
var opensCell = regexp.MustCompile(`(?:^|[,;\t] ?)"(?:[^",;\t][^"]*)?$`)

// gather reads the lines that have come, up to the bounds, and reports whether those are all. It waits for the
// first that may be a request, and for a second if that may be a header or the top of a grid; or else for all.
func (s *sample) gather(waitsForAll bool) (isAll bool) {
	s.texts, s.goals, s.size = nil, nil, 0
	for index, waits := 0, true; index < sampleLines && s.size < sampleBytes; index++ {
		if !waits && !waitsForAll && !s.stream.isReady(index) {
			return false
		}
		t, found := s.stream.peek(index)
		if !found {
			return true
		}
		switch content := bytes.TrimSpace(t.content); {
		case len(content) > sampleBytes:
		case s.givesGoal(content):
			s.goals = append(s.goals, t)
		case !isSkipped(content) || len(s.texts) <= mostHeadLines && hashInHeader.Match(content):
			t.content = bytes.TrimPrefix(t.content, []byte("# "))
			s.texts = append(s.texts, t)
			waits = waits && len(s.texts) <= mostHeadLines && s.needsNext(t)
		}
		s.size += len(t.content)
	}
	return false
}

// hashInHeader is no comment. It calls the first column "#", or is numpy's header of columns that would be taken in the wrong order without it.
var hashInHeader = regexp.MustCompile(`(?i)^#[,;\t]\pL|^# (?:\w+[,;\t] ?)*(?:goal|target)\w*[,;\t ] ?(?:start|init)\w*(?:[,;\t ] ?\w+)?$`)

func (s *sample) needsNext(t text) bool {
	row := outlineOf(t.content)
	switch {
	case opensObject(t.content):
		return false
	case !holdsData(t) || slices.ContainsFunc(s.headersIn(t), func(h header) bool { return !h.isAllNumbers }):
		return true
	case len(s.texts) > 1 && holdsData(s.texts[len(s.texts)-2]), !row.isRow(), row.hasOwnRows(t.content), isSurelyWhole(t.content, s.hint):
		return false
	}
	return row.cells < 9 || !slices.Contains(row.tiles, 0) && slices.Max(row.tiles) == row.cells
}

// holdsData tells a row from a title, which may have a date or a few numbers in it.
func holdsData(t text) bool {
	row := outlineOf(t.content)
	return len(row.tiles) >= 8 || (row.isRow() || row.hasRun) && !row.hasWord || boardInLine.Match(t.content)
}

var boardInLine = regexp.MustCompile(`[\dxX_.]{9}|\d{4}\pL\d|\d\pL\d{4}|[[:xdigit:]]{16}|\d[ ,]+\d[ ,/;\]\[]+\d[ ,]+\d`)

// checkForm refuses what is not made of lines at all.
func (s *sample) checkForm() *Error {
	const oneOnEach = "but a batch has one request on each line, as jq -c"
	start := opening(joined(s.stream.ahead[:min(len(s.stream.ahead), mostHeadLines)]))
	first, _ := s.stream.peek(0)
	switch content := bytes.TrimSpace(first.content); {
	case listOfObjects.MatchString(start):
		return Errorf(InvalidJSON, "the %s is a JSON list, %s '.[]' writes them", phrase.Body, oneOnEach)
	case indentedObject.MatchString(start):
		return Errorf(InvalidJSON, "the %s is indented JSON, %s writes them", phrase.Body, oneOnEach)
	case len(s.texts) <= 1 && bytes.HasPrefix(content, []byte(`"`)) && bytes.ContainsAny(content, `{\`) && jsontext.Value(content).IsValid(jsonOptions): // unlike a quoted board
		return Errorf(InvalidJSON, "the %s is one quoted JSON string; send the lines themselves, as text/plain, with no quotes around them", phrase.Body)
	case bytes.Count(content, []byte{0}) > 1:
		return Errorf(InvalidBoard, "line 1 is not text%s", adviceOn(start, true))
	}
	return nil
}

var indentedObject = regexp.MustCompile(`^\s*\{ *\n\s*"`)

// firstGrid is the rows of the first board, if that seems to stand on several lines.
func (s *sample) firstGrid() (rows string, width int) {
	isDecided := false
	g := grids{hint: s.hint}
	g.emit = func(text) {
		if !isDecided && len(g.held) > 1 {
			rows, width = string(joined(g.held)), g.width
		}
		isDecided = g.hasEmitted
	}
	for at := 0; at < len(s.texts) && !isDecided && !opensObject(s.texts[at].content); at++ {
		g.add(s.texts[at])
	}
	g.flush()
	return rows, width
}

func (s *sample) isAboveAll(t text) bool { return len(s.texts) == 0 || t.number < s.texts[0].number }

// takePuzzle takes a short batch as one request if it is one puzzle.
func (s *sample) takePuzzle(isGrid bool) bool {
	hasTopGoal := len(s.goals) == 1 && s.isAboveAll(s.goals[0]) && mayBeGoal(goalIn(s.goals[0].content))
	// Only lines that promise such a puzzle are worth waiting for the batch's end.
	isPromising := !hasTopGoal && (len(s.goals) > 0 || s.isOnePuzzle(isGrid))
	if !isPromising || !s.gather(true) || !s.isOnePuzzle(isGrid) {
		return false
	}
	s.emitText(text{s.texts[0].number, joined(s.stream.ahead)})
	s.stream.drop(len(s.stream.ahead))
	return true
}

// isOnePuzzle reports that the lines are a start and a goal that are known as such, or a board
// that is drawn in some other way than as a plain grid, and that no line holds that by itself.
func (s *sample) isOnePuzzle(isGrid bool) bool {
	if s.size > trialBytes || len(s.texts) == 0 || len(s.texts)+len(s.goals) == 1 || opensObject(s.texts[0].content) {
		return false
	}
	whole, err := boardtext.Read(string(joined(s.stream.ahead)), s.hint)
	if err != nil {
		return false
	}
	isLabelled := whole.Goal != nil && whole.Assumed == ""
	areStacked := whole.Assumed != "" && len(s.texts) >= 2*whole.Board.Height
	isPair := isLabelled || areStacked && !s.hasGoalOption && isOtherNamedGoal(*whole.Goal)
	if !isPair && (isGrid || areStacked) {
		return false
	}
	return !slices.ContainsFunc(s.texts, func(t text) bool {
		part, err := boardtext.Read(string(t.content), s.hint)
		return err == nil && part.Board.Shape == whole.Board.Shape && (!isLabelled || part.Goal != nil)
	})
}

// isOtherNamedGoal spots a board that, below one other, is far more likely its goal than a second start.
// The default goal is no such board, as the first gets the same answer either way.
func isOtherNamedGoal(board sliding.Board) bool {
	return board.Cells() > 4 && (board.Equal(sliding.Spiral.Board(board.Shape)) || board.Equal(sliding.BlankFirst.Board(board.Shape)))
}

// takeGoals takes the one goal that may stand above all boards, and refuses any other.
func (s *sample) takeGoals() *Error {
	for _, t := range s.goals {
		switch {
		case s.table != nil && t.number > s.table.firstRow: // a row, or a line of a quoted cell
		case s.table == nil && !s.isAboveAll(t), s.goal != nil, !mayBeGoal(goalIn(t.content)), len(s.texts) == 0 && s.size < sampleBytes:
			return strayGoalError(t.number)
		case s.hasGoalOption:
			return Errorf(InvalidOption, "line %d gives a goal, and %s is set too: give only one", t.number, phrase.Field("goal"))
		default:
			s.goal = append(slices.Clip(s.shared.Flags), Flag{Name: "goal", Value: goalIn(t.content), IsDefault: true})
			s.dropThrough(t)
		}
	}
	return nil
}

func (s *sample) dropThrough(t text) {
	for len(s.stream.ahead) > 0 && s.stream.ahead[0].number <= t.number {
		s.takeSize(s.stream.ahead[0].content)
		s.stream.drop(1)
	}
}

// rowsFrom cuts the first rows from a line on.
func (s *sample) rowsFrom(d dialect, number int, skipsJSON bool) (rows [][]string) {
	for at, size := 0, 0; at < len(s.texts) && len(rows) < trialRows && size < trialBytes; at++ {
		if t := s.texts[at]; t.number >= number && (!skipsJSON || !opensObject(t.content)) {
			_, cells, lines := d.record(s.stream, t.number-s.stream.ahead[0].number)
			rows, number, size = append(rows, cells), t.number+lines, size+len(t.content)
		}
	}
	return rows
}

// boardIn is the board that a row holds, whatever its other faults, or "". It has four cells at least.
func (l *Lines) boardIn(row []value) string {
	l.stream.Pause()
	input := l.shared
	input.row, input.statedSize = row, size{}
	r := newReader(input, BatchFields(), slices.Concat(slidingFields, searchFields))
	if p := r.problem(); p.Start.Cells() >= 4 && (r.err == nil || !r.isFreelyNumbered) {
		return p.Start.String()
	}
	return ""
}

// boardOf is the same for a cell.
func (l *Lines) boardOf(cell string) string { return l.boardIn([]value{{name: "board", text: cell}}) }

func (l *Lines) isBoard(cell string) bool { return len(cell) >= 4 && l.boardOf(cell) != "" }

// needsMoves says that each row must have a column for them.
func (l *Lines) needsMoves() bool { return l.places.verifies && !l.hasMovesOption }
