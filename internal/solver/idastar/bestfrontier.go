package idastar

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// bestFrontier holds the nodes that look nearest to the goal, out of a frontier
// that is too large to keep. Usually the best hundredth of a frontier leads to the
// goal, so searching below them first saves the last and largest iteration. If
// that finds nothing it proves nothing, and the whole iteration follows.
type bestFrontier struct {
	*searchTables
	// floor is the least priority that is still wanted.
	floor atomic.Int64

	mu    sync.Mutex
	words []word
	// Nodes of equal priority form a list. Its links count nodes from 1.
	firsts, next []uint32
	count        int
}

const (
	bestFrontierBytes = 64 << 20
	// nodesPerTraversal is enough to be worth sharing among threads.
	nodesPerTraversal = 1 << 11
)

// newBestFrontier makes room for up to so many nodes, or returns nil if there is no memory to spare.
func newBestFrontier(account *memory.Account, it *iteration, nodes int64) *bestFrontier {
	nodeBytes := memory.SizeOf[word](it.nodeWords)
	nodes = min(nodes, min(bestFrontierBytes, account.SpeedShare())/nodeBytes)
	if nodes == 0 || account.Reserve(min(nodes, nodesPerTraversal)*nodeBytes) != nil {
		return nil
	}
	words, wordsErr := memory.Make[word](account, int(nodes)*it.nodeWords)
	next, nextErr := memory.Make[uint32](account, int(nodes)+1)
	if wordsErr != nil || nextErr != nil {
		return nil
	}
	return &bestFrontier{searchTables: it.searchTables, words: words, next: next, firsts: make([]uint32, it.Threshold+1)}
}

// IterateAhead is Iterate for a search that wants one solution. If the subtree has none,
// it goes on for 2 more moves below so many of the best nodes that the threshold cut
// off. isComplete says that the error, if there is one, came only in that second part.
func (t *Tree) IterateAhead(l *limit.Limiter, account *memory.Account, spec Iteration, bestNodes int64) (isComplete bool, err error) {
	found, visit := false, spec.Visit
	spec.Visit = func(moves []sliding.Move) {
		found = true
		visit(moves)
	}
	it, err := t.newIteration(l, account, spec, t.partitions)
	if err != nil {
		return false, err
	}
	scratch := account.Open()
	defer scratch.Close()
	it.bestFrontier = newBestFrontier(scratch, it, bestNodes)
	if err := it.run(); err != nil || found || it.bestFrontier == nil {
		return err == nil, err
	}
	it.Threshold += 2
	return true, it.searchBestFrontier(&found)
}

// searchBestFrontier searches below the nodes that the last iteration left, the best first, until found is set.
func (it *iteration) searchBestFrontier(found *bool) error {
	best := it.bestFrontier
	it.bestFrontier = nil
	buffer := make([]word, 0, min(best.count, nodesPerTraversal)*best.nodeWords)
	for nodes := best.take(buffer); len(nodes) > 0; nodes = best.take(buffer) {
		if err := it.searchBelow(nodes); err != nil || *found {
			return err
		}
	}
	return nil
}

func (b *bestFrontier) wordsOf(link uint32) []word {
	return b.words[int(link-1)*b.nodeWords:][:b.nodeWords]
}

// priority is about the threshold less the mean of the partitions' h, which is g
// plus twice the mean slack.
func (b *bestFrontier) priority(n *node) int {
	// Neighbouring bytes are added into four 16-bit sums, and the product adds those up in its top 16 bits.
	const evenBytes, addQuarters = 0x00ff00ff00ff00ff, 0x0001000100010001
	sum := (n.slack&evenBytes + n.slack>>8&evenBytes) * addQuarters >> 48
	// To save a division, the number of partitions is rounded up to a power of 2.
	return int(n.g) + int(2*sum)>>bits.Len(uint(len(b.partitions)-1))
}

// offer takes those of a batch's parents that are on the frontier and have priority enough.
func (b *bestFrontier) offer(e *expander, parents []slot, deepest int) {
	// A priority is seldom more than this above g, so most batches need no look at their nodes.
	const usualSlack = 2
	floor := int(b.floor.Load())
	if deepest+usualSlack < floor {
		return
	}
	// Most of the others have no such node, and so need no lock.
	first := slices.IndexFunc(parents, func(i slot) bool { return b.priority(e.at(i)) >= floor && e.at(i).route.Allowed() != 0 })
	if first < 0 {
		return
	}
	b.lock()
	defer b.mu.Unlock()
	for _, i := range parents[first:] {
		n := e.at(i)
		if priority := b.priority(n); int64(priority) >= b.floor.Load() && n.route.Allowed() != 0 {
			n.slack += b.slackStep
			b.add(e.wordsAt(i), priority)
		}
	}
}

// lock spins for some microseconds first. The mutex is never held for longer, and to wake a thread takes ten times that.
func (b *bestFrontier) lock() {
	for range 1 << 15 {
		if b.mu.TryLock() {
			return
		}
	}
	b.mu.Lock()
}

// add puts a node in a new place, or else in that of one with less priority.
func (b *bestFrontier) add(node []word, priority int) {
	var link uint32
	if b.count+1 < len(b.next) {
		b.count++
		link = uint32(b.count)
	} else {
		least := max(int(b.floor.Load())-1, 0)
		for b.firsts[least] == 0 {
			least++
		}
		if int64(least) >= b.floor.Load() {
			b.floor.Store(int64(least + 1))
		}
		if priority <= least {
			return
		}
		link = b.firsts[least]
		b.firsts[least] = b.next[link]
	}
	copy(b.wordsOf(link), node)
	b.next[link], b.firsts[priority] = b.firsts[priority], link
}

// take removes as many of the best nodes as fit in an empty buffer, and lays them end to end.
func (b *bestFrontier) take(buffer []word) []word {
	for priority := range slices.Backward(b.firsts) {
		for first := &b.firsts[priority]; *first != 0 && len(buffer) < cap(buffer); *first = b.next[*first] {
			buffer = append(buffer, b.wordsOf(*first)...)
		}
	}
	return buffer
}
