package generate

import (
	"slidesolver/internal/puzzle/sliding"
)

// list draws uniformly from the whole layer, without replacement until that is used up.
func (d *Drawing) list() error {
	cursor := sliding.NewCursor(sliding.Puzzle{Start: d.Goal, Goal: d.Goal}, sliding.Misplaced{})
	states, err := d.breadthFirst(cursor)
	if err != nil {
		return err
	}
	d.boards = d.boards[:0]
	for ; len(states) > 0 && !d.IsDone(); states = states[1:] {
		i := d.random.IntN(len(states))
		states[0], states[i] = states[i], states[0]
		cursor.SetState([]byte(states[0]))
		if board := cursor.Board(); !d.BlankAtGoal || board.BlankCell() == d.Goal.BlankCell() {
			d.boards = append(d.boards, board.Clone())
		}
	}
	for i := 0; !d.IsDone(); i++ {
		d.boards = append(d.boards, d.boards[i])
	}
	return nil
}

// breadthFirst returns the layer as states of a cursor that stands on the goal.
// A move leads at most one layer out or in, so a board need only be looked for in three.
func (d *Drawing) breadthFirst(cursor *sliding.Cursor) ([]string, error) {
	var inner, layer, outer stateSet
	layer.add(cursor.AppendState(nil))
	d.account.Adopt(layer.bytes)
	var state []byte
	var slides []sliding.Slide
	growth := int64(3)
	if d.isBySlides() {
		growth = int64(max(d.Goal.Width, d.Goal.Height))
	}
	for range d.Distance {
		// The next layer is at most about so many times the size of this one.
		reserved := growth * layer.bytes
		if err := d.account.Reserve(reserved); err != nil {
			return nil, err
		}
		for _, from := range layer.states {
			if err := d.yieldToExpand(); err != nil {
				return nil, err
			}
			cursor.SetState([]byte(from))
			slides = d.Metric.AppendSlides(slides[:0], d.Goal.Shape, cursor.Board().BlankCell())
			d.meter.Count(0, len(slides))
			for _, slide := range slides {
				// Each slide but the first of a direction is one step longer than the last.
				if slide.Steps == 1 {
					cursor.SetState([]byte(from))
				} else if err := d.limiter.Yield(); err != nil {
					return nil, err
				}
				cursor.Make(slide.Move)
				if state = cursor.AppendState(state[:0]); !inner.has[string(state)] && !layer.has[string(state)] {
					outer.add(state)
				}
			}
		}
		d.account.Release(reserved + inner.bytes)
		d.account.Adopt(outer.bytes)
		inner, layer, outer = layer, outer, stateSet{}
	}
	return layer.states, nil
}

// stateSet is a set that keeps the order in which its states were added.
type stateSet struct {
	states []string
	has    map[string]bool
	bytes  int64
}

func (s *stateSet) add(state []byte) {
	const overhead = 72 // of a string in the list and in the map
	if s.has[string(state)] {
		return
	}
	if s.has == nil {
		s.has = map[string]bool{}
	}
	kept := string(state)
	s.states, s.has[kept], s.bytes = append(s.states, kept), true, s.bytes+int64(len(kept)+overhead)
}
