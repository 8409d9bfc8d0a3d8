// Package idastar is IDA* tuned for sliding puzzles of up to 25 cells.
//
// An iteration searches depth first through the nodes whose f = g + h is within a
// threshold. A partition splits the tiles into patterns, and sums their distances
// from package pdb's tables; h is the largest sum of up to eight partitions.
// A move adds 0 or 2 to f, so thresholds rise by 2. From the top down:
//
//	proof.go       raises the threshold until an iteration finds the goal
//	frontier.go    starts an iteration from where the last one was cut off
//	direction.go   picks the end to search from
//	partitions.go  picks the partitions that suit a board
//	fit.go         has partitions built for a board whose iterations are long
//	sample.go      estimates an iteration's size, and draws nodes from it
//	iteration.go   one iteration, from the root or from a prefix of moves
//	traversal.go   shares an iteration's nodes between threads
//	expand.go      the inner loop, which expands nodes in batches
//	successors.go  the steps of that loop, which also exist in assembly
//	node.go        a node's layout, and a thread's stack of them
//
// unit.go searches or splits one part of an iteration, for a proof that several processes
// share, and sharedtree.go keeps their trees. plain.go stands apart: it is IDA* with no tables and no shortcuts.
package idastar

import (
	"sync"
	"sync/atomic"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/pdb"
)

// Engine keeps the threads' stacks (expanders) from one search to the next, because the first touch
// of a node's memory takes longer than its expansion. Any number of goroutines may share one.
type Engine struct {
	kernel pdb.Kernel
	// lookUpTime is about the nanoseconds that each partition adds to a node.
	lookUpTime float64
	// The collector may empty idle, but not kept.
	kept [2]atomic.Pointer[expander]
	idle sync.Pool
	// shared has the trees of the units under way.
	shared sharedTrees
}

// New returns an engine with the fastest code that this processor can run.
func New() *Engine {
	kernel := pdb.FastestKernel()
	return &Engine{kernel: kernel, lookUpTime: [...]float64{pdb.Portable: 14, pdb.BMI2: 7.5, pdb.AVX512: 3.8}[kernel]}
}

// nodeTime is about the nanoseconds that one thread takes to expand a node.
func (e *Engine) nodeTime(partitions int) float64 { return e.lookUpTime * float64(2+partitions) }

// Warm touches the memory of a whole frontier, so that the first proofs are as quick as later ones.
func (e *Engine) Warm() {
	x := &expander{stack: stack{words: make([]word, frontierBytes/8*9/8)}}
	clear(x.words)
	e.put(x)
}

// mostKeptBytes is enough for a stack that has grown to hold a whole frontier. Only samples need more.
const mostKeptBytes = 6 * frontierBytes

// takeExpander returns an empty expander, whose memory the account holds until releaseExpander.
func (e *Engine) takeExpander(account *memory.Account, tables *searchTables) (*expander, error) {
	x := e.get()
	if x == nil || x.bytes() > account.SpeedShare() {
		x = new(expander)
	}
	if err := account.Reserve(x.bytes()); err != nil {
		return nil, err
	}
	x.reset(account, tables)
	return x, nil
}

func (e *Engine) releaseExpander(x *expander) {
	x.account.Release(x.bytes())
	x.account, x.searchTables, x.bestFrontier = nil, nil, nil
	if x.bytes() <= mostKeptBytes {
		e.put(x)
	}
}

func (e *Engine) get() *expander {
	for i := range e.kept {
		if x := e.kept[i].Swap(nil); x != nil {
			return x
		}
	}
	x, _ := e.idle.Get().(*expander)
	return x
}

func (e *Engine) put(x *expander) {
	for i := range e.kept {
		if e.kept[i].CompareAndSwap(nil, x) {
			return
		}
	}
	e.idle.Put(x)
}
