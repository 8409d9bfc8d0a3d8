// The twins of sumInGo and changeInGo. A row is 128 bytes, or eight registers. A
// window's neurons are in V0 to V7: the first four add to the score and the rest take from it.

#include "go_asm.h"
#include "textflag.h"

#define ROW 128

// Go's assembler lacks these instructions, so they are encoded here. Their arguments are register numbers.
// RECTIFY is SMAX Vn.8H, Vn.8H, V31.8H, where V31 is zero.
#define RECTIFY(n) WORD $(0x4e606400 | 31<<16 | n<<5 | n)

// ADD_SQUARES is SMLAL Vlow.4S, Vn.4H, Vn.4H, and SMLAL2 into Vhigh. SUB_SQUARES is SMLSL and SMLSL2.
#define ADD_SQUARES(n, low, high) \
	RECTIFY(n);                             \
	WORD $(0x0e608000 | n<<16 | n<<5 | low); \
	WORD $(0x4e608000 | n<<16 | n<<5 | high)

#define SUB_SQUARES(n, low, high) \
	RECTIFY(n);                             \
	WORD $(0x0e60a000 | n<<16 | n<<5 | low); \
	WORD $(0x4e60a000 | n<<16 | n<<5 | high)

// OUTPUT adds the window's output to the sixteen terms in V24 to V27.
#define OUTPUT \
	ADD_SQUARES(0, 24, 25); SUB_SQUARES(4, 26, 27); ADD_SQUARES(1, 24, 25); SUB_SQUARES(5, 26, 27); \
	ADD_SQUARES(2, 24, 25); SUB_SQUARES(6, 26, 27); ADD_SQUARES(3, 24, 25); SUB_SQUARES(7, 26, 27)

#define ZERO(v) VEOR v.B16, v.B16, v.B16

#define ZERO_TERMS ZERO(V24); ZERO(V25); ZERO(V26); ZERO(V27)

// FOLD_TERMS leaves four terms, in V24.
#define FOLD_TERMS \
	VADD V25.S4, V24.S4, V24.S4; \
	VADD V27.S4, V26.S4, V26.S4; \
	VADD V26.S4, V24.S4, V24.S4

// NEXT takes the lowest window of the mask in R5. It leaves its number in R6,
// and the addresses of its sums in R7 and of its outputs in R8.
#define NEXT \
	RBITW R5, R6;                 \
	CLZW  R6, R6;                 \
	SUBW  $1, R5, R7;             \
	ANDW  R7, R5;                 \
	ADD   R6<<7, R0, R7;          \
	ADD   $patch_sums, R7;        \
	ADD   R6<<6, R0, R8;          \
	ADD   $patch_outputs, R8

// LOAD reads the neurons from a row, and APPLY adds a row to them or takes it away. Both change the address.
#define LOAD(address) \
	VLD1.P 64(address), [V0.H8, V1.H8, V2.H8, V3.H8]; \
	VLD1   (address), [V4.H8, V5.H8, V6.H8, V7.H8]

#define APPLY(op, address) \
	VLD1.P 64(address), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	VLD1   (address), [V20.H8, V21.H8, V22.H8, V23.H8];   \
	op V16.H8, V0.H8, V0.H8; op V17.H8, V1.H8, V1.H8;     \
	op V18.H8, V2.H8, V2.H8; op V19.H8, V3.H8, V3.H8;     \
	op V20.H8, V4.H8, V4.H8; op V21.H8, V5.H8, V5.H8;     \
	op V22.H8, V6.H8, V6.H8; op V23.H8, V7.H8, V7.H8

// ADD_CELL adds the row of a cell's code in a slot. R14 holds the bytes of one code's rows.
#define ADD_CELL(cell, slot) \
	MOVBU cell, R9;                     \
	AND   $((1<<const_codeBits)-1), R9; \
	MADD  R14, R1, R9, R9;              \
	ADD   $(slot*ROW), R9;              \
	APPLY(VADD, R9)

TEXT ·sumNEON(SB), NOSPLIT, $0-44
	MOVD  p+0(FP), R0
	MOVD  rows+8(FP), R1
	MOVD  blank+16(FP), R2
	MOVD  zone+24(FP), R3
	MOVD  stride+32(FP), R4
	MOVWU windows+40(FP), R5
	MOVD  $(const_CodeRows*ROW), R14
	ADD   $patch_centres, R0, R15
	ZERO(V31)
	CBZW  R5, done

window:
	NEXT

	// R11, R12 and R13 point at the middle cell of each line of the window.
	MOVW  (R15)(R6<<2), R6
	ADD   R6<<1, R2, R12
	SUB   R4<<1, R12, R11
	ADD   R4<<1, R12, R13
	MOVHU (R3)(R6<<1), R9
	ADD   R9<<7, R1, R9
	LOAD(R9)
	ADD_CELL(-2(R11), 0); ADD_CELL(0(R11), 1); ADD_CELL(2(R11), 2)
	ADD_CELL(-2(R12), 3); ADD_CELL(0(R12), 4); ADD_CELL(2(R12), 5)
	ADD_CELL(-2(R13), 6); ADD_CELL(0(R13), 7); ADD_CELL(2(R13), 8)

	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R7)
	VST1   [V4.H8, V5.H8, V6.H8, V7.H8], (R7)
	ZERO_TERMS
	OUTPUT
	FOLD_TERMS
	VST1   [V24.S4], (R8)
	CBNZW  R5, window

done:
	RET

TEXT ·changeNEON(SB), NOSPLIT, $0-44
	MOVD  p+0(FP), R0
	MOVD  before+8(FP), R1
	MOVD  after+16(FP), R2
	MOVD  tileSlots+24(FP), R3
	MOVWU windows+32(FP), R5
	ADD   $patch_blankSlots, R0, R4
	ZERO_TERMS
	ZERO(V28)                       // the output before
	ZERO(V31)

	// The blank's own window is always in the mask.
window:
	NEXT
	LOAD(R7)
	MOVBU (R3)(R6), R9
	ADD   R9<<7, R1, R9
	APPLY(VSUB, R9)
	MOVBU (R4)(R6), R9
	ADD   R9<<7, R2, R9
	APPLY(VADD, R9)
	OUTPUT
	VLD1  (R8), [V16.S4]
	VADD  V16.S4, V28.S4, V28.S4
	CBNZW R5, window

	FOLD_TERMS
	VSUB  V28.S4, V24.S4, V24.S4
	VADDV V24.S4, V24
	VMOV  V24.S[0], R6
	MOVW  R6, ret+40(FP)
	RET
