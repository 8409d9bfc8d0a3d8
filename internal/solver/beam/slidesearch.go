package beam

import (
	"errors"
	"slices"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/limit"
)

// SlideSearch is Search under the multi-tile metric: the boards of a layer are the same
// number of slides from the start. Two slides along one line are one, so the axes
// alternate, and a node has a child for each other cell of the line that it is to slide along.
type SlideSearch struct {
	layers
	// fan is the space for each node's children: the length of the longest line.
	fan            int
	current, older slideLayer
	// origins has the origin of every node but the roots, and starts the index of each layer's first.
	origins []uint32
	starts  []int
}

// slideNode is one board of a layer, without its grid and its children.
type slideNode struct {
	hash            uint64
	score, distance int32
	// origin is its index among the children of the layer before.
	origin uint32
	blank  uint16
	// forward is Right or Down, along the line of its next slide.
	forward sliding.Move
}

// slideLayer lists each node's children by the place in the line where the blank ends.
type slideLayer struct {
	nodes       []slideNode
	grids       []learned.Cell
	childScores []int32
	childHashes []uint64
}

// slideBytes is the memory that a SlideSearch of this capacity takes, for lines of some length.
func (c Capacity) slideBytes(fan int) int64 {
	const nodeBytes, cellBytes, childBytes, originBytes = 24, 2, 12, 4
	return int64(c.Width*(2*(nodeBytes+c.GridSize*cellBytes+fan*childBytes)+seenPerWidth*4) + c.Nodes*originBytes)
}

// NewSlideSearch is NewSearch, for sub-boards with no side longer than longest.
func NewSlideSearch(l *limit.Limiter, account *memory.Account, c Capacity, longest int) (*SlideSearch, error) {
	s := &SlideSearch{}
	err := errors.Join(s.open(l, account, c, s.expandRange), allocate(account, &s.origins, c.Nodes))
	for _, layer := range []*slideLayer{&s.current, &s.older} {
		err = errors.Join(err,
			allocate(account, &layer.nodes, c.Width), allocate(account, &layer.grids, c.Width*c.GridSize),
			allocate(account, &layer.childScores, c.Width*longest), allocate(account, &layer.childHashes, c.Width*longest))
	}
	return s, err
}

// roots is the axes of the first layer's nodes.
func roots() [2]sliding.Move { return [...]sliding.Move{sliding.Right, sliding.Down} }

// Start makes the only layer of the sub-board's first arrangement, once for each axis. No piece may be Fixed.
func (s *SlideSearch) Start(subBoard *learned.SubBoard) error {
	shape := subBoard.Shape()
	s.subBoard, s.gridSize, s.fan = subBoard, len(subBoard.Start), max(shape.Width, shape.Height)
	s.origins, s.starts, s.current.nodes = s.origins[:0], s.starts[:0], s.current.nodes[:0]
	root := slideNode{hash: s.keys.fresh(), distance: int32(subBoard.Distance), blank: uint16(subBoard.Blank)}
	s.seen.add(root.hash)
	for _, root.forward = range roots() {
		copy(s.Grid(s.Len()), subBoard.Start)
		s.current.nodes = append(s.current.nodes, root)
	}
	return s.expandLayer(s.Len())
}

// Step is that of Search.
func (s *SlideSearch) Step(width int) error {
	s.current, s.older = s.older, s.current
	s.current.nodes = s.current.nodes[:0]
	if err := s.selectChildren(min(width, cap(s.current.nodes), cap(s.origins)-len(s.origins))); err != nil {
		return err
	}
	return s.expandLayer(s.Len())
}

// selectChildren lists the best children of the older layer that were not seen before.
func (s *SlideSearch) selectChildren(width int) error {
	scores := s.older.childScores[:len(s.older.nodes)*s.fan]
	s.histogram.reset(s.stats.lowest, s.stats.highest, width)
	for _, score := range scores {
		s.histogram.add(score)
	}
	cut := s.histogram.cut(width)
	s.starts = append(s.starts, len(s.origins))
	for i, score := range scores {
		if err := s.yieldAt(i); err != nil {
			return err
		}
		if score < cut.limit && cut.admits(score) && s.seen.add(s.older.childHashes[i]) {
			// Scores count from the layer's best, or a long run would overflow them.
			s.current.nodes = append(s.current.nodes, slideNode{hash: s.older.childHashes[i], score: score - s.stats.lowest, origin: uint32(i)})
			s.origins = append(s.origins, uint32(i))
		}
	}
	return nil
}

