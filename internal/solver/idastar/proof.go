package idastar

import (
	"cmp"
	"math"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/search"
)

// Proof is the search for an optimal solution of one puzzle, with one set of
// tables for each direction. It is for one goroutine at a time.
type Proof struct {
	puzzle sliding.Puzzle
	ends   Ends
	// The result's lower bound is also the threshold of the next iteration.
	result      search.Result[sliding.Move]
	upper       int
	onIteration search.OnIteration
	// frontierOverflowed says that Fringe Search is over, and iterations start from the root.
	frontierOverflowed bool
	expanded           int64
}

// NewProof takes a solvable puzzle, and a set for its goal's class that must outlast the proof.
func (e *Engine) NewProof(p sliding.Puzzle, set *pdb.Set) *Proof {
	return &Proof{puzzle: p, ends: Ends{Trees: [2]*Tree{Forward: e.NewTree(p, set)}}}
}

// AllowBackward lets long iterations go from the goal, if trials show that to be
// easier. The set is for Backward.Class, and must last until the next such call or the proof's end.
func (p *Proof) AllowBackward(set *pdb.Set) {
	if tree := p.ends.Trees[Backward]; tree == nil || tree.set != set {
		tree.Close()
		p.ends.Trees[Backward], p.ends.trial = p.tree().engine.NewTree(Backward.Orient(p.puzzle), set), sample{}
	}
}

// Close frees the memory that the proof keeps from one Advance to the next.
func (p *Proof) Close() {
	for _, tree := range p.ends.Trees {
		tree.Close()
	}
}

func (p *Proof) tree() *Tree { return p.ends.Trees[p.ends.Easier] }

// Bounds is what the caller knows of the optimal length.
type Bounds = search.Bounds

// Advance looks for a solution shorter than Upper. One that it finds is optimal,
// and so is the caller's once the lower bound reaches Upper.
//
// It also returns, with neither and no error, before each long iteration, and the
// caller calls again. Meanwhile it may look for a solution by other means: one of
// the right length saves the last iteration, which is the largest.
func (p *Proof) Advance(l *limit.Limiter, account *memory.Account, bounds Bounds) (search.Result[sliding.Move], error) {
	before := l.Expanded()
	err := p.advance(l, account, bounds)
	p.expanded += l.Expanded() - before
	return p.result, err
}

func (p *Proof) advance(l *limit.Limiter, account *memory.Account, bounds Bounds) error {
	spec := Iteration{Shortcuts: AllShortcuts(), Interrupt: bounds.Interrupt, Visit: func(moves []sliding.Move) {
		p.ends.Easier.Restore(moves)
		p.result.Moves, p.result.Found = moves, true
	}}
	it, err := p.tree().newIteration(l, account, spec, p.tree().partitions)
	if err != nil {
		return err
	}
	p.upper, p.onIteration = cmp.Or(bounds.Upper, math.MaxInt), bounds.OnIteration
	p.result.LowerBound = sliding.RoundBound(max(p.result.LowerBound, bounds.Lower, it.h()), it.h())
	it.Threshold = p.result.LowerBound
	switch {
	case p.isDone():
		return nil
	case it.h() == 0:
		return it.run()
	case p.frontierOverflowed:
		return p.iterateFromRoot(it)
	}
	if err := p.fringeSearch(it); err != nil {
		return err
	}
	return it.finishSolutions()
}

func (p *Proof) isDone() bool { return p.result.Found || p.result.LowerBound >= p.upper }

// raiseThreshold follows an iteration that has searched its whole tree in vain.
func (p *Proof) raiseThreshold(it *iteration) {
	it.Threshold += 2
	p.result.LowerBound = it.Threshold
}

// iterateFromRoot runs one whole iteration. If that finds nothing, it starts on
// the next from the best of the frontier.
func (p *Proof) iterateFromRoot(it *iteration) error {
	before := it.limiter.Expanded()
	p.onIteration.Begin(nil, it.Threshold)
	if err := p.ends.Choose(it.limiter, it.account, it.Threshold, it.Interrupt); err != nil {
		return err
	}
	// An iteration is some six times as large as all before it, and a short one is not worth even a sample.
	const leastBeforeFit = 200 * time.Millisecond
	if float64(before)*p.tree().engine.nodeTime(2) >= float64(leastBeforeFit) {
		if err := p.tree().Fit(it.limiter, it.account, it.Threshold, p.upper, it.Interrupt); err != nil {
			return err
		}
	}
	it, err := p.tree().newIteration(it.limiter, it.account, it.Iteration, p.tree().partitions)
	if err != nil {
		return err
	}
	scratch := it.account.Open()
	defer scratch.Close()
	if it.Threshold+2 < p.upper {
		// This is about a two-hundredth of the iteration's frontier.
		it.bestFrontier = newBestFrontier(scratch, it, (p.expanded+it.limiter.Expanded()-before)/32)
	}
	if err := it.run(); err != nil || p.result.Found {
		return err
	}
	p.raiseThreshold(it)
	if it.bestFrontier == nil {
		return nil
	}
	return it.searchBestFrontier(&p.result.Found)
}
