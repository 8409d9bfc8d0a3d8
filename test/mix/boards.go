package mix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"slidesolver/internal/puzzle/sliding"
)

// board is a request's start. The walk leads to it from the goal, unless it was shuffled.
type board struct {
	sliding.Board
	name string
	walk []sliding.Move
}

func (d *draft) drawShape() sliding.Shape {
	sides := pick(d.random, d.sides...)
	return sliding.Shape{Width: sides[0], Height: sides[1]}
}

func (d *draft) setShape() {
	d.Board = sliding.BlankLast.Board(d.drawShape())
	d.values["width"], d.values["height"] = fmt.Sprint(d.Width), fmt.Sprint(d.Height)
}

func (d *draft) setBoard() {
	goal := sliding.BlankLast.Board(d.drawShape())
	if slides := pick(d.random, -1, -1, 0, 2, 12, 200); slides < 0 {
		d.board = board{sliding.NewShuffler(d.random.Uint64()).Solvable(goal), "shuffled", nil}
	} else {
		metric := pick(d.random, sliding.Metrics()...)
		d.board = board{goal.Clone(), fmt.Sprintf("%d %s moves from", slides, metric), nil}
		d.walk = d.wander(metric, slides)
		d.Play(d.walk)
	}
	d.name += " " + d.Shape.String()
	if kinds := sliding.Tile(pick(d.random, 0, 0, 0, 0, 2, d.Cells()-2)); kinds > 0 {
		for _, tiles := range [][]sliding.Tile{goal.Tiles, d.Tiles} {
			for cell, tile := range tiles {
				tiles[cell] = min(tile, 1+tile%kinds)
			}
		}
		d.name += fmt.Sprintf(" with %d kinds of tile", kinds)
		d.values["goal"] = encode(goal.Rows())
	}
	d.values["board"] = encode(d.Rows())
}

// wander draws legal moves of a cost from the board.
func (d *draft) wander(metric sliding.Metric, cost int) (moves []sliding.Move) {
	for blank := d.BlankCell(); cost > 0; cost-- {
		slide := pick(d.random, metric.AppendSlides(nil, d.Shape, blank)...)
		moves, blank = append(moves, sliding.Moves(slide)...), slide.End(d.Shape, blank)
	}
	return moves
}

func (d *draft) setGame() {
	d.setBoard()
	d.values["moves"] = noMoves
}

const noMoves = "[]"

// moves go to and fro for a while, and then back along the walk. They are a list, or text in any of its forms.
func (d *draft) moves() string {
	if d.Tiles == nil {
		return noMoves
	}
	metric := sliding.Metric(strings.Trim(d.values["metric"], `"`))
	out := d.wander(metric, 1)
	round, back := slices.Concat(out, sliding.Undo(slices.Clone(out))), sliding.Undo(slices.Clone(d.walk))
	isList, length := d.random.IntN(3) == 0, pick(d.random, 0, 100, 90_000, 300_000)
	if !isList && len(round) > 100 && length > 100 { // long slides reach the cap on moves in a short text
		length = pick(d.random, 90_000, 3_000_000)
	}
	moves := slices.Concat(slices.Repeat(round, min(length, d.mostMoves)/len(round)), back)
	notation := sliding.Notation(strings.Trim(cmp.Or(d.values["notation"], "blank"), `"`))
	if isList {
		return encode(append([]string{}, slices.Collect(notation.Words(d.Board, moves))...))
	}
	var text []byte
	for piece := range notation.Compact(d.Board, moves, metric) {
		text = append(text, piece...)
	}
	prose := strings.Repeat("After all, a <b> is {not} the answer.\n", pick(d.random, 1, min(d.mostMoves, 5000)))
	return encode(fmt.Sprintf(pick(d.random, "%[2]s", "%s<answer>%s</answer>", "%[1]sFinal answer: %[2]s\n%[1]s"), prose, text))
}

func (d *draft) mask() string {
	counts, share := make([]int, d.Cells()), pick(d.random, 0.001, 0.5, 0.999)
	for cell := range counts {
		if d.random.Float64() < share {
			counts[cell] = 1
		}
	}
	return encode(counts)
}

func (d *draft) setRow() {
	each := pick(d.random, 3, 12, 31)
	d.values["board"], d.name = encode(strings.Repeat("B", each)+"_"+strings.Repeat("W", each)), fmt.Sprintf("%d of each", each)
}

// Worst lists the combinations that are known to cost the most for their size.
func Worst() (requests []Request) {
	rows := func(width, height int, isShuffled bool) string {
		board := sliding.BlankLast.Board(sliding.Shape{Width: width, Height: height})
		if isShuffled {
			board = sliding.NewShuffler(1).Solvable(board)
		}
		return `{"board":` + encode(board.Rows())
	}
	add := func(name, path string, timeout time.Duration, body string) {
		path += fmt.Sprint("&timeout_ms=", timeout.Milliseconds())
		requests = append(requests, Request{Path: path, Body: body, Timeout: timeout, Summary: path + " " + name})
	}
	const short, long = 200 * time.Millisecond, time.Second
	add("a line", "/generate?width=10000&height=1&metric=multi&distance=1", short, "{}")
	add("a shuffled 5000x2", "/solve?metric=multi&include_move_costs", long, rows(5000, 2, true)+"}")
	add("a shuffled 100x100", "/solve?metric=multi&include_move_costs", short, rows(100, 100, true)+"}")
	add("a solved 10000x1", "/solve?metric=multi&include_move_costs&notation=number", short/2, rows(10_000, 1, false)+"}")
	add("a shuffled 100x100", "/solve?include_compact&notation=number", long, rows(100, 100, true)+"}")
	add("400,000 taps on a 5000x2", "/verify?metric=multi&notation=number", short, rows(5000, 2, false)+`,"moves":"`+strings.Repeat("5001 9999 ", 200_000)+`"}`)
	add("a shuffled 5000x2", "/solve?metric=multi&algorithm=idastar&trace=500", short, rows(5000, 2, true)+"}")
	add("4,000,000 known moves on a line", "/solve?metric=multi&algorithm=astar&include_move_costs&max_nodes=1", short,
		rows(10_000, 1, false)+`,"goal":"blank_first","known_solution":"`+strings.Repeat("L9999R9999", 199)+`L9999"}`)
	add("two shuffled 1130x2", "/batch?algorithm=construct", 10*long, strings.Repeat(rows(1130, 2, true)+"}\n", 2))
	return requests
}
