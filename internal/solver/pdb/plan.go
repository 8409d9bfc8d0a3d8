package pdb

import (
	"bytes"
	"fmt"
	"slices"
	"sync"
	"weak"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/automaton"
	"slidesolver/internal/solver/limit"
)

// A class has a small set of tables, quick enough to build while a request
// waits, and a large one. These bound the placements of one pattern in each.
const (
	smallPlacements = 700_000
	largePlacements = 520_000_000
)

const (
	// largeSetBytes bounds the tables of one set. A partition that would take it past this is left out.
	largeSetBytes = 340_000_000
	// A set's automaton prunes duplicate paths. It is learned from move sequences of
	// growing length, until those of one length number this many.
	smallEffort = 20_000
	largeEffort = 500_000
)

// HasLargeTables is false for a shape whose small tables prove any board at once.
func HasLargeTables(shape sliding.Shape) bool { return Covers(shape) && shape.Cells() >= 14 }

// mostTiles is the size of the largest pattern that has at most the given number of placements.
func mostTiles(shape sliding.Shape, placements int) int {
	tiles := min(maxPatternTiles, shape.Cells()-1)
	for arrangements(shape.Cells(), tiles) > placements {
		tiles--
	}
	return tiles
}

// Set is all that a search for one class of goal reads.
type Set struct {
	// Partitions each give a lower bound. The first ones are best on average.
	Partitions []*Partition
	Automaton  automaton.Automaton
}

// FirstPartitions are the two that a search reads unless it has a reason to pick others.
func (s *Set) FirstPartitions() []*Partition { return s.Partitions[:min(2, len(s.Partitions))] }

// IsExact reports that one pattern has all the tiles, as on a 3x3. Its distances are then the true ones.
func (s *Set) IsExact() bool { return s.Partitions[0].Patterns() == 1 }

// WayDown is an optimal solution of a solvable puzzle, for a set that is exact.
func (s *Set) WayDown(p sliding.Puzzle) []sliding.Move {
	frame, whole := FrameOf(p.Goal), s.Partitions[0]
	board, blank := frame.Standard(p.Start)
	v, moves := &whole.views[0], make([]sliding.Move, 0, 32)
	strides := []int{sliding.Up: -frame.Width, sliding.Right: 1, sliding.Down: frame.Width, sliding.Left: -1}
	v.distance(whole.Place(&board)[0].placement(int(v.turned[blank])), func(from int) {
		next := bytes.IndexByte(v.turned[:], uint8(from))
		moves, blank = append(moves, sliding.Move(slices.Index(strides, next-blank))), next
	})
	frame.Restore(moves)
	return moves
}

// Estimator returns h for the boards that can reach a goal of the set's class. It
// measures each from scratch, so it suits only searches that cannot carry a PatternState.
func (s *Set) Estimator(goal sliding.Board) func(sliding.Board) int {
	frame := FrameOf(goal)
	return func(board sliding.Board) (h int) {
		standard, blank := frame.Standard(board)
		for _, partition := range s.FirstPartitions() {
			_, sum := partition.Measure(&standard, blank)
			h = max(h, sum)
		}
		return h
	}
}

// Plan says what a Set is made of.
type Plan struct {
	class  Class
	index  *indexTables
	splits []split
	tables []table // without their bits
	// effort is the automaton's.
	effort int
}

// Blob says how to make a table or an automaton. Each is plain bytes, and so can be stored in a file.
type Blob struct {
	// Name starts with the shape. Blobs of one name are equal, so sets may share them.
	Name string
	// Bytes is the size, or 0 where only building tells. MaxBytes then bounds it.
	Bytes, MaxBytes int64
	// Build makes the bytes in the account. Progress hears the share that is done, from 0 to 1.
	Build func(l *limit.Limiter, account *memory.Account, progress func(share float64)) ([]byte, error)
}

// Blobs lists the plan's tables, and then its automaton.
func (p *Plan) Blobs() (blobs []Blob) {
	for _, t := range p.tables {
		blobs = append(blobs, Blob{Name: t.name(), Bytes: t.layout.tableBytes(), Build: t.build})
	}
	name := fmt.Sprintf("%v-routes-%d", p.class.Shape, p.effort)
	return append(blobs, Blob{Name: name, MaxBytes: automaton.LearningBytes(p.effort), Build: p.buildAutomaton})
}

func (p *Plan) buildAutomaton(l *limit.Limiter, account *memory.Account, _ func(float64)) ([]byte, error) {
	scratch := account.Open()
	defer scratch.Close()
	if err := scratch.Reserve(automaton.LearningBytes(p.effort)); err != nil {
		return nil, err
	}
	rows, err := automaton.Learn(l, p.class.Shape, p.effort)
	if err != nil {
		return nil, err
	}
	bytes, err := memory.Make[byte](account, int(memory.SizeOf[automaton.Row](len(rows))))
	copy(memory.View[automaton.Row](bytes), rows)
	return bytes, err
}

