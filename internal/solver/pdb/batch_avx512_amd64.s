#include "go_asm.h"
#include "textflag.h"

// A vector holds 16 numbers of 32 bits, or 8 of 64. Where both are needed, the first
// eight queries have the even 32-bit lanes and the others the odd ones, so that one
// instruction converts between the two. K2 marks the even lanes, and K3 the odd.

// SPLIT takes 16 words in a and b, and leaves their low halves in a and their high halves in b.
#define SPLIT(a, b, scratch) \
	VMOVDQA64 a, scratch; \
	VPSHUFD   $0xa0, b, K3, a; \
	VPSHUFD   $0xf5, scratch, K2, b

// JOIN is the reverse, which is the same.
#define JOIN SPLIT

#define LANES(field) Partition_lanes+field(R8)
#define ONE Z31
#define ALL_ONES Z30

#define BROADCAST(value, to) \
	MOVL         $value, AX; \
	VPBROADCASTD AX, to

#define BROADCAST_WORD(value, to) \
	MOVQ         $value, AX; \
	VPBROADCASTQ AX, to

// LOOK_UP reads a table of 32 numbers, by the low five bits of each lane, in place.
#define LOOK_UP(table, lanes) \
	VMOVDQU32 table, Z15; \
	VPERMI2D  64+table, Z15, lanes

// LARGER_AMONG counts, for each of four digits of the order in Z3, the larger digits that
// are before it in the lane (with VPANDD) or are not (with VPANDND). Then it weighs the counts.
#define LARGER_AMONG(offsets, and, weights, result) \
	VPMULTISHIFTQB Z3, offsets, Z14; \
	VPERMB         Z24, Z14, result; \
	VPERMB         Z23, Z14, Z14; \
	VPMULLD        Z22, result, result; \
	and            Z14, result, result; \
	VPOPCNTB       result, result; \
	VPMADDUBSW     result, weights, result

// COLLECT copies the state of the pattern that each of eight queries moves.
#define COLLECT(n) \
	VMOVDQU64  Batch_Queries+8*n(R9), Z0; \
	VPERMB.Z   LANES(laneTables_patterns), Z0, K5, Z1; \
	VPSRLQ     $32, Z0, Z0; \
	VPADDQ     Z1, Z0, Z0; \
	KXNORW     K0, K0, K1; \
	VPXORQ     Z2, Z2, Z2; \
	VPGATHERQQ (R14)(Z0*8), K1, Z2; \
	VMOVDQU64  Z2, 8*n(DI)

// READ_MAP reads eight region maps.
#define READ_MAP(n) \
	VMOVDQU32.Z Batch_Bits+8*n(R9), K2, Z1; \
	KXNORW     K0, K0, K1; \
	VPXORQ     Z2, Z2, Z2; \
	VPGATHERQQ (R12)(Z1*8), K1, Z2; \
	VMOVDQU64  Z2, Batch_Words+8*n(R9)

// FIND_ENTRY takes eight region maps, in Z2, to their entries, in Z1, and to the words of those.
#define FIND_ENTRY(n) \
	VMOVDQU64 Batch_Words+8*n(R9), Z2; \
	VPSRLQ    $32, Batch_Bits+8*n(R9), Z1; \
	VPRORVQ   Z1, Z2, Z3; \
	VPANDQ    Z17, Z3, Z3; \
	VPSRLQ    $const_firstCohortShift, Z2, Z2; \
	VPANDNQ   Z1, Z16, Z1; \
	VPADDQ    Z2, Z1, Z1; \
	VPADDQ    Z3, Z1, Z1; \
	VMOVDQU64 Z1, Batch_Bits+8*n(R9); \
	VMOVDQU64 Batch_Queries+8*n(R9), Z0; \
	VPERMB    LANES(laneTables_patterns), Z0, Z0; \
	VPERMQ    LANES(laneTables_tables), Z0, Z0; \
	VPANDNQ   Z1, Z16, Z1; \
	VPSRLQ    $3, Z1, Z1; \
	VPADDQ    Z1, Z0, Z0; \
	VMOVDQU64 Z0, Batch_Words+8*n(R9)

#define PREFETCH(n) \
	MOVQ       Batch_Words+8*n(R9), AX; \
	PREFETCHT0 (AX)

