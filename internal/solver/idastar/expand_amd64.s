#include "go_asm.h"
#include "textflag.h"

// Queries, slacks and pattern states all take 8 bytes, so one index serves the three arrays.
#define QUERIES successors_batch+const_batchQueries
#define LIVE successors_batch+const_batchLive

// SUCCESSOR writes the nth slide of the list at BX, with the tile as its first
// byte, as the nth successor. R11 is the successors plus 8 for each earlier one.
#define SUCCESSOR(n) \
	MOVBLZX 4*n+const_slideFrom(BX), AX; \
	MOVBLZX node_tiles(DX)(AX*1), AX; \
	ORL     4*n(BX), AX; \
	MOVL    AX, QUERIES+8*n(R11); \
	MOVL    R12, QUERIES+8*n+const_queryParent(R11); \
	MOVQ    R13, successors_slacks+8*n(R11)

// func generateBMI2(e *expander, s *successors, parents []slot) (count int)
//
// The twin of expander.generate. It writes three slides for each parent and keeps
// them by counting them, because a branch could not be predicted. There is at
// least one parent.
TEXT ·generateBMI2(SB), NOSPLIT, $0-48
	MOVQ e+0(FP), R8
	MOVQ parents_base+16(FP), SI
	MOVQ parents_len+24(FP), DI
	LEAQ (SI)(DI*4), DI
	MOVQ expander_searchTables(R8), R9
	MOVQ searchTables_automaton(R9), R14
	LEAQ expander_moves+moveTable_slides(R8), R9
	MOVQ expander_stack+stack_words(R8), R10
	MOVQ s+8(FP), R11

next:
	// DX is the parent, and CX the moves that it allows.
	MOVL    (SI), R12
	LEAQ    (R10)(R12*8), DX
	MOVQ    node_slack(DX), R13
	MOVL    node_route(DX), CX
	PREFETCHT0 (R14)(CX*1)
	ANDL    $15, CX
	MOVBLZX node_blank(DX), BX
	SHLL    $4, BX
	ADDL    CX, BX
	SHLL    $4, BX
	ADDQ    R9, BX
	SUCCESSOR(0)
	SUCCESSOR(1)
	SUCCESSOR(2)
	CMPL    CX, $15
	JEQ     fourth

written:
	POPCNTL CX, CX
	LEAQ    (R11)(CX*8), R11
	ADDQ    $4, SI
	CMPQ    SI, DI
	JB      next

	SUBQ s+8(FP), R11
	SHRQ $3, R11
	MOVQ R11, count+40(FP)
	RET

fourth:
	SUCCESSOR(3)
	JMP written

// func filterBMI2(s *successors, partition int) (kept int)
//
// The twin of successors.filter. DI is a probe, and R13 is past the last. CX reads
// the list of live successors, and R8 counts those written back to it.
TEXT ·filterBMI2(SB), NOSPLIT, $0-24
	MOVQ   s+0(FP), R9
	MOVQ   successors_count(R9), R13
	MOVQ   partition+8(FP), R12
	IMUL3Q $const_movedSize, R12, R10
	LEAQ   successors_moved(R9)(R10*1), R10
	SHLQ   $3, R12
	LEAQ   7(R12), R14
	LEAQ   LIVE(R9), CX
	XORL   R8, R8
	LEAQ   successors_batch+const_batchProbes(R9), DI
	IMUL3Q $const_probeSize, R13, R13
	ADDQ   DI, R13

next:
	// As in pdb.Probe.Read, AX is 1 if the distance rose, and DX is the new state.
	MOVQ    const_probeWord(DI), AX
	MOVL    const_probeBit(DI), DX
	SHRXL   DX, (AX), AX
	MOVQ    const_probeState(DI), DX
	RORXQ   $63, DX, BX
	XORL    BX, AX
	ANDL    $1, AX
	RORXQ   $1, AX, BX
	XORQ    BX, DX
	MOVBLZX (CX), SI
	INCQ    CX
	MOVQ    DX, (R10)(SI*8)

	// The successor is counted unless its slack has gone below 0.
	SHLXQ R12, AX, AX
	MOVQ  successors_slacks(R9)(SI*8), DX
	SUBQ  AX, DX
	MOVQ  DX, successors_slacks(R9)(SI*8)
	MOVB  SI, LIVE(R9)(R8*1)
	BTQ   R14, DX
	SBBQ  $-1, R8

	ADDQ $const_probeSize, DI
	CMPQ DI, R13
	JB   next

	MOVQ R8, kept+16(FP)
	RET

