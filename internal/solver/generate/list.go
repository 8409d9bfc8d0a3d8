package generate

import (
	"slidesolver/internal/puzzle/sliding"
)

// deal draws uniformly from all boards of the band, without replacement until they are used up.
// It starts afresh, since it does not know which of them earlier samplers have taken.
func deal[Item any](d *drawing, items []Item, sample func(Item) Sample) error {
	d.Samples = d.Samples[:0]
	clear(d.taken)
	for ; len(items) > 0 && !d.isFull(); items = items[1:] {
		if err := d.limiter.Yield(); err != nil {
			return err
		}
		i := d.random.IntN(len(items))
		items[0], items[i] = items[i], items[0]
		if next := sample(items[0]); !d.BlankAtGoal || next.BlankCell() == d.Goal.BlankCell() {
			d.add(next)
		}
	}
	for i := 0; !d.isFull() && !d.order.Distinct; i++ {
		d.Samples = append(d.Samples, d.Samples[i])
	}
	return nil
}

// listLine needs no search: the tiles of a line keep their order, so the blank's cell tells all.
func (d *drawing) listLine() error {
	home := d.Goal.BlankCell()
	distanceTo := func(cell int) int { return d.Metric.BlankCost(d.Goal.Shape, home, cell) }
	var cells []int
	for cell := range d.Goal.Cells() {
		if distance := distanceTo(cell); d.Least <= distance && distance <= d.Most {
			cells = append(cells, cell)
		}
	}
	return deal(d, cells, func(cell int) Sample {
		board := d.Goal.Clone()
		if cell < home {
			copy(board.Tiles[cell+1:], d.Goal.Tiles[cell:home])
		} else {
			copy(board.Tiles[home:], d.Goal.Tiles[home+1:cell+1])
		}
		board.Tiles[cell] = sliding.Blank
		return Sample{board, distanceTo(cell), Uniform}
	})
}

// listed is a board as a cursor's state.
type listed struct {
	state    string
	distance int
}

// list finds the whole band by breadth-first search. A move leads at most one
// layer out or in, so a board need only be looked for in three.
func (d *drawing) list() error {
	cursor := sliding.NewCursor(sliding.Puzzle{Start: d.Goal, Goal: d.Goal}, sliding.Misplaced{})
	inner, layer := new(stateSet), new(stateSet)
	var band []listed
	err := d.addState(layer, cursor.AppendState(nil))
	for distance := 0; err == nil; distance++ {
		for i := 0; distance >= d.Least && i < len(layer.states); i++ {
			band, layer.bytes = append(band, listed{layer.states[i], distance}), 0 // which stay reserved
		}
		if distance == d.Most {
			return deal(d, band, func(l listed) Sample {
				cursor.SetState([]byte(l.state))
				return Sample{cursor.Board().Clone(), l.distance, Uniform}
			})
		}
		outer := new(stateSet)
		err = d.expand(cursor, inner, layer, outer)
		d.account.Release(inner.bytes)
		inner, layer = layer, outer
	}
	return err
}

func (d *drawing) expand(cursor *sliding.Cursor, inner, layer, outer *stateSet) (err error) {
	var state []byte
	var slides []sliding.Slide
	for _, from := range layer.states {
		if err := d.yieldToExpand(); err != nil {
			return err
		}
		cursor.SetState([]byte(from))
		slides = d.Metric.AppendSlides(slides[:0], d.Goal.Shape, cursor.Board().BlankCell())
		d.meter.Count(0, len(slides))
		for _, slide := range slides {
			// Each slide but the first of a direction is one step longer than the last.
			if slide.Steps == 1 {
				cursor.SetState([]byte(from))
			} else if err := d.limiter.Yield(); err != nil {
				return err
			}
			cursor.Make(slide.Move)
			if state = cursor.AppendState(state[:0]); !inner.has[string(state)] && !layer.has[string(state)] && !outer.has[string(state)] {
				if err := d.addState(outer, state); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// stateSet is a set that keeps the order in which its states were added.
type stateSet struct {
	states []string
	has    map[string]bool
	// bytes is what to release with it.
	bytes int64
}

func (d *drawing) addState(s *stateSet, state []byte) error {
	const overhead = 112 // of a string in growing lists and a map
	bytes := int64(len(state)*9/8 + overhead)
	if err := d.account.Reserve(bytes); err != nil {
		return err
	}
	if s.has == nil {
		s.has = map[string]bool{}
	}
	kept := string(state)
	s.states, s.has[kept], s.bytes = append(s.states, kept), true, s.bytes+bytes
	return nil
}
