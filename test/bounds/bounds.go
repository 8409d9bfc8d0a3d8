// Package bounds holds every kind of request to the server's two promises: memory is
// reserved before it is allocated, and no work goes on for long without a yield. It judges
// by counts and never by the clock, so a slow or busy machine cannot fail it.
package bounds

// Reading is the worst that was seen of one request.
type Reading struct {
	// Work is the basic blocks that ran in one turn: a time slice, with whatever overran it.
	Work Peak
	// Allocated is the bytes that were allocated in one turn, beyond those that were reserved.
	Allocated Peak
	// Held is the bytes that stayed in use beyond those that were reserved. It may be 0 if it is at most MostHeld.
	Held Peak
}

// Peak is a count, with the calls at the end of its turn.
type Peak struct {
	Count int64
	Where string
}

// The most that a reading may show.
const (
	// MostWork takes from 15 to 40 ms. To cost and replay the longest answer takes two thirds of it.
	MostWork      = 40_000_000
	MostAllocated = 16 << 20
	MostHeld      = 2 << 20
)
