package generate

import (
	"fmt"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

const blankAtGoal = phrase.Field("blank_at_goal")

// Check returns an error if the band is known to have no board.
func (b Band) Check() error {
	for distance := b.Least; distance <= min(b.Most, b.Least+longestGap); distance++ {
		if b.checkLayer(distance) == nil {
			return nil
		}
	}
	return b.checkLayer(b.Least)
}

// longestGap is the most that the distances of two layers with boards differ by, with none between.
const longestGap = 4

func (b Band) checkLayer(distance int) error {
	greatest, isExact := b.greatest()
	unit := "moves"
	if b.isBySlides() {
		unit = "slides"
	}
	whose := "any " + b.Goal.Shape.String() + " board"
	if b.BlankAtGoal {
		whose += " with the blank in its goal cell"
	}
	switch {
	case distance > greatest && isExact:
		return fmt.Errorf("the greatest distance of %s from this goal is %d, so none is at %d", whose, greatest, distance)
	case distance > greatest:
		return fmt.Errorf("%s is at most %d %s from this goal, so none is at %d", whose, greatest, unit, distance)
	case b.BlankAtGoal && b.isBySlides():
		return b.checkReturnBySlides(distance)
	case b.BlankAtGoal && distance%2 == 1:
		return phrase.Errorf("the blank cannot return to its goal cell in %d moves: %s needs an even distance", distance, blankAtGoal)
	case b.BlankAtGoal && distance == 2:
		return phrase.Errorf("two moves that return the blank to its goal cell undo each other: %s needs a distance of 0, or 4 and up", blankAtGoal)
	}
	return nil
}

// checkReturnBySlides knows that slides alternate between the axes, and that the blank must come back along each.
func (b Band) checkReturnBySlides(distance int) error {
	switch at := placeOf(b.Goal); {
	case 0 < distance && distance < 4:
		return phrase.Errorf("the blank needs four slides to go round and return to its goal cell: %s needs a distance of 0, or 4 and up", blankAtGoal)
	case at.short == 2 && distance%4 == 2:
		return phrase.Errorf("%d of %d slides would cross between the two lines, which leaves the blank in the wrong one: %s needs another distance", distance/2, distance, blankAtGoal)
	// Breadth-first search finds these gaps too.
	case at == place{3, 2, 1, 0} && distance == 19, at == place{5, 2, 2, 0} && (distance == 33 || distance == 35):
		return fmt.Errorf("no %v board with the blank in its goal cell is %d slides from this goal", b.Goal.Shape, distance)
	}
	return nil
}

// greatest bounds the distance of any board that the band's other conditions allow.
func (b Band) greatest() (distance int, isExact bool) {
	place := placeOf(b.Goal)
	switch {
	case place.short == 1 && b.BlankAtGoal:
		return 0, true
	case place.short == 1:
		return b.Metric.LeastCost(place.long-1-place.along, place.long), true
	case b.Goal.Cells() <= listableCells:
		anywhere, atHome := place.counted()
		if b.isBySlides() {
			anywhere, atHome = place.countedBySlides()
		}
		if b.BlankAtGoal {
			return atHome, true
		}
		return anywhere, true
	}
	// Walking the goal's blank to a corner changes no distance by more than the walk.
	fromCorner, isExact := place.published()
	if b.isBySlides() {
		fromCorner, isExact = place.publishedBySlides()
	}
	toCorner := b.Metric.LeastCost(place.along, place.long) + b.Metric.LeastCost(place.across, place.short)
	return fromCorner + toCorner, isExact && toCorner == 0 && !b.BlankAtGoal
}

// place is all that distances depend on: the shape, and how far the goal's blank
// is from the nearest corner, along the long side and across it.
type place struct{ long, short, along, across int }

func placeOf(goal sliding.Board) place {
	row, column := goal.BlankCell()/goal.Width, goal.BlankCell()%goal.Width
	row, column = min(row, goal.Height-1-row), min(column, goal.Width-1-column)
	if goal.Width < goal.Height {
		return place{goal.Height, goal.Width, row, column}
	}
	return place{goal.Width, goal.Height, column, row}
}

// counted gives the greatest distances that breadth-first search finds, with the blank
// anywhere and in its goal cell.
func (p place) counted() (anywhere, atHome int) {
	switch p {
	case place{2, 2, 0, 0}:
		return 6, 4
	case place{3, 2, 0, 0}, place{3, 2, 1, 0}:
		return 21, 20
	case place{4, 2, 0, 0}:
		return 36, 34
	case place{4, 2, 1, 0}:
		return 35, 34
	case place{5, 2, 0, 0}, place{5, 2, 1, 0}:
		return 55, 54
	case place{5, 2, 2, 0}:
		return 54, 54
	case place{3, 3, 1, 1}:
		return 30, 30
	default: // 3x3, from a corner or an edge
		return 31, 30
	}
}

// countedBySlides gives the same as counted, under the multi-tile metric.
func (p place) countedBySlides() (anywhere, atHome int) {
	switch p {
	case place{2, 2, 0, 0}:
		return 6, 4
	case place{3, 2, 0, 0}:
		return 20, 19
	case place{3, 2, 1, 0}:
		return 20, 20
	case place{4, 2, 0, 0}:
		return 25, 24
	case place{4, 2, 1, 0}:
		return 26, 25
	case place{5, 2, 0, 0}, place{5, 2, 1, 0}:
		return 36, 35
	case place{5, 2, 2, 0}:
		return 36, 36
	default: // 3x3
		return 24, 23
	}
}

// published gives the greatest distance from a goal with its blank in a corner
// (OEIS A151944), or a bound on it.
func (p place) published() (distance int, isExact bool) {
	const unknown = 1 << 30
	switch [2]int{p.long, p.short} {
	case [2]int{6, 2}, [2]int{4, 4}:
		return 80, true
	case [2]int{7, 2}:
		return 108, true
	case [2]int{8, 2}:
		return 140, true
	case [2]int{4, 3}:
		return 53, true
	case [2]int{5, 3}:
		return 84, true
	case [2]int{5, 5}:
		return 210, false // Karlemo and Östergård, 2000
	default:
		return unknown, false
	}
}

// publishedBySlides gives the same as published, under the multi-tile metric, from lightln2/SlidingTilesSolver.
func (p place) publishedBySlides() (distance int, isExact bool) {
	distance, isExact = map[[2]int]int{{6, 2}: 41, {7, 2}: 52, {8, 2}: 57, {4, 3}: 33, {5, 3}: 44, {4, 4}: 43}[[2]int{p.long, p.short}]
	if !isExact {
		distance, _ = p.published() // a slide is at least one step
	}
	return distance, isExact
}