#define PREFETCH_FOUR(n) PREFETCH(n); PREFETCH((n+1)); PREFETCH((n+2)); PREFETCH((n+3))

// STEP goes back to the 16 queries before, and skips to the next step if those are outside the batch.
#define STEP(next) \
	SUBQ $128, R9; \
	SUBQ $128, DI; \
	SUBQ $16, CX; \
	CMPQ CX, R13; \
	JAE  next

// func locateAVX512(p *Partition, b *Batch, count int, states *PatternState, after *[BatchSize]PatternState)
//
// The twin of Partition.locateEach. A gather costs as much as thirty other instructions, so the
// ranks that Go reads from tables are worked out here. A look-up is one long chain, of which the
// processor could overlap few. So it is cut into six steps, and each turn of the loop takes every
// step once, for different queries: CX numbers the first of a step's 16, and R9 and DI move with it.
TEXT ·locateAVX512(SB), NOSPLIT, $0-40
	MOVQ p+0(FP), R8
	MOVQ b+8(FP), R9
	MOVQ count+16(FP), R13
	MOVQ states+24(FP), R14
	MOVQ after+32(FP), DI
	MOVQ Partition_indexTables(R8), R10

	// Copies of the first query fill the last vector.
	VPBROADCASTQ Batch_Queries(R9), Z0
	VMOVDQU64    Z0, Batch_Queries(R9)(R13*8)
	VMOVDQU64    Z0, Batch_Queries+64(R9)(R13*8)

	MOVL  $0x5555, AX
	KMOVW AX, K2
	KNOTW K2, K3
	MOVQ  $0x1111111111111111, AX
	KMOVQ AX, K4                  // the first byte of each lane
	MOVQ  $0x0101010101010101, AX
	KMOVQ AX, K5                  // the first byte of each word

	BROADCAST(1, ONE)
	BROADCAST(-1, ALL_ONES)
	BROADCAST(3, Z29)
	BROADCAST(0x20200000, Z28)              // from a pattern to its turned cells, for From and To
	BROADCAST(-1<<(const_residueShift-32), Z27)
	BROADCAST_WORD(0x2926232009060300, Z26) // the offsets of places 0 to 3
	BROADCAST_WORD(0x2c2f32350c0f1215, Z25) // and of places 7 to 4
	BROADCAST_WORD(0x8040201008040201, Z24) // a digit's bit
	BROADCAST_WORD(0x0080c0e0f0f8fcfe, Z23) // the bits of larger digits
	BROADCAST(0x01010100, Z22)              // sums the earlier bytes
	BROADCAST(0x06020100, Z21)              // p! for places 0 to 3, where place 0 has nothing before it
	BROADCAST(0x01051ed2, Z20)              // p!/24 for places 7 to 4
	BROADCAST(0x00010001, Z19)
	BROADCAST(0x00180018, Z18)
	MOVQ LANES(laneTables_mostTiles), R11
	BROADCAST_WORD(const_lastRegion, Z17)
	BROADCAST_WORD(63, Z16)
	MOVQ indexTables_regionMaps(R10), R12
	XORL CX, CX

collect:
	COLLECT(0)
	COLLECT(8)

