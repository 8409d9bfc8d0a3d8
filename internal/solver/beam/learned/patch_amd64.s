// The twins of sumInGo and changeInGo. A row is 128 bytes: two registers in
// AVX-512 and four in AVX2. The first half adds to the score and the second takes from it.

#include "go_asm.h"
#include "textflag.h"

#define ROW 128

// NEXT takes the lowest window of the mask in CX. It leaves its number in AX,
// and the offsets of its sums in R8 and of its outputs in R9.
#define NEXT \
	BSFL CX, AX;     \
	LEAL -1(CX), R8; \
	ANDL R8, CX;     \
	MOVL AX, R9;     \
	SHLL $6, R9;     \
	LEAL (R9)(R9*1), R8

// LOCATE points R11, R12 and R13 at the middle cell of each line of window AX,
// and leaves the offset of its zone's row in AX.
#define LOCATE \
	MOVLQSX patch_centres(DI)(AX*4), AX; \
	LEAQ    (BX)(AX*2), R12;             \
	LEAQ    (R12)(R10*2), R13;           \
	MOVQ    R12, R11;                    \
	SUBQ    R10, R11;                    \
	SUBQ    R10, R11;                    \
	MOVWLZX (DX)(AX*2), AX;              \
	SHLL    $7, AX

// CODE leaves in AX the offset of the first row of a cell's code.
#define CODE(cell) \
	MOVBLZX cell, AX;                     \
	ANDL    $((1<<const_codeBits)-1), AX; \
	IMUL3L  $(const_CodeRows*ROW), AX, AX

#define EACH_SLOT(add) \
	add(-2(R11), 0); add(0(R11), 1); add(2(R11), 2); \
	add(-2(R12), 3); add(0(R12), 4); add(2(R12), 5); \
	add(-2(R13), 6); add(0(R13), 7); add(2(R13), 8)

// SLOTS leaves the offsets of the rows that window AX loses in R10, and gains in R11.
#define SLOTS \
	MOVBLZX (DX)(AX*1), R10;                 \
	MOVBLZX patch_blankSlots(DI)(AX*1), R11; \
	SHLL    $7, R10;                         \
	SHLL    $7, R11

// TOTAL adds up the eight terms in Y4, into AX.
#define TOTAL \
	VEXTRACTI128 $1, Y4, X0;    \
	VPADDD       X0, X4, X4;    \
	VPSHUFD      $0x4e, X4, X0; \
	VPADDD       X0, X4, X4;    \
	VPSHUFD      $0xb1, X4, X0; \
	VPADDD       X0, X4, X4;    \
	VMOVD        X4, AX

#define SQUARE(r, zero) \
	VPMAXSW  zero, r, r; \
	VPMADDWD r, r, r

#define ADD_AVX512(cell, slot) \
	CODE(cell);                           \
	VPADDW (slot*ROW)(SI)(AX*1), Z0, Z0;  \
	VPADDW (slot*ROW+64)(SI)(AX*1), Z1, Z1

#define ADD_AVX2(cell, slot) \
	CODE(cell);                              \
	VPADDW (slot*ROW)(SI)(AX*1), Y0, Y0;     \
	VPADDW (slot*ROW+32)(SI)(AX*1), Y1, Y1;  \
	VPADDW (slot*ROW+64)(SI)(AX*1), Y2, Y2;  \
	VPADDW (slot*ROW+96)(SI)(AX*1), Y3, Y3

// OUTPUT_AVX2 turns the neurons in Y0 to Y3 into eight terms in Y0.
#define OUTPUT_AVX2 \
	SQUARE(Y0, Y7); SQUARE(Y1, Y7); SQUARE(Y2, Y7); SQUARE(Y3, Y7); \
	VPADDD Y1, Y0, Y0; \
	VPADDD Y3, Y2, Y2; \
	VPSUBD Y2, Y0, Y0

// MOVED loads a part of a window's neurons as they are after the move.
#define MOVED(part, r) \
	VMOVUPS (patch_sums+part)(DI)(R8*1), r; \
	VPSUBW  part(SI)(R10*1), r, r;          \
	VPADDW  part(BX)(R11*1), r, r