// Assemble makes the set from the bytes of each of Blobs, which it goes on reading.
func (p *Plan) Assemble(blobs [][]byte) *Set {
	set := &Set{Automaton: memory.View[automaton.Row](blobs[len(p.tables)])}
	for _, s := range p.splits {
		partition := &Partition{class: p.class}
		for _, tiles := range s {
			standard, turn := standardPattern(p.class, tiles)
			i := p.indexOf(standard)
			t := p.tables[i]
			t.bits = memory.View[uint32](blobs[i])
			partition.add(tiles, t, turn)
		}
		set.Partitions = append(set.Partitions, partition)
	}
	return set
}

// HeapBytes is the memory that the set's index holds, which other sets of its shape may share.
func (p *Plan) HeapBytes() int64 {
	bytes := memory.SizeOf[indexTables](1) + memory.SizeOf[uint64](cap(p.index.regionMaps))
	for _, l := range p.index.layouts {
		bytes += memory.SizeOf[uint32](len(l.highCells))
	}
	return bytes
}

// Narrow returns a plan with fewer partitions. It tries each in order, and keeps it if accepts
// takes its blobs together with those kept so far. The plan is nil if none is kept.
func (p *Plan) Narrow(accepts func([]Blob) bool) *Plan {
	return p.narrow(func(p *Plan) bool { return accepts(p.Blobs()) })
}

func (p *Plan) narrow(accepts func(*Plan) bool) *Plan {
	plan := Plan{class: p.class, index: p.index, effort: p.effort}
	for _, s := range p.splits {
		wider := plan
		wider.splits = append(wider.splits, s)
		for _, tiles := range s {
			if standard, _ := standardPattern(p.class, tiles); wider.indexOf(standard) < 0 {
				wider.tables = append(wider.tables, newTable(standard, &p.index.layouts[tiles.size()]))
			}
		}
		if accepts(&wider) {
			plan = wider
		}
	}
	if len(plan.splits) == 0 {
		return nil
	}
	return &plan
}

func (p *Plan) indexOf(wanted pattern) int {
	return slices.IndexFunc(p.tables, func(t table) bool { return t.pattern == wanted })
}

func (p *Plan) tableBytes() (bytes int64) {
	for _, t := range p.tables {
		bytes += t.layout.tableBytes()
	}
	return bytes
}

// Planner makes plans. It shares a shape's index tables between them for as long
// as anything uses those. Its zero value is ready, for any number of goroutines.
type Planner struct {
	mu      sync.Mutex
	indexes map[indexKey]weak.Pointer[indexTables]
}

type indexKey struct {
	shape     sliding.Shape
	mostTiles int
}

// Small plans the set that is quick enough to build while a request waits.
func (p *Planner) Small(l *limit.Limiter, class Class) (*Plan, error) {
	return p.within(l, Plan{class: class, effort: smallEffort}, mostTiles(class.Shape, smallPlacements), largeSetBytes)
}

// Large plans the strongest set of at most so many bytes. It is nil if none would beat the small one.
func (p *Planner) Large(l *limit.Limiter, class Class, bytes int64) (plan *Plan, err error) {
	if !HasLargeTables(class.Shape) {
		return nil, nil
	}
	most, least := mostTiles(class.Shape, largePlacements), mostTiles(class.Shape, smallPlacements)+1
	for ; most >= least && plan == nil && err == nil; most-- {
		plan, err = p.within(l, Plan{class: class, effort: largeEffort}, most, min(bytes, largeSetBytes))
	}
	return plan, err
}

// within fills an empty plan with each split whose tables still fit. It is nil if none does.
func (p *Planner) within(l *limit.Limiter, plan Plan, most int, bytes int64) (*Plan, error) {
	index, err := p.indexTables(l, indexKey{plan.class.Shape, most})
	if err != nil {
		return nil, err
	}
	plan.index, plan.splits = index, splitsOf(plan.class, most)
	return plan.narrow(func(p *Plan) bool { return p.tableBytes() <= bytes }), nil
}

func (p *Planner) indexTables(l *limit.Limiter, key indexKey) (*indexTables, error) {
	p.mu.Lock()
	index := p.indexes[key].Value()
	p.mu.Unlock()
	if index != nil {
		return index, nil
	}
	// The mutex is not held meanwhile, because this yields.
	index, err := newIndexTables(l, key.shape, key.mostTiles)
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.indexes == nil {
		p.indexes = map[indexKey]weak.Pointer[indexTables]{}
	}
	p.indexes[key] = weak.Make(index)
	return index, nil
}