slide:
	STEP(rank)

	// Z0 is the slides and Z4 their patterns. Z2 is the occupied cells and Z3 the order.
	VMOVDQU64 Batch_Queries(R9), Z0
	VPSHUFD   $0xa0, Batch_Queries+64(R9), K3, Z0
	VMOVDQU64 (DI), Z2
	VMOVDQU64 64(DI), Z3
	SPLIT(Z2, Z3, Z15)
	VPERMB.Z  LANES(laneTables_patterns), Z0, K4, Z4
	VPERMB.Z  LANES(laneTables_digits), Z0, K4, Z5

	// Z6 and Z7 are the table's cells for From and To, in their low bits.
	VPMULLD   Z28, Z4, Z1
	VPADDD    Z0, Z1, Z1
	VPMOVB2M  Z1, K1
	VMOVDQU64 LANES(laneTables_turned), Z6
	VPERMT2B  64+LANES(laneTables_turned), Z1, Z6
	VPERMB    128+LANES(laneTables_turned), Z1, K1, Z6
	VPSRLD    $24, Z6, Z7
	VPSRLD    $16, Z6, Z6

	// Z8 and Z9 are the tile's bit offsets in the order, before and after.
	VPROLVD  Z6, ONE, Z8
	VPROLVD  Z7, ONE, Z9
	VPXORD   Z8, Z2, Z1
	VPORD    Z9, Z1, Z2
	VPADDD   ALL_ONES, Z8, Z8
	VPADDD   ALL_ONES, Z9, Z9
	VPANDD   Z1, Z8, Z8
	VPANDD   Z1, Z9, Z9
	VPOPCNTD Z8, Z8
	VPOPCNTD Z9, Z9
	VPMULLW  Z29, Z8, Z8
	VPMULLW  Z29, Z9, Z9

	// The tile is taken out of the order and put in again, and the residue is one lower.
	VPSLLVD    Z8, ALL_ONES, Z8
	VPSRLD     $const_digitBits, Z3, Z1
	VPTERNLOGD $0xca, Z3, Z1, Z8        // Z8 ? Z1 : Z3
	VPSLLVD    Z9, Z5, Z5
	VPSLLVD    Z9, ALL_ONES, Z9
	VPANDD     Z9, Z8, Z3
	VPSLLD     $const_digitBits, Z3, Z3
	VPTERNLOGD $0xf4, Z9, Z8, Z3        // Z3 | Z8 &^ Z9
	VPADDD     Z27, Z5, Z5
	VPADDD     Z5, Z3, Z3

	// The next step gets the blank's cell and the pattern in the place of the entries.
	VMOVDQU64 Z6, Batch_Bits(R9)
	VMOVDQU64 Z4, Batch_Bits+64(R9)
	JOIN(Z2, Z3, Z15)
	VMOVDQU64 Z2, (DI)
	VMOVDQU64 Z3, 64(DI)

rank:
	STEP(readMaps)
	VMOVDQU64 (DI), Z1
	VMOVDQU64 64(DI), Z3
	SPLIT(Z1, Z3, Z15)
	VMOVDQU64 Batch_Bits(R9), Z6
	VMOVDQU64 Batch_Bits+64(R9), Z4

	// Z8 is the order's rank, and then the first entry of its row.
	LARGER_AMONG(Z26, VPANDD, Z21, Z8)
	LARGER_AMONG(Z25, VPANDND, Z20, Z9)
	VPMADDWD Z19, Z8, Z8
	VPMADDWD Z18, Z9, Z9
	VPADDD   Z9, Z8, Z8
	VPERMD   LANES(laneTables_rowBits), Z4, Z9
	VPMULLD  Z9, Z8, Z8

	// Z7 is the number of the region map. Each round adds the term of the lowest cell left in Z1.
	VPERMD LANES(laneTables_firstMaps), Z4, Z7
	LEAQ   indexTables_rankTerms(R10), SI
	MOVQ   R11, DX

term:
	VPADDD   ALL_ONES, Z1, Z2
	VPANDND  Z1, Z2, Z3
	VPANDD   Z2, Z1, Z1
	VPLZCNTD Z3, Z3
	LOOK_UP(0(SI), Z3)
	VPADDD   Z3, Z7, Z7
	SUBQ     $-128, SI
	DECQ     DX
	JNZ      term

	// The next steps get the map's number, and above it the row, whose low bits are free for the blank's shift in the map.
	LOOK_UP(indexTables_regionShift(R10), Z6)
	VPORD      Z6, Z8, Z8
	JOIN(Z7, Z8, Z15)
	VMOVDQU64  Z7, Batch_Bits(R9)
	VMOVDQU64  Z8, Batch_Bits+64(R9)

readMaps:
	STEP(findEntries)
	READ_MAP(0)
	READ_MAP(8)

findEntries:
	STEP(prefetch)
	FIND_ENTRY(0)
	FIND_ENTRY(8)

prefetch:
	STEP(stepped)
	PREFETCH_FOUR(0)
	PREFETCH_FOUR(4)
	PREFETCH_FOUR(8)
	PREFETCH_FOUR(12)

stepped:
	// AX is where the last step will be in the next turn.
	LEAQ 16(CX), AX
	ADDQ $(6*128), R9
	ADDQ $(6*128), DI
	ADDQ $(6*16), CX
	CMPQ CX, R13
	JLT  collect
	CMPQ AX, R13
	JLT  slide

	VZEROUPPER
	RET
