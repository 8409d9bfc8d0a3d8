package beam

import (
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/assign"
	"slidesolver/internal/solver/limit"
)

// approach is one kind of pass.
type approach struct {
	run func(p *pass, way direction) error
	// layers is about what it takes, and share its part of the limits. Refinement gets the rest.
	layers int
	share  float64
	// isTwoWay says that passes from both ends pay, and isTour that many narrow ones do.
	isTwoWay, isTour bool
	// isSparse says that few tiles have to move, and that it keeps away from the others.
	isSparse bool
}

// approaches lists those that may suit the problem, the likeliest first.
func (s *shortening) approaches() []*approach {
	shape, list := s.puzzle.Start.Shape, []*approach{s.inPhases(0)}
	add := func(a *approach, isLikelier bool) {
		if list = append(list, a); isLikelier {
			slices.Reverse(list)
		}
	}
	const swirl = 0.5
	switch shuffled := shape.Cells() * (shape.Width + shape.Height) / 3; {
	case isWhole(shape, s.distance) && s.distance > shuffled*6/5:
		// The tiles must cross the middle, and could go round it either way. They must all choose the same.
		list = append(list, s.inPhases(swirl), s.inPhases(-swirl))
	case !isWhole(shape, s.distance) && s.distance <= coarseDistance*shape.Cells():
		// What a tour leaves when it is stopped is no easier to construct than the start.
		tour := s.byTour()
		tour.isSparse = s.distance <= shape.Cells()*3/2
		add(tour, tour.isSparse && s.affordable(tour) >= firstWidth)
	}
	if !s.isExact && s.problem.Goal.Mask != nil {
		counted, cells := 0, s.problem.Start.Cells()
		for cell := range cells {
			if s.problem.Goal.Counts(cell) {
				counted++
			}
		}
		if counted <= cells/2 {
			gathering := s.byGathering()
			gathering.isSparse = counted <= cells/8
			add(gathering, gathering.isSparse)
		}
	}
	return list
}

// inPhases is one run on a small board, and the coarse phase and the outer bands on a larger one.
// It offers a solution after each half of the pass. The first is quick to complete,
// and so a pass that is stopped or stalls in the second still leaves a fair one.
func (s *shortening) inPhases(swirl float64) *approach {
	const (
		twoWayDistance = 500
		// Refinement gains most on what the outer bands make, so it gets this much of their share.
		refinedShare = 0.75
	)
	a := &approach{layers: wholeLayers(s.distance), share: 1, isTwoWay: s.distance <= twoWayDistance}
	if shape := s.puzzle.Start.Shape; !isWhole(shape, s.distance) {
		coarse, bands := coarseLayers(shape, s.distance), bandLayers(shape, s.distance)
		a.layers, a.share = coarse+bands, 1-refinedShare*float64(bands)/float64(coarse+bands)
		a.isTwoWay = false
	}
	a.run = func(p *pass, way direction) error {
		if err := p.setBoard(way.orient(s.puzzle), 1); err != nil {
			return err
		}
		if way == backward {
			p.begin(-swirl)
		} else {
			p.begin(swirl)
		}
		if err := s.offer(p, way); err != nil || p.board.distance == 0 || !p.canWin() {
			return err
		}
		p.complete()
		return s.offer(p, way)
	}
	return a
}

func (s *shortening) byTour() *approach {
	run := func(p *pass, way direction) error {
		if err := p.setBoard(way.orient(s.puzzle), tourCopies); err != nil {
			return err
		}
		p.tour()
		return s.offer(p, way)
	}
	return &approach{run: run, layers: tourLayers(s.distance), share: 0.85, isTour: true}
}

// byGathering solves only the tiles that count. It has no way backward, as its goal is no single board.
func (s *shortening) byGathering() *approach {
	run := func(p *pass, _ direction) error {
		if err := p.setBoard(s.whole, 1); err != nil {
			return err
		}
		p.board.leaveFree(s.problem.Goal)
		if p.gather(); limit.IsFailure(p.err) {
			return p.err
		}
		p.search.Close()
		rest := assign.Puzzle(s.limiter.Portion(1.0/4), s.problem.After(p.board.moves))
		return s.finishBySteps(s.widths.limiter.Portion(1.0/8), p.board.moves, rest)
	}
	b := newBoard(s.whole, nil)
	b.leaveFree(s.problem.Goal)
	return &approach{run: run, layers: gatherLayers(b.distance), share: 1}
}

// setBoard gives a pass its board, with room for its moves so many times over.
func (p *pass) setBoard(puzzle sliding.Puzzle, copies int) error {
	room := p.toBeat + spareMoves
	if err := p.account.Reserve(int64(copies * room)); err != nil {
		return err
	}
	p.board, p.area = newBoard(puzzle, make([]sliding.Move, 0, room)), boxOf(puzzle.Start.Shape)
	return nil
}
