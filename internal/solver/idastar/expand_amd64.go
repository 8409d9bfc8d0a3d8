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
	movedSize    = unsafe.Sizeof(successors{}.moved[0])
)

func (e *expander) generateFast(s *successors, parents []slot) (count int) {
	if e.kernel >= pdb.BMI2 {
		return generateBMI2(e, s, parents)
	}
	return e.generate(s, parents)
}

// filterFast may renumber the successors.
func (s *successors) filterFast(partition int) (kept int) {
	switch s.kernel {
	case pdb.AVX512:
		return filterAVX512(s, partition)
	case pdb.BMI2:
		return filterBMI2(s, partition)
	default:
		return s.filter(partition)
	}
}

func (e *expander) writeChildrenFast(s *successors, slots []slot) (deepest, nearest int) {
	if e.kernel >= pdb.BMI2 {
		return writeChildrenBMI2(e, s, slots)
	}
	return e.writeChildren(s, slots)
}

//go:noescape
func generateBMI2(e *expander, s *successors, parents []slot) (count int)

//go:noescape
func filterBMI2(s *successors, partition int) (kept int)

//go:noescape
func filterAVX512(s *successors, partition int) (kept int)

//go:noescape
func writeChildrenBMI2(e *expander, s *successors, slots []slot) (deepest, nearest int)
