#include "go_asm.h"
#include "textflag.h"

// func markRowsAVX512(arrivals *arrivalSet, moves []cohortMove, value *uint64, rowWords int, reorderings *reordering)
//
// The twin of reordering.mark, for one move or more. SI reads the moves, and R8 is past the last.
TEXT ·markRowsAVX512(SB), NOSPLIT, $0-56
	MOVQ arrivals+0(FP), DI
	MOVQ moves_base+8(FP), SI
	MOVQ moves_len+16(FP), R8
	LEAQ (SI)(R8*4), R8
	MOVQ value+32(FP), R9
	MOVQ rowWords+40(FP), R10
	MOVQ reorderings+48(FP), R11

	// R10 is the bytes of a row. R12 is the offset of its last vector, whose words K2 marks.
	LEAQ  -1(R10), CX
	MOVQ  CX, R12
	ANDQ  $~7, R12
	SHLQ  $3, R12
	SHLQ  $3, R10
	ANDL  $7, CX
	MOVL  $2, AX
	SHLL  CX, AX
	DECL  AX
	KMOVW AX, K2

move:
	// BX is the source's row, and DX the reordering.
	MOVL  (SI), DX
	MOVL  DX, BX
	SHRL  $const_reorderingBits, BX
	IMULQ R10, BX
	ADDQ  R9, BX

	// The cohorts that come next mostly read the rows that come next.
	PREFETCHT0 768(BX)
	PREFETCHT0 832(BX)
	ANDL       $(1<<const_reorderingBits-1), DX
	JNZ        reorder

	XORL AX, AX
	JMP  test

inPlace:
	VMOVDQU64 (BX)(AX*1), Z0
	VPORQ     (DI)(AX*1), Z0, Z0
	VMOVDQU64 Z0, (DI)(AX*1)
	ADDQ      $64, AX

test:
	CMPQ        AX, R12
	JB          inPlace
	VMOVDQU64.Z (BX)(AX*1), K2, Z0
	VPORQ       (DI)(AX*1), Z0, Z0
	VMOVDQU64   Z0, (DI)(AX*1)
	JMP         next

reorder:
	// R13 reads the shuffles and R14 their targets, and DX is past the last of those.
	IMUL3Q $reordering__size, DX, DX
	MOVQ   reordering_shuffles(R11)(DX*1), R13
	MOVQ   reordering_targets(R11)(DX*1), R14
	MOVQ   reordering_targets+8(R11)(DX*1), DX
	LEAQ   (R14)(DX*2), DX

target:
	MOVWLZX   (R14), CX
	BTRL      $15, CX
	JCC       shuffle
	VMOVDQU64 (BX), Z1
	VMOVDQU64 64(BX), Z2
	ADDQ      $(const_windowBits/8), BX

shuffle:
	VMOVDQU64 shuffle_bytes(R13), Z0
	VPERMI2B  Z2, Z1, Z0
	VPTESTMB  shuffle_masks(R13), Z0, K1
	KMOVQ     K1, AX
	ORQ       AX, (DI)(CX*8)
	ADDQ      $shuffle__size, R13
	ADDQ      $2, R14
	CMPQ      R14, DX
	JB        target

next:
	ADDQ $4, SI
	CMPQ SI, R8
	JB   move
	VZEROUPPER
	RET
