// Package missionaries holds the rules of the river crossing: missionaries and
// cannibals must all reach the far bank in one boat, and one group may never
// outnumber the other on a bank.
package missionaries

import "fmt"

// The largest puzzle.
const (
	MaxPeople = 1000 // of each group
	MaxBoat   = 100
)

// Rule says which group must not outnumber the other.
type Rule string

// The rules.
const (
	// Converted forbids missionaries to outnumber cannibals, where there are any.
	Converted Rule = "converted"
	// Eaten forbids cannibals to outnumber missionaries, where there are any.
	Eaten Rule = "eaten"
)

// Rules lists the rules, the default first.
func Rules() []Rule { return []Rule{Converted, Eaten} }

func (r Rule) allows(missionaries, cannibals int) bool {
	if r == Eaten {
		return missionaries == 0 || cannibals <= missionaries
	}
	return cannibals == 0 || missionaries <= cannibals
}

// Puzzle is one river crossing. Whoever makes it from outside input checks that
// each group is from 0 to MaxPeople, and the boat from 1 to MaxBoat.
type Puzzle struct {
	Missionaries, Cannibals int
	// Boat is the number of seats.
	Boat int
	Rule Rule
}

// Classic is three of each, with a boat for two.
func Classic() Puzzle { return Puzzle{Missionaries: 3, Cannibals: 3, Boat: 2, Rule: Converted} }

// Bank is a side of the river.
type Bank uint8

// The banks. Everyone starts on the near one.
const (
	Near Bank = iota
	Far
)

func (b Bank) String() string { return [...]string{"near", "far"}[b] }

// State counts the people on the near bank, and says where the boat lies.
type State struct {
	Missionaries, Cannibals int
	Boat                    Bank
}

// Move is the load of one crossing.
type Move struct{ Missionaries, Cannibals uint8 }

// String gives the load as in "2M0C".
func (m Move) String() string { return fmt.Sprintf("%dM%dC", m.Missionaries, m.Cannibals) }

// After is the state once the boat has crossed with the load.
func (s State) After(load Move) State {
	if s.Boat == Near {
		return State{s.Missionaries - int(load.Missionaries), s.Cannibals - int(load.Cannibals), Far}
	}
	return State{s.Missionaries + int(load.Missionaries), s.Cannibals + int(load.Cannibals), Near}
}

// IsGoal reports whether everyone has crossed.
func (s State) IsGoal() bool { return s.Missionaries == 0 && s.Cannibals == 0 }

// Start has everyone, and the boat, on the near bank.
func (p Puzzle) Start() State { return State{p.Missionaries, p.Cannibals, Near} }

// Safe reports whether the rule holds on both banks.
func (p Puzzle) Safe(s State) bool {
	return p.Rule.allows(s.Missionaries, s.Cannibals) &&
		p.Rule.allows(p.Missionaries-s.Missionaries, p.Cannibals-s.Cannibals)
}

// besideBoat counts the people who could board.
func (p Puzzle) besideBoat(s State) (missionaries, cannibals int) {
	if s.Boat == Near {
		return s.Missionaries, s.Cannibals
	}
	return p.Missionaries - s.Missionaries, p.Cannibals - s.Cannibals
}

// AppendMoves appends the loads that may cross from s, fewest missionaries
// first and then fewest cannibals.
func (p Puzzle) AppendMoves(moves []Move, s State) []Move {
	missionaries, cannibals := p.besideBoat(s)
	for m := range min(missionaries, p.Boat) + 1 {
		for c := range min(cannibals, p.Boat-m) + 1 {
			if load := (Move{uint8(m), uint8(c)}); m+c > 0 && p.Safe(s.After(load)) {
				moves = append(moves, load)
			}
		}
	}
	return moves
}

// SolvedBy reports whether the moves are legal and take everyone across.
func (p Puzzle) SolvedBy(moves []Move) bool {
	state := p.Start()
	for _, load := range moves {
		missionaries, cannibals := p.besideBoat(state)
		m, c := int(load.Missionaries), int(load.Cannibals)
		if !p.Safe(state) || m > missionaries || c > cannibals || m+c < 1 || m+c > p.Boat {
			return false
		}
		state = state.After(load)
	}
	return state.IsGoal()
}

// Cost is what the moves cost: 1 for each crossing.
func (Puzzle) Cost(moves []Move) int { return len(moves) }

// Crossings is the number of crossings left if the rule is ignored, and so a
// lower bound. Each round trip gains all seats but the rower's. A boat with one
// seat gains nothing, so any figure is a bound there; it counts as a gain of one.
func (p Puzzle) Crossings(s State) int {
	waiting, crossings := s.Missionaries+s.Cannibals, 1
	if waiting == 0 {
		return 0
	}
	if s.Boat == Far {
		waiting, crossings = waiting+1, 2 // someone has to row it back
	}
	gain := max(p.Boat-1, 1)
	roundTrips := (max(waiting-p.Boat, 0) + gain - 1) / gain
	return crossings + 2*roundTrips
}
