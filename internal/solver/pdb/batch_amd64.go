package pdb

import "golang.org/x/sys/cpu"

// FastestKernel is the best that this processor can run.
func FastestKernel() Kernel {
	if x := &cpu.X86; x.HasBMI2 && x.HasPOPCNT && x.HasAVX {
		return BMI2
	}
	return Portable
}

// LocateBatch is Locate for the first count live queries, which must be at least one.
func (p *Partition) LocateBatch(kernel Kernel, b *Batch, count int, states []PatternState) {
	if kernel == BMI2 {
		locateBMI2(p, b, count, &states[0])
		return
	}
	p.locateEach(b, count, states)
}

//go:noescape
func locateBMI2(p *Partition, b *Batch, count int, states *PatternState)
