package slidesolver_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"slidesolver"
)

func ExampleSolver_Solve() {
	s, err := slidesolver.New(slidesolver.Config{})
	if err != nil {
		panic(err)
	}
	defer s.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	r, err := s.Solve(ctx, slidesolver.Puzzle{Board: [][]int{{1, 2, 3}, {4, 0, 6}, {7, 5, 8}}}, slidesolver.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(r.Moves, r.Cost, r.LowerBound, r.Optimal)

	_, err = s.Solve(ctx, slidesolver.Puzzle{Board: [][]int{{1, 2}, {0}}}, slidesolver.Options{})
	if refusal, ok := errors.AsType[*slidesolver.Error](err); ok {
		fmt.Println(refusal.Code, refusal.Field)
	}
	// Output:
	// [down right] 2 2 true
	// invalid_board board
}

func ExampleSolver_VerifyText() {
	s, err := slidesolver.New(slidesolver.Config{})
	if err != nil {
		panic(err)
	}
	defer s.Close()

	p := slidesolver.Puzzle{Board: [][]int{{1, 2, 3}, {4, 0, 6}, {7, 5, 8}}}
	v, err := s.VerifyText(context.Background(), p, "UD2R", slidesolver.VerifyOptions{Review: true})
	if err != nil {
		panic(err)
	}
	fmt.Println(v.Solved, v.Cost, v.Review.Mistakes)
	// Output: true 4 [0]
}

func ExampleSolver_Generate() {
	s, err := slidesolver.New(slidesolver.Config{})
	if err != nil {
		panic(err)
	}
	defer s.Close()

	ctx := context.Background()
	drawn, err := s.Generate(ctx, slidesolver.GenerateOptions{Width: 3, Count: 2, Distance: 20})
	if err != nil {
		panic(err)
	}
	for _, level := range drawn.Boards {
		r, err := s.Solve(ctx, slidesolver.Puzzle{Board: level.Board}, slidesolver.Options{})
		fmt.Println(r.Cost, err)
	}
	// Output:
	// 20 <nil>
	// 20 <nil>
}
