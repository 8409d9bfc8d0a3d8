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

// LocateAll is the LocateBatch of the kernel AVX512. It takes the first count queries, live
// or not, and overwrites the next eight. After gets what a Probe's State would.
func (p *Partition) LocateAll(b *Batch, count int, states []PatternState, after *[BatchSize]PatternState) {
	_ = b.Queries[count+7]
	locateAVX512(p, b, count, &states[0], after)
}

//go:noescape
func locateAVX512(p *Partition, b *Batch, count int, states *PatternState, after *[BatchSize]PatternState)

// LocateBatch is Locate for the first count live queries, which must be at least one.
func (p *Partition) LocateBatch(kernel Kernel, b *Batch, count int, states []PatternState) {
	if kernel >= BMI2 {
		locateBMI2(p, b, count, &states[0])
		return
	}
	p.locateEach(b, count, states)
}

//go:noescape
func locateBMI2(p *Partition, b *Batch, count int, states *PatternState)

// markRows is reordering.mark for some moves whose reorderings have shuffles. It moves all of value, and not only the frontier.
func (b *builder) markRows(arrivals *arrivalSet, moves []cohortMove) {
	markRowsAVX512(arrivals, moves, &b.value[0], b.rowWords, &b.reorderings[0])
}

//go:noescape
func markRowsAVX512(arrivals *arrivalSet, moves []cohortMove, value *uint64, rowWords int, reorderings *reordering)
