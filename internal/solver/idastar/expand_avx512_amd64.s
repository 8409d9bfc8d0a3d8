#include "go_asm.h"
#include "textflag.h"

#define QUERIES successors_batch+const_batchQueries

// KEEP moves the lanes of a vector that K2 marks to the end of those kept so far in an array.
#define KEEP(lanes, array) \
	VPCOMPRESSQ.Z lanes, K2, lanes; \
	VMOVDQU64     lanes, array(R8*8)

// func filterAVX512(s *successors, partition int) (kept int)
//
// The twin of successors.filter, for eight successors at a time. It has no list of
// the live ones, and closes the gaps in each array instead. CX counts those read, and R8 those kept.
TEXT ·filterAVX512(SB), NOSPLIT, $0-24
	MOVQ   s+0(FP), R9
	MOVQ   successors_count(R9), R13
	MOVQ   partition+8(FP), R12
	IMUL3Q $const_movedSize, R12, R10
	LEAQ   successors_moved(R9), R11
	ADDQ   R11, R10

	// Z31 is 1 and Z30 is the top bit of a word. Z29 and Z28 are 1 and the top bit of the partition's slack.
	MOVL         $1, AX
	VPBROADCASTQ AX, Z31
	VPSLLQ       $63, Z31, Z30
	SHLQ         $3, R12
	SHLXQ        R12, AX, AX
	VPBROADCASTQ AX, Z29
	VPSLLQ       $7, Z29, Z28
	XORL         CX, CX
	XORL         R8, R8
	XORL         R14, R14
	MOVL         $0xff, R12

next:
	// Z1 has the entry as its top bit, which is also that of the new state. K1 marks the distances that rose.
	VMOVDQU64  successors_batch+const_batchWords(R9)(CX*8), Z0
	KXNORW     K0, K0, K1
	VPXORQ     Z1, Z1, Z1
	VPGATHERQQ (R14)(Z0*1), K1, Z1
	VPADDQ     successors_batch+const_batchBits(R9)(CX*8), Z31, Z0
	VPRORVQ    Z0, Z1, Z1
	VMOVDQU64  (R10)(CX*8), Z2
	VPTERNLOGQ $0x28, Z30, Z2, Z1                                 // (Z1 ^ Z2) & Z30
	VPMOVQ2M   Z1, K1
	VPXORQ     Z1, Z2, Z2

	// K2 marks the successors, of the R13 that are left, whose slack has not gone below 0.
	VMOVDQU64 successors_slacks(R9)(CX*8), Z3
	VPSUBQ    Z29, Z3, K1, Z3
	BZHIL     R13, R12, AX
	KMOVW     AX, K3
	VPTESTNMQ Z28, Z3, K3, K2
	VMOVDQU64 QUERIES(R9)(CX*8), Z4
	KEEP(Z2, (R10))
	KEEP(Z3, successors_slacks(R9))
	KEEP(Z4, QUERIES(R9))
	MOVQ      R11, SI
	JMP       test

earlier:
	VMOVDQU64 (SI)(CX*8), Z2
	KEEP(Z2, (SI))
	ADDQ      $const_movedSize, SI

test:
	CMPQ SI, R10
	JB   earlier

	KMOVW   K2, AX
	POPCNTL AX, AX
	ADDQ    AX, R8
	ADDQ    $8, CX
	SUBQ    $8, R13
	JG      next

	MOVQ R8, kept+16(FP)
	VZEROUPPER
	RET
