package search

// Result is what a search has found and proven. Every engine returns one, beside
// its error: a lower bound holds even if a limit stopped the search. With no error
// and nothing found, no solution exists within the bounds that the search was given.
type Result[Move any] struct {
	// Moves lead to a goal, if Found.
	Moves []Move
	Found bool
	// LowerBound is proven: no solution costs less.
	LowerBound int
}
