package idastar

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// sharedTrees lets the units of a proof share one tree in each process, because choosing its
// partitions and building tables for them takes as long as many units. Each process does so
// for itself, and no unit's result depends on what it chose. The zero value is ready for use.
type sharedTrees struct {
	mu  sync.Mutex
	all []*sharedTree
	// keepFor is how long a tree outlasts its last unit, or 0 for usualKeepFor.
	keepFor time.Duration
}

// A process is not told that a proof has ended, so it takes a pause this long for that.
const usualKeepFor = 15 * time.Second

// sharedTree serves the units of one iteration at a time. One of them prepares
// it while the others wait, and from then on they only read it.
type sharedTree struct {
	puzzle sliding.Puzzle
	// set may have been freed, so only a unit that has leased the same one may join.
	set  *pdb.Set
	tree *Tree

	// The mutex of sharedTrees guards these.
	threshold, users int
	expiry           *time.Timer

	mu sync.Mutex
	// turn closes when the unit that is preparing the tree has stopped, and is nil if there is none.
	turn chan struct{}
	// turnsLeft is 0 once the tree is ready.
	turnsLeft int
}

// join returns the tree for a unit, which must leave it in the end.
func (u *sharedTrees) join(engine *Engine, p sliding.Puzzle, set *pdb.Set, threshold int) *sharedTree {
	// A process that gets too little of the processor to prepare a tree in so many turns uses it as it is.
	const mostTurns = 8
	u.mu.Lock()
	defer u.mu.Unlock()
	i := slices.IndexFunc(u.all, func(t *sharedTree) bool {
		return (t.threshold == threshold || t.users == 0) && t.set == set && t.puzzle.Start.Equal(p.Start) && t.puzzle.Goal.Equal(p.Goal)
	})
	if i < 0 {
		i, u.all = len(u.all), append(u.all, &sharedTree{puzzle: p, set: set, tree: engine.NewTree(p, set)})
	}
	t := u.all[i]
	if t.threshold != threshold { // so it has no users
		t.threshold, t.turnsLeft = threshold, mostTurns
	}
	if t.users++; t.expiry != nil {
		t.expiry.Stop()
		t.expiry = nil
	}
	return t
}

func (u *sharedTrees) leave(t *sharedTree) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if t.users--; t.users > 0 {
		return
	}
	var expiry *time.Timer
	expiry = time.AfterFunc(cmp.Or(u.keepFor, usualKeepFor), func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		if t.expiry == expiry { // no unit has joined meanwhile
			u.all = slices.DeleteFunc(u.all, func(other *sharedTree) bool { return other == t })
			t.tree.Close()
		}
	})
	t.expiry = expiry
}

// prepare returns once the tree is ready. If it is this unit's turn, that takes a call of work, which
// must go on from where a stopped one was. A unit that waits leaves its worker to the one that works.
func (t *sharedTree) prepare(l *limit.Limiter, work func(*limit.Limiter) error) (err error) {
	for {
		t.mu.Lock()
		if t.turnsLeft == 0 {
			t.mu.Unlock()
			return nil
		}
		other := t.turn
		if other == nil {
			break
		}
		t.mu.Unlock()
		if err := l.Await(other); err != nil {
			return err
		}
	}
	t.turn = make(chan struct{})
	t.mu.Unlock()
	defer func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if err == nil {
			t.turnsLeft = 0
		} else if errors.Is(err, limit.Timeout) {
			t.turnsLeft--
		}
		close(t.turn)
		t.turn = nil
	}()
	return work(l)
}
