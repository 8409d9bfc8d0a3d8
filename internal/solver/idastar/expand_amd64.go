package idastar

import (
	"unsafe"

	"slidesolver/internal/solver/pdb"
)

// The assembler knows the layout of this package's types only.
//
//nolint:unused // the assembly reads them
const (
	batchQueries = unsafe.Offsetof(pdb.Batch{}.Queries)
	batchLive    = unsafe.Offsetof(pdb.Batch{}.Live)
	batchProbes  = unsafe.Offsetof(pdb.Batch{}.Probes)
	batchWords   = unsafe.Offsetof(pdb.Batch{}.Words)
	batchBits    = unsafe.Offsetof(pdb.Batch{}.Bits)
	queryParent  = unsafe.Offsetof(pdb.Query{}.Parent)
	slideMove    = unsafe.Offsetof(pdb.Slide{}.Move)
	slideFrom    = unsafe.Offsetof(pdb.Slide{}.From)
	slideTo      = unsafe.Offsetof(pdb.Slide{}.To)
	probeSize    = unsafe.Sizeof(pdb.Probe{})
	probeState   = unsafe.Offsetof(pdb.Probe{}.State)
	probeWord    = unsafe.Offsetof(pdb.Probe{}.Word)
	probeBit     = unsafe.Offsetof(pdb.Probe{}.Bit)
	movedSize    = unsafe.Sizeof(expander{}.moved[0])
)

func (e *expander) generateFast(parents []slot) (count int) {
	if e.kernel >= pdb.BMI2 {
		return generateBMI2(e, parents)
	}
	return e.generate(parents)
}

// pruneFast may renumber the successors.
func (e *expander) pruneFast(count int) (kept []uint8) {
	// Gathers take as long for one entry as for a full vector, and the tables
	// of a 3x3 are so nearly exact that most of its batches are of a few nodes.
	const leastForVectors, tinyCells = 8, 9
	if e.kernel != pdb.AVX512 || count < leastForVectors && e.shape.Cells() <= tinyCells {
		return e.prune(count)
	}
	for i := 0; i < len(e.partitions) && count > 0; i++ {
		e.partitions[i].LocateAll(&e.batch, count, e.words[headWords+e.firstPattern[i]:], &e.moved[i])
		count = filterAVX512(e, count, i)
	}
	return e.everyNumber[:count]
}

func (e *expander) filterFast(count, partition int) (kept int) {
	if e.kernel >= pdb.BMI2 {
		return filterBMI2(e, count, partition)
	}
	return e.filter(count, partition)
}

func (e *expander) writeChildrenFast(kept []uint8, slots []slot) (deepest, nearest int) {
	if e.kernel >= pdb.BMI2 {
		return writeChildrenBMI2(e, kept, slots)
	}
	return e.writeChildren(kept, slots)
}

//go:noescape
func generateBMI2(e *expander, parents []slot) (count int)

//go:noescape
func filterBMI2(e *expander, count, partition int) (kept int)

//go:noescape
func filterAVX512(e *expander, count, partition int) (kept int)

//go:noescape
func writeChildrenBMI2(e *expander, kept []uint8, slots []slot) (deepest, nearest int)
