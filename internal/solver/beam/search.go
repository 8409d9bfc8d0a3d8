package beam

import (
	"errors"
	"math"
	"math/bits"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

// node is one board of a layer, without its grid.
type node struct {
	hash     uint64
	children [sliding.MoveCount]int32  // the score after each move, less the discount
	tiles    [sliding.MoveCount]uint16 // the tile that each move slides
	score    int32
	parent   int32
	distance int32 // Manhattan
	blank    uint16
	move     sliding.Move // the one that made it
}

// layer is the boards that are the same number of moves from the start.
type layer struct {
	nodes []node
	grids []learned.Cell
}

// Search is a beam search over one sub-board at a time. Each step scores all
// children of a layer, and keeps the best as the next layer.
type Search struct {
	// MaxDistance prunes: a node whose Manhattan distance is greater gets no children. Start lifts it.
	MaxDistance int
	// Discount is the part of a parent's score, in sixteenths, that does not count in the ranking of
	// its children. It favours the paths that have gained of late, which keeps a layer more varied.
	Discount int32
	// Swirl is taken from the score for each move that goes clockwise round the middle, times twice
	// its distance from there. It may be negative. Start sets it to 0.
	Swirl int32

	layers
	current, older layer
	backPointers   backPointers
}

// bytes is the memory that a search of this capacity takes.
func (c Capacity) bytes() int64 {
	const nodeBytes, cellBytes = 48, 2
	return int64(c.Width*(2*(nodeBytes+c.GridSize*cellBytes)+seenPerWidth*4) + c.Nodes/2)
}

// NewSearch allocates a search, which lasts until the account is closed. Close must come first.
func NewSearch(l *limit.Limiter, account *memory.Account, c Capacity) (*Search, error) {
	s := &Search{}
	return s, errors.Join(
		allocate(account, &s.current.nodes, c.Width), allocate(account, &s.current.grids, c.Width*c.GridSize),
		allocate(account, &s.older.nodes, c.Width), allocate(account, &s.older.grids, c.Width*c.GridSize),
		s.open(l, account, c, s.expandRange), allocate(account, &s.backPointers.words, c.Nodes/nodesPerWord+1),
	)
}

// Start makes the sub-board's first arrangement the only layer.
func (s *Search) Start(subBoard *learned.SubBoard) error {
	s.subBoard, s.gridSize = subBoard, len(subBoard.Start)
	s.MaxDistance, s.Swirl = math.MaxInt, 0
	s.backPointers.clear()
	root := node{hash: s.keys.fresh(), distance: int32(subBoard.Distance), blank: uint16(subBoard.Blank)}
	s.seen.add(root.hash)
	s.current.nodes = append(s.current.nodes[:0], root)
	copy(s.Grid(0), subBoard.Start)

	owner := s.threads.workers[0]
	if _, err := s.threads.meter.Yield(1); err != nil {
		return err
	}
	owner.scorer.Enter(subBoard)
	s.expand(owner.scorer, &s.current.nodes[0], s.Grid(0), 0)
	owner.record(s.current.nodes, 0, 1)
	s.stats, owner.stats = owner.stats, emptyStats()
	s.threads.meter.Count(1, s.stats.generated)
	return nil
}

// Step makes the next layer, of at most width boards. It is empty if no new board
// is left or the capacity is used up. Then, as after an error, only Path is of use.
func (s *Search) Step(width int) error {
	fits := s.backPointers.addLayer(s.Len())
	s.current, s.older = s.older, s.current
	s.current.nodes = s.current.nodes[:0]
	if !fits {
		return nil
	}
	if err := s.selectChildren(min(width, cap(s.current.nodes))); err != nil {
		return err
	}
	return s.expandLayer(s.Len())
}

// selectChildren lists the best children of the older layer that were not seen before.
func (s *Search) selectChildren(width int) error {
	parents := s.older.nodes
	s.histogram.reset(s.stats.lowest, s.stats.highest, width)
	for i := range parents {
		for _, score := range &parents[i].children {
			s.histogram.add(score)
		}
	}
	cut := s.histogram.cut(width)
	children := s.current.nodes[:0]
	for i := range parents {
		if err := s.yieldAt(i); err != nil {
			return err
		}
		parent := &parents[i]
		for moves := cut.candidates(&parent.children); moves != 0; moves &= moves - 1 {
			move := sliding.Move(bits.TrailingZeros(moves)) % sliding.MoveCount
			if !cut.admits(parent.children[move]) {
				continue
			}
			blank := int(parent.blank) + s.subBoard.Steps[move]
			children = children[:len(children)+1]
			child := &children[len(children)-1]
			child.hash = parent.hash + s.keys.slide(parent.tiles[move], blank, int(parent.blank))
			// Scores count from the layer's best, or a long run would overflow them.
			child.score, child.distance = parent.children[move]-s.stats.lowest+s.discount(parent), parent.distance
			child.parent, child.blank, child.move = int32(i), uint16(blank), move
		}
	}
	// A loop of its own lets the processor overlap the set's cache misses.
	kept := 0
	for i := range children {
		if err := s.yieldAt(i); err != nil {
			return err
		}
		child := &children[i]
		if s.seen.add(child.hash) {
			s.backPointers.keep(int(child.parent), child.move)
			children[kept] = *child
			kept++
		}
	}
	s.current.nodes = children[:kept]
	return nil
}

func (s *Search) discount(parent *node) int32 { return parent.score >> 4 * s.Discount }

// Len is the number of boards in the layer.
func (s *Search) Len() int { return len(s.current.nodes) }

// Score ranks a board among those of its layer.
func (s *Search) Score(i int) int32 { return s.current.nodes[i].score }

// Blank is the blank's place in a board of the layer.
func (s *Search) Blank(i int) learned.Offset { return s.subBoard.Place(int(s.current.nodes[i].blank)) }

// Grid is a board of the layer. It is good until the next step.
func (s *Search) Grid(i int) learned.Grid { return s.current.grids[i*s.gridSize:][:s.gridSize] }

// Best is the board with the lowest score.
func (s *Search) Best() (best int) {
	for i := range s.current.nodes {
		if s.Score(i) < s.Score(best) {
			best = i
		}
	}
	return best
}

// Path is the moves from the start to a board of any layer so far.
func (s *Search) Path(layer, i int) []sliding.Move { return s.backPointers.path(layer, i) }

// SetPotential changes the sub-board's potential, and the layer's scores with it.
func (s *Search) SetPotential(potential func(place learned.Offset) int32) {
	s.addPotential(-1)
	s.subBoard.SetPotential(potential)
	s.addPotential(1)
}

func (s *Search) addPotential(sign int32) {
	s.stats.lowest, s.stats.highest = math.MaxInt32, math.MinInt32
	for i := range s.current.nodes {
		n := &s.current.nodes[i]
		for move, step := range s.subBoard.Steps {
			if score := &n.children[move]; *score != learned.NoScore {
				*score += sign * s.subBoard.Potential(int(n.blank)+step)
				s.stats.lowest, s.stats.highest = min(s.stats.lowest, *score), max(s.stats.highest, *score+1)
			}
		}
	}
}

// expandRange makes some new nodes' grids, and scores their children.
func (s *Search) expandRange(w *worker, first, count int) {
	if !w.mayExpand(count) {
		return
	}
	w.scorer.Enter(s.subBoard)
	for i := first; i < first+count; i++ {
		n, grid := &s.current.nodes[i], s.Grid(i)
		copy(grid, s.older.grids[int(n.parent)*s.gridSize:])
		n.distance += int32(s.subBoard.Play(grid, int(n.blank)-s.subBoard.Steps[n.move], n.move))
		barred := uint8(1 << n.move.Reverse())
		if int(n.distance) > s.MaxDistance {
			barred = 1<<sliding.MoveCount - 1
		}
		s.expand(w.scorer, n, grid, barred)
	}
	w.record(s.current.nodes, first, count)
}

// expand scores the children of a node whose grid is made, but for the barred moves.
func (s *Search) expand(scorer *learned.Scorer, n *node, grid learned.Grid, barred uint8) {
	scorer.Children(grid, int(n.blank), barred, n.score-s.discount(n), &n.children)
	for move, step := range &s.subBoard.Steps {
		n.tiles[move] = grid[int(n.blank)+step].Tile()
	}
	if s.Swirl != 0 {
		s.addSwirl(n)
	}
}

func (s *Search) addSwirl(n *node) {
	shape := s.subBoard.Shape()
	out := s.subBoard.Place(int(n.blank)).Times(2).Minus(offset{Rows: shape.Height - 1, Columns: shape.Width - 1})
	for move, arm := range [...]int{sliding.Up: -out.Columns, sliding.Right: -out.Rows, sliding.Down: out.Columns, sliding.Left: out.Rows} {
		if n.children[move] != learned.NoScore {
			n.children[move] -= s.Swirl * int32(arm)
		}
	}
}

// record adds some expanded nodes to the worker's statistics.
func (w *worker) record(nodes []node, first, count int) {
	stats := emptyStats()
	stats.expanded = count
	for i := first; i < first+count; i++ {
		n := &nodes[i]
		if n.distance < stats.distance {
			stats.nearest, stats.distance = i, n.distance
		}
		for _, score := range &n.children {
			// Adding one wraps NoScore round to the least number, which saves a branch.
			stats.lowest, stats.highest = min(stats.lowest, score), max(stats.highest, score+1)
			if score != learned.NoScore {
				stats.generated++
			}
		}
	}
	w.stats.merge(stats)
}
