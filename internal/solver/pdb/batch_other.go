//go:build !amd64

package pdb

// FastestKernel is the best that this processor can run.
func FastestKernel() Kernel { return Portable }

// LocateBatch is Locate for the first count live queries, which must be at least one.
func (p *Partition) LocateBatch(_ Kernel, b *Batch, count int, states []PatternState, _ *[BatchSize]PatternState) {
	p.locateEach(b, count, states)
}

func (b *builder) markRows(*arrivalSet, []cohortMove) { panic("pdb: only AVX-512 has shuffles") }
