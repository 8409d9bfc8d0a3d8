package idastar

import (
	"errors"
	"testing"

	"slidesolver/internal/solver/limit"
)

func TestADescentKeepsToItsBoundsAndItsNodeLimit(t *testing.T) {
	p := randomPuzzles(3, 3, 1)[0]
	e := withSmallTables(t, p.Goal)
	distance := lengthBy(t, e.prove, p)
	for _, c := range []struct {
		nodes, upper, wantedNodes int
		isFound                   bool
		stop                      error
	}{
		{distance, distance + 2, distance, true, nil},
		{distance - 1, 0, distance - 1, false, limit.MaxNodes},
		{distance, distance, 0, false, nil},
	} {
		l := limit.Standalone(limit.Limits{MaxNodes: int64(c.nodes)})
		got, err := Descend(l, p, e.set, Bounds{Upper: c.upper})
		if !e.set.IsExact() || got.Found != c.isFound || got.LowerBound != distance || !errors.Is(err, c.stop) || l.Expanded() != int64(c.wantedNodes) {
			t.Errorf("%+v gave %+v and %v after %d nodes", c, got, err, l.Expanded())
		}
	}
}