// Len is the number of boards in the layer.
func (s *SlideSearch) Len() int { return len(s.current.nodes) }

// Score ranks a board among those of its layer.
func (s *SlideSearch) Score(i int) int32 { return s.current.nodes[i].score }

// Grid is a board of the layer. It is good until the next step.
func (s *SlideSearch) Grid(i int) learned.Grid { return s.current.grids[i*s.gridSize:][:s.gridSize] }

// Path is the single steps from the start to a board of any layer so far.
func (s *SlideSearch) Path(layer, i int) []sliding.Move {
	ends := make([]int, layer)
	for depth, start := range slices.Backward(s.starts[:layer]) {
		origin := int(s.origins[start+i])
		i, ends[depth] = origin/s.fan, origin%s.fan
	}
	slides, blank := make([]sliding.Slide, layer), s.subBoard.Place(s.subBoard.Blank)
	for depth, end := range ends {
		slides[depth] = slideTo(blank, roots()[(i+depth)%2], end)
		blank = blank.Plus(learned.StepOf(slides[depth].Move).Times(int(slides[depth].Steps)))
	}
	return sliding.Moves(slides...)
}

// slideTo takes the blank along an axis, to a place in its line.
func slideTo(blank offset, forward sliding.Move, end int) sliding.Slide {
	steps := end - blank.Dot(learned.StepOf(forward))
	if steps < 0 {
		return sliding.Slide{Move: forward.Reverse(), Steps: uint16(-steps)}
	}
	return sliding.Slide{Move: forward, Steps: uint16(steps)}
}

// across gives Down for Right, and Right for Down.
func across(forward sliding.Move) sliding.Move { return sliding.Right + sliding.Down - forward }

// expandRange makes some new nodes' grids, and scores their children.
func (s *SlideSearch) expandRange(w *worker, first, count int) {
	if !w.mayExpand(count) {
		return
	}
	w.scorer.Enter(s.subBoard)
	var scratch [learned.MaxGridSize]learned.Cell
	stats := emptyStats()
	stats.expanded = count
	for i := first; i < first+count; i++ {
		if len(s.starts) > 0 {
			s.makeGrid(i)
		}
		if n := &s.current.nodes[i]; n.distance < stats.distance {
			stats.nearest, stats.distance = i, n.distance
		}
		s.expand(w.scorer, i, scratch[:s.gridSize], &stats)
	}
	w.stats.merge(stats)
}

func (s *SlideSearch) makeGrid(i int) {
	n, grid := &s.current.nodes[i], s.Grid(i)
	from := int(n.origin) / s.fan
	parent := &s.older.nodes[from]
	copy(grid, s.older.grids[from*s.gridSize:])
	blank := int(parent.blank)
	slide := slideTo(s.subBoard.Place(blank), parent.forward, int(n.origin)-from*s.fan)
	n.distance, n.forward = parent.distance, across(parent.forward)
	for range slide.Steps {
		n.distance += int32(s.subBoard.Play(grid, blank, slide.Move))
		blank += s.subBoard.Steps[slide.Move]
	}
	n.blank = uint16(blank)
}

// expand walks the blank to each end of a node's line, on a copy of its grid.
func (s *SlideSearch) expand(scorer *learned.Scorer, i int, grid learned.Grid, stats *layerStats) {
	n, scores, hashes := &s.current.nodes[i], s.current.childScores[i*s.fan:][:s.fan], s.current.childHashes[i*s.fan:][:s.fan]
	for end := range scores {
		scores[end] = learned.NoScore
	}
	start := s.subBoard.Place(int(n.blank)).Dot(learned.StepOf(n.forward))
	var after [sliding.MoveCount]int32
	for way, move := range [...]sliding.Move{n.forward.Reverse(), n.forward} {
		copy(grid, s.Grid(i))
		blank, step, score, hash := int(n.blank), s.subBoard.Steps[move], n.score, n.hash
		for end := start + 2*way - 1; grid[blank+step].Code() != learned.WallCode; end += 2*way - 1 {
			scorer.Children(grid, blank, ^uint8(1<<move), score, &after)
			score, hash = after[move], hash+s.keys.slide(grid[blank+step].Tile(), blank+step, blank)
			scores[end], hashes[end] = score, hash
			stats.lowest, stats.highest = min(stats.lowest, score), max(stats.highest, score+1)
			s.subBoard.Play(grid, blank, move)
			blank += step
			stats.generated++
		}
	}
}
