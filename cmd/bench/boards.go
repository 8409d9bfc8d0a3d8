package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"slidesolver"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
)

// board is one case to time.
type board struct {
	sliding.Puzzle
	id string
	// distance is the optimal length, if it is known.
	distance *int
}

// public is the board as a user would give it, with no goal if that is the default.
func (b board) public() slidesolver.Puzzle {
	p := slidesolver.Puzzle{Board: rowsOf(b.Start)}
	if !slices.Equal(b.Goal.Tiles, sliding.BlankLast.Board(b.Goal.Shape).Tiles) {
		p.Goal = rowsOf(b.Goal)
	}
	return p
}

func rowsOf(b sliding.Board) [][]int {
	cells := make([]int, len(b.Tiles))
	for cell, tile := range b.Tiles {
		cells[cell] = int(tile)
	}
	return slices.Collect(slices.Chunk(cells, b.Width))
}

// boardSource is a file, or else a recipe for seeded boards.
type boardSource struct {
	file, ids   string
	shape, goal string
	count       int
	seed        uint64
}

func (s boardSource) read() (boards []board, err error) {
	if s.file != "" {
		boards, err = s.readFile()
	} else {
		boards, err = s.draw()
	}
	if err == nil && len(boards) == 0 {
		return nil, errors.New("there are no boards to solve")
	}
	return boards, err
}

func (s boardSource) draw() ([]board, error) {
	var shape sliding.Shape
	if _, err := fmt.Sscanf(s.shape, "%4dx%4d", &shape.Width, &shape.Height); err != nil ||
		min(shape.Width, shape.Height) < 2 || shape.Cells() > sliding.MaxCells {
		return nil, fmt.Errorf("%q is not a shape such as 4x4 or 5x3", s.shape)
	}
	goal, err := readGoal(s.goal, shape)
	if err != nil {
		return nil, err
	}
	var boards []board
	shuffler := sliding.NewShuffler(s.seed)
	for i := range s.count {
		boards = append(boards, board{Puzzle: sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal}, id: strconv.Itoa(i + 1)})
	}
	return boards, nil
}

// line is a line of the file. Its fields may be strings or not, so they are read as text.
type line struct {
	ID       json.RawMessage `json:"id"`
	Board    json.RawMessage `json:"board"`
	Goal     json.RawMessage `json:"goal"`
	Distance *int            `json:"optimal_cost"`
}

func text(value json.RawMessage) string {
	var unquoted string
	if json.Unmarshal(value, &unquoted) == nil {
		return unquoted
	}
	return string(value)
}

func (s boardSource) readFile() (boards []board, err error) {
	content, err := os.ReadFile(s.file)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(transform.Nop)))
	for number := 1; ; number++ {
		l := line{ID: strconv.AppendInt(nil, int64(number), 10)}
		if err := decoder.Decode(&l); errors.Is(err, io.EOF) {
			return boards, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s, board %d: %w", s.file, number, err)
		}
		if s.ids != "" && !slices.Contains(strings.Split(s.ids, ","), text(l.ID)) {
			continue
		}
		puzzle, err := l.puzzle()
		if err != nil {
			return nil, fmt.Errorf("%s, board %d: %w", s.file, number, err)
		}
		boards = append(boards, board{puzzle, text(l.ID), l.Distance})
	}
}

func (l line) puzzle() (p sliding.Puzzle, err error) {
	if p.Start, err = readBoard(text(l.Board), boardtext.Hint{}); err == nil {
		p.Goal, err = readGoal(text(l.Goal), p.Start.Shape)
	}
	return p, err
}

func readGoal(text string, shape sliding.Shape) (sliding.Board, error) {
	if text == "" {
		return sliding.BlankLast.Board(shape), nil
	}
	if name := sliding.GoalName(text); slices.Contains(sliding.GoalNames(), name) {
		return name.Board(shape), nil
	}
	return readBoard(text, boardtext.Hint{Width: shape.Width, Height: shape.Height})
}

func readBoard(text string, hint boardtext.Hint) (sliding.Board, error) {
	reading, err := boardtext.Read(text, hint)
	return reading.Board, err
}
