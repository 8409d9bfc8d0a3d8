package solver

import (
	"context"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// BenchmarkEightPuzzle shows what a plan and its bookkeeping add to the smallest proofs.
func BenchmarkEightPuzzle(b *testing.B) {
	s, o := newSolver(b), Options{Resources: Resources{Limits: limit.Limits{Timeout: 10 * time.Second}, Ledger: memory.NewLedger(1 << 30)}}
	var boards []Puzzle
	for seed := range uint64(1000) {
		boards = append(boards, Sliding{shuffled(seed, square(3)).Problem()})
		must(s.Solve(context.Background(), boards[seed], o))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		must(s.Solve(context.Background(), boards[i%len(boards)], o))
	}
}
