package astar

import (
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

func BenchmarkMemory(b *testing.B) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 4, Height: 4})
	shuffler := sliding.NewShuffler(1)
	var held, generated int64
	for b.Loop() {
		ledger, p := memory.Unlimited(), sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal}
		_, effort, _ := solve(limit.Limits{MaxNodes: 5_000_000}, ledger, p, Settings{Heuristic: sliding.Manhattan{}})
		held, generated = held+ledger.Peak(), generated+effort.Generated
	}
	b.ReportMetric(float64(held)/float64(generated), "B/generated")
}
