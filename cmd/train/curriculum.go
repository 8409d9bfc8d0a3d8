package main

import (
	"math/rand/v2"

	"slidesolver/internal/puzzle/sliding"
)

const (
	shortestSide = 5
	longestSide  = 11
	// Untrained weights solve only small boards, so the sides grow by one in this many steps.
	stepsPerSide = 100
	// One board in thinShare is 2 to 4 cells wide, one in customShare has a random goal,
	// and one in walkShare is shuffled only in part, by random moves.
	thinShare   = 8
	customShare = 3
	walkShare   = 3
)

// curriculum draws the boards to learn from.
type curriculum struct {
	random   *rand.Rand
	shuffler sliding.Shuffler
}

func newCurriculum(random *rand.Rand) curriculum {
	return curriculum{random, sliding.NewShuffler(random.Uint64())}
}

func (c curriculum) puzzle(step int) sliding.Puzzle {
	sides := min(longestSide-shortestSide, step/stepsPerSide) + 1
	// A large board holds more moves to learn from, so it is drawn less often.
	side := shortestSide + min(c.random.IntN(sides), c.random.IntN(sides))
	shape := sliding.Shape{Width: side, Height: max(shortestSide, side-c.random.IntN(3))}
	if c.random.IntN(thinShare) == 0 {
		shape.Height = 2 + c.random.IntN(3)
	}
	goal := sliding.BlankLast.Board(shape)
	if c.random.IntN(customShare) == 0 {
		goal = c.shuffler.Solvable(goal)
	}
	if c.random.IntN(walkShare) == 0 {
		// A walk needs about this many moves to shuffle a board well.
		thorough := shape.Cells() * shape.Cells()
		return sliding.Puzzle{Start: c.shuffler.Walk(goal, thorough/8+c.random.IntN(thorough/2)), Goal: goal}
	}
	return sliding.Puzzle{Start: c.shuffler.Solvable(goal), Goal: goal}
}
