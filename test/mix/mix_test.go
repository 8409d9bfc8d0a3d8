package mix

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"slidesolver/internal/wire"
)

// If this fails for a new field, valueFor must learn to guess a value that the field takes.
func TestEveryFieldOfEveryRouteIsDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, r := range routes() {
		// The fields that all puzzles share include some that only a sliding one takes.
		unset := slices.DeleteFunc(slices.Clone(r.fields), func(field wire.Field) bool {
			return strings.HasPrefix(r.path, wire.Sliding.Route+"/") && slices.Contains(wire.SearchFields(), field)
		})
		for try := 0; len(unset) > 0 && try < 2000; try++ {
			d := r.draw(random, time.Second, sizes{[][2]int{{3, 3}}, 10})
			unset = slices.DeleteFunc(unset, func(field wire.Field) bool { return d.values[field.Name] != "" })
		}
		for _, field := range unset {
			t.Errorf("no request to %s sets %s", r.path, field.Name)
		}
	}
}
