// Package deepening is the part of IDA* that knows nothing of boards or tables: the
// rising threshold, and a depth-first traversal that expands nodes in batches, shares its
// stack with idle workers, and can be stopped and resumed at any node. An engine gives it
// the trees of each iteration.
package deepening

import (
	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// MaxChildren is the most successors that one batch has. It lets a byte number them without bounds checks.
const MaxChildren = 256

// longIteration is the expansions, some 2 ms of work, after which Advance returns between iterations.
const longIteration = 10_000

// Tree is paths whose cost is the threshold. Scratch is the memory that each thread needs to expand a batch.
type Tree[Node, Scratch any] struct {
	Root Node
	// Branching is the most successors that a node has.
	Branching int
	// MovesLeft is 0 for a leaf, and 1 less for a child than for its parent.
	MovesLeft func(*Node) int
	// Expand returns the children that are not pruned, in the order of their parents. Several threads may call it at once.
	Expand func(scratch *Scratch, parents []Node) (children []Node, generated int)
	// Solution gives the moves to a leaf, and reports whether they solve the puzzle.
	Solution func(leaf *Node) (moves []sliding.Move, solves bool)
}

// Iteration gives the trees to search for a threshold, in order. If that is the optimal cost, one of them must hold a solution.
type Iteration[Node, Scratch any] func(threshold int) ([]Tree[Node, Scratch], error)

// Proof is the iterations over one puzzle. It is for one goroutine at a time.
type Proof[Node, Scratch any] struct {
	iteration Iteration[Node, Scratch]
	// lowerBound is also the threshold of the iteration that is under way, or next.
	lowerBound int
	expanded   int64
	// trees is what is left of the iteration under way, and own holds what is left of the first of them.
	trees []Tree[Node, Scratch]
	own   thread[Node, Scratch]
}

// NewProof takes a proven lower bound of a solvable puzzle.
func NewProof[Node, Scratch any](lowerBound int, iteration Iteration[Node, Scratch]) *Proof[Node, Scratch] {
	return &Proof[Node, Scratch]{iteration: iteration, lowerBound: lowerBound}
}

// Advance raises the threshold by 1 at a time, until it finds a solution, which is
// optimal, or proves that none is cheaper than the incumbent. Once iterations have grown
// long it returns after each, with the bound so far. After that, or after an
// error, another call goes on from where this one stopped.
func (p *Proof[Node, Scratch]) Advance(l *limit.Limiter, account *memory.Account, bounds search.Bounds) (search.Result[sliding.Move], error) {
	if bounds.Lower > p.lowerBound {
		p.lowerBound, p.trees = bounds.Lower, nil
	}
	var result search.Result[sliding.Move]
	keep := func(moves []sliding.Move) (goOn bool) {
		result.Moves, result.Found = moves, true
		return false
	}
	var err error
	for bounds.Upper == 0 || p.lowerBound < bounds.Upper {
		before := l.Expanded()
		err = p.iterate(l, account, bounds, keep)
		p.expanded += l.Expanded() - before
		if result.Found {
			p.trees, err = nil, nil // the rest of this iteration could prove nothing
		}
		if result.Found || err != nil {
			break
		}
		if p.lowerBound++; p.expanded >= longIteration {
			break
		}
	}
	result.LowerBound = p.lowerBound
	return result, err
}

// VisitSolutions visits every solution in the trees for a threshold. The moves are the
// visitor's to keep. Calls come one at a time, from any thread and in no fixed order.
func (it Iteration[Node, Scratch]) VisitSolutions(l *limit.Limiter, account *memory.Account, threshold int, visit func([]sliding.Move)) error {
	return NewProof(threshold, it).iterate(l, account, search.Bounds{}, func(moves []sliding.Move) (goOn bool) {
		visit(moves)
		return true
	})
}

// iterate starts or resumes the iteration at the lower bound. With no error,
// it has visited every solution, or visit has said to stop.
func (p *Proof[Node, Scratch]) iterate(l *limit.Limiter, account *memory.Account, bounds search.Bounds, visit func([]sliding.Move) bool) (err error) {
	if len(p.trees) == 0 {
		p.own.stack = p.own.stack[:0]
		if p.trees, err = p.iteration(p.lowerBound); err != nil {
			return err
		}
		if len(p.trees) > 0 {
			bounds.OnIteration.Begin(nil, p.lowerBound)
		}
	}
	for ; len(p.trees) > 0; p.trees = p.trees[1:] {
		t := traversal[Node, Scratch]{Tree: &p.trees[0], account: account, interrupt: bounds.Interrupt, visit: visit}
		if len(p.own.stack) == 0 {
			p.own.stack = append(p.own.stack, t.Root)
		}
		if err := t.run(l, &p.own); err != nil || t.isOver.Load() {
			return err
		}
	}
	return nil
}
