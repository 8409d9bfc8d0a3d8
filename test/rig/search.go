package rig

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"slidesolver/internal/puzzle/sliding"
)

// Search is a request to /solve.
type Search struct {
	Board     [][]sliding.Tile `json:"board"`
	Goal      [][]sliding.Tile `json:"goal,omitempty"`
	Algorithm string           `json:"algorithm,omitempty"`
	Heuristic string           `json:"heuristic,omitempty"`
	TimeoutMS int64            `json:"timeout_ms,omitempty"`
	MaxNodes  int64            `json:"max_nodes,omitempty"`
}

// JSON is the request's body, on one line.
func (s Search) JSON() string {
	body, _ := json.Marshal(s) // integers and strings always encode
	return string(body)
}

// Request is the search as a crowd sends it.
func (s Search) Request() Request { return Request{"/solve", s.JSON()} }

// Within returns the search with a timeout.
func (s Search) Within(timeout time.Duration) Search {
	s.TimeoutMS = timeout.Milliseconds()
	return s
}

// By returns the search with a named algorithm, and a heuristic unless that is empty.
func (s Search) By(algorithm, heuristic string) Search {
	s.Algorithm, s.Heuristic = algorithm, heuristic
	return s
}

// Random asks for a seeded, uniformly random square board.
func Random(side int, seed uint64) Search {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: side, Height: side})
	return Search{Board: sliding.NewShuffler(seed).Solvable(goal).Rows()}
}

// RandomBatch is a body for /batch, with a Random board for each seed below count.
func RandomBatch(side, count int) string {
	var body strings.Builder
	for seed := range uint64(count) {
		body.WriteString(Random(side, seed).JSON() + "\n")
	}
	return body.String()
}

// Easy asks for a 4x4 at most 30 moves from its goal.
func Easy(seed uint64) Search {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 4, Height: 4})
	return Search{Board: sliding.NewShuffler(seed).Walk(goal, 30).Rows()}
}

// Hard asks for a 4x4 a few seeded moves from the goal turned half round. It
// needs about 70 moves, far beyond a search without pattern databases.
func Hard(seed uint64) Search {
	return Search{Board: sliding.NewShuffler(seed).Walk(turned(4), 6).Rows()}
}

// Unprovable asks for the 5x5 turned half round. A solution is found at once, and
// the search for its proof lasts most of any timeout, however fast the machine.
func Unprovable(timeout time.Duration) Search {
	return Search{Board: turned(5).Rows()}.Within(timeout)
}

func turned(side int) sliding.Board {
	board := sliding.BlankLast.Board(sliding.Shape{Width: side, Height: side})
	slices.Reverse(board.Tiles)
	return board
}

// Endless asks for a search that holds one worker, and next to no memory, until the timeout.
func Endless(timeout time.Duration) Search {
	return Hard(0).By("idastar", "misplaced").Within(timeout)
}

// Hungry asks for one of the three searches that eat memory fastest, in turn by seed.
func Hungry(seed uint64) Search {
	switch seed % 3 {
	case 0:
		return Hard(seed).By("bfs", "")
	case 1:
		return Hard(seed).By("dfs", "")
	default:
		return Hard(seed).By("astar", "manhattan")
	}
}
