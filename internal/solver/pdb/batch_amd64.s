#include "go_asm.h"
#include "textflag.h"

// BX is the number of a query, which takes 8 bytes.
#define QUERY(field) Batch_Queries+field(R9)(BX*8)

// DI is a probe, and R13 is past the last.
#define NEXT_PROBE(loop) \
	ADDQ $Probe__size, DI; \
	CMPQ DI, R13; \
	JB   loop

// func locateBMI2(p *Partition, b *Batch, count int, states *PatternState)
//
// The twin of Partition.locateEach, with a prefetch added. It is two loops, because
// the processor overlaps short chains of reads better than one long one.
TEXT ·locateBMI2(SB), NOSPLIT, $0-32
	MOVQ   p+0(FP), R8
	MOVQ   b+8(FP), R9
	MOVQ   count+16(FP), R13
	MOVQ   states+24(FP), R14
	LEAQ   Batch_Live(R9), CX
	LEAQ   Batch_Probes(R9), DI
	IMUL3Q $Probe__size, R13, R13
	ADDQ   DI, R13

collect:
	// SI is the tile's member.
	MOVBLZX (CX), BX
	INCQ    CX
	MOVBLZX QUERY(Query_Slide+Slide_Tile), SI
	IMUL3Q  $member__size, SI, SI
	LEAQ    Partition_members(R8)(SI*1), SI
	MOVQ    SI, Probe_member(DI)
	MOVL    QUERY(Query_Parent), AX
	ADDL    member_pattern(SI), AX
	MOVQ    (R14)(AX*8), AX
	MOVQ    AX, Probe_State(DI)
	MOVBLZX QUERY(Query_Slide+Slide_From), AX
	MOVBLZX QUERY(Query_Slide+Slide_To), DX
	MOVBLZX member_turned(SI)(AX*1), AX
	MOVBLZX member_turned(SI)(DX*1), DX
	MOVW    AX, Probe_from(DI)
	MOVW    DX, Probe_to(DI)
	NEXT_PROBE(collect)

	MOVQ Partition_indexTables(R8), R10
	MOVQ indexTables_regionMaps(R10), R14
	LEAQ Batch_Probes(R9), DI

locate:
	// AX is the occupied cells. CX and DX are the tile's bit offsets in the order, before and after.
	MOVQ    Probe_member(DI), SI
	MOVWLZX Probe_from(DI), BX
	MOVWLZX Probe_to(DI), R11
	MOVL    Probe_State(DI), AX
	BZHIL   BX, AX, CX
	BTRL    BX, AX
	BZHIL   R11, AX, DX
	BTSL    R11, AX
	MOVL    AX, Probe_State(DI)
	POPCNTL CX, CX
	POPCNTL DX, DX
	LEAL    (CX)(CX*2), CX
	LEAL    (DX)(DX*2), DX

	// R11 is the order with the tile taken out and put in again, and the residue one lower.
	MOVL  Probe_State+4(DI), R12
	RORXL $const_digitBits, R12, R11
	XORL  R11, R12
	BZHIL CX, R12, R12
	XORL  R12, R11
	BZHIL DX, R11, R12
	SHRXL DX, R11, R11
	SHLL  $const_digitBits, R11
	ADDL  member_digit(SI), R11
	SHLXL DX, R11, R11
	LEAL  -1<<(const_residueShift-32)(R11)(R12*1), R11
	MOVL  R11, Probe_State+4(DI)

	// AX is the region map, and then the cohort.
	MOVL    AX, CX
	ANDL    $const_lowCellMask, CX
	SHRL    $const_lowCellBits, AX
	MOVWLZX indexTables_lowCells(R10)(CX*2), CX
	MOVQ    member_highCells(SI), DX
	ADDL    (DX)(AX*4), CX
	MOVQ    (R14)(CX*8), AX
	MOVL    indexTables_regionShift(R10)(BX*4), CX
	SHRXQ   CX, AX, CX
	ANDL    $const_lastRegion, CX
	SHRQ    $const_firstCohortShift, AX
	ADDL    CX, AX

	// R11 is the order's rank, and then the entry.
	RORXL   $const_halfOrderBits, R11, CX
	ANDL    $const_halfOrderMask, CX
	ANDL    $const_halfOrderMask, R11
	MOVWLZX indexTables_orders+orderRanks_low(R10)(R11*2), R11
	MOVWLZX indexTables_orders+orderRanks_high(R10)(CX*2), CX
	ADDL    CX, R11
	IMULL   member_rowBits(SI), R11
	ADDL    AX, R11

	MOVL       R11, Probe_Bit(DI)
	SHRL       $5, R11
	MOVQ       member_bits(SI), AX
	LEAQ       (AX)(R11*4), AX
	PREFETCHT0 (AX)
	MOVQ       AX, Probe_Word(DI)
	NEXT_PROBE(locate)
	RET
