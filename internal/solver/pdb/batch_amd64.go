package pdb

import "golang.org/x/sys/cpu"

// FastestKernel is the best that this processor can run.
func FastestKernel() Kernel {
	switch x := &cpu.X86; {
	case !x.HasBMI2 || !x.HasPOPCNT || !x.HasAVX:
		return Portable
	case x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512CD && x.HasAVX512VBMI && x.HasAVX512BITALG && x.HasAVX512VPOPCNTDQ:
		return AVX512
	}
	return BMI2
}

// LocateBatch is Locate for the first count live queries, which must be at least one. The kernel AVX512
// takes the first count queries to be the live ones, and overwrites the next 16. It puts each Probe's State in after.
func (p *Partition) LocateBatch(kernel Kernel, b *Batch, count int, states []PatternState, after *[BatchSize]PatternState) {
	switch kernel {
	case AVX512:
		_ = b.Queries[count+15]
		locateAVX512(p, b, count, &states[0], after)
	case BMI2:
		locateBMI2(p, b, count, &states[0])
	default:
		p.locateEach(b, count, states)
	}
}

//go:noescape
func locateAVX512(p *Partition, b *Batch, count int, states *PatternState, after *[BatchSize]PatternState)

//go:noescape
func locateBMI2(p *Partition, b *Batch, count int, states *PatternState)

// markRows is reordering.mark for some moves whose reorderings have shuffles. It moves all of value, and not only the frontier.
func (b *builder) markRows(arrivals *arrivalSet, moves []cohortMove) {
	markRowsAVX512(arrivals, moves, &b.value[0], b.rowWords, &b.reorderings[0])
}

//go:noescape
func markRowsAVX512(arrivals *arrivalSet, moves []cohortMove, value *uint64, rowWords int, reorderings *reordering)