TEXT ·sumAVX512(SB), NOSPLIT, $0-44
	MOVQ  p+0(FP), DI
	MOVQ  rows+8(FP), SI
	MOVQ  blank+16(FP), BX
	MOVQ  zone+24(FP), DX
	MOVQ  stride+32(FP), R10
	MOVL  windows+40(FP), CX
	VPXOR X7, X7, X7
	JMP   test

window:
	NEXT
	LOCATE
	VMOVUPS (SI)(AX*1), Z0
	VMOVUPS 64(SI)(AX*1), Z1
	EACH_SLOT(ADD_AVX512)
	VMOVUPS Z0, patch_sums(DI)(R8*1)
	VMOVUPS Z1, (patch_sums+64)(DI)(R8*1)
	SQUARE(Z0, Z7)
	SQUARE(Z1, Z7)
	VPSUBD  Z1, Z0, Z0
	VMOVUPS Z0, patch_outputs(DI)(R9*1)

test:
	TESTL CX, CX
	JNZ   window
	VZEROUPPER
	RET

TEXT ·sumAVX2(SB), NOSPLIT, $0-44
	MOVQ  p+0(FP), DI
	MOVQ  rows+8(FP), SI
	MOVQ  blank+16(FP), BX
	MOVQ  zone+24(FP), DX
	MOVQ  stride+32(FP), R10
	MOVL  windows+40(FP), CX
	VPXOR X7, X7, X7
	JMP   test

window:
	NEXT
	LOCATE
	VMOVUPS (SI)(AX*1), Y0
	VMOVUPS 32(SI)(AX*1), Y1
	VMOVUPS 64(SI)(AX*1), Y2
	VMOVUPS 96(SI)(AX*1), Y3
	EACH_SLOT(ADD_AVX2)
	VMOVUPS Y0, patch_sums(DI)(R8*1)
	VMOVUPS Y1, (patch_sums+32)(DI)(R8*1)
	VMOVUPS Y2, (patch_sums+64)(DI)(R8*1)
	VMOVUPS Y3, (patch_sums+96)(DI)(R8*1)
	OUTPUT_AVX2
	VMOVUPS Y0, patch_outputs(DI)(R9*1)

test:
	TESTL CX, CX
	JNZ   window
	VZEROUPPER
	RET

TEXT ·changeAVX512(SB), NOSPLIT, $0-44
	MOVQ  p+0(FP), DI
	MOVQ  before+8(FP), SI
	MOVQ  after+16(FP), BX
	MOVQ  tileSlots+24(FP), DX
	MOVL  windows+32(FP), CX
	VPXOR X7, X7, X7
	VPXOR X4, X4, X4             // what adds to the change
	VPXOR X5, X5, X5             // what takes from it
	VPXOR X6, X6, X6             // the output before

	// The blank's own window is always in the mask.
window:
	NEXT
	SLOTS
	MOVED(0, Z0)
	MOVED(64, Z1)
	VPMAXSW  Z7, Z0, Z0
	VPMAXSW  Z7, Z1, Z1
	VPDPWSSD Z0, Z0, Z4
	VPDPWSSD Z1, Z1, Z5
	VPADDD   patch_outputs(DI)(R9*1), Z6, Z6
	TESTL    CX, CX
	JNZ      window

	VPSUBD        Z5, Z4, Z4
	VPSUBD        Z6, Z4, Z4
	VEXTRACTI64X4 $1, Z4, Y0
	VPADDD        Y0, Y4, Y4
	TOTAL
	MOVL          AX, ret+40(FP)
	VZEROUPPER
	RET

TEXT ·changeAVX2(SB), NOSPLIT, $0-44
	MOVQ  p+0(FP), DI
	MOVQ  before+8(FP), SI
	MOVQ  after+16(FP), BX
	MOVQ  tileSlots+24(FP), DX
	MOVL  windows+32(FP), CX
	VPXOR X7, X7, X7
	VPXOR X4, X4, X4

window:
	NEXT
	SLOTS
	MOVED(0, Y0)
	MOVED(32, Y1)
	MOVED(64, Y2)
	MOVED(96, Y3)
	OUTPUT_AVX2
	VPSUBD patch_outputs(DI)(R9*1), Y0, Y0
	VPADDD Y0, Y4, Y4
	TESTL  CX, CX
	JNZ    window

	TOTAL
	MOVL AX, ret+40(FP)
	VZEROUPPER
	RET