#define QUERY(field) QUERIES+field(R8)(R14*8)

// func writeChildrenBMI2(e *expander, s *successors, slots []slot) (deepest, nearest int)
//
// The twin of expander.writeChildren. R14 is the successor's number, SI the parent and DI the child.
TEXT ·writeChildrenBMI2(SB), NOSPLIT, $0-56
	MOVQ e+0(FP), R8
	MOVQ expander_searchTables(R8), R9
	MOVQ expander_stack+stack_words(R8), R10
	MOVQ searchTables_automaton(R9), R11
	MOVQ s+8(FP), R8
	XORL R12, R12
	XORL R13, R13
	XORL BX, BX
	JMP  test

next:
	MOVBLZX LIVE(R8)(BX*1), R14
	MOVL    QUERY(const_queryParent), SI
	LEAQ    (R10)(SI*8), SI
	MOVQ    slots_base+16(FP), DI
	MOVL    (DI)(BX*4), DI
	LEAQ    (R10)(DI*8), DI
	MOVQ    searchTables_nodeWords(R9), AX

copy:
	VMOVDQU -32(SI)(AX*8), Y0
	VMOVDQU Y0, -32(DI)(AX*8)
	SUBQ    $const_copyWords, AX
	JG      copy

	MOVBLZX QUERY(const_slideMove), DX
	MOVL    node_route(SI), AX
	MOVL    AX, CX
	BTRL    DX, CX
	MOVL    CX, node_route(SI)
	ANDL    $~15, AX
	ADDQ    R11, AX
	MOVL    (AX)(DX*4), AX
	MOVL    AX, node_route(DI)

	// The path's byte is read from the parent, because the child's is still on its way to memory.
	MOVWLZX node_g(SI), AX
	MOVL    $const_pathMoves, CX
	CMPL    AX, CX
	CMOVLCS AX, CX
	LEAL    (CX)(CX*1), R15
	ANDL    $6, R15
	SHLXL   R15, DX, DX
	SHRL    $2, CX
	ORB     node_path(SI)(CX*1), DX
	MOVB    DX, node_path(DI)(CX*1)
	INCL    AX
	MOVW    AX, node_g(DI)
	CMPL    AX, R13
	CMOVLHI AX, R13

	MOVQ    successors_slacks(R8)(R14*8), DX
	MOVQ    DX, node_slack(DI)
	MOVBLZX DX, DX
	LEAL    (AX)(DX*2), AX
	CMPL    AX, R12
	CMOVLHI AX, R12

	MOVBLZX QUERY(const_slideFrom), AX
	MOVB    AX, node_blank(DI)
	MOVBLZX QUERY(0), AX
	MOVBLZX QUERY(const_slideTo), CX
	MOVB    AX, node_tiles(DI)(CX*1)

	// SI has a byte for each partition: which of the node's patterns the tile is in.
	MOVQ searchTables_movedBy(R9)(AX*8), SI
	LEAQ successors_moved(R8)(R14*8), R14
	MOVQ searchTables_partitions+8(R9), CX // their number

move:
	MOVBLZX SI, AX
	MOVQ    (R14), DX
	MOVQ    DX, node_patterns(DI)(AX*8)
	SHRQ    $8, SI
	ADDQ    $const_movedSize, R14
	DECQ    CX
	JNZ     move

	INCQ BX

test:
	CMPQ BX, slots_len+24(FP)
	JB   next
	MOVQ R13, deepest+40(FP)
	MOVQ R12, nearest+48(FP)
	VZEROUPPER
	RET
