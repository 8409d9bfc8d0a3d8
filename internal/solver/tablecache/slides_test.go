package tablecache

import (
	"slices"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
)

// These ledgers allow the least large tables of the multi-tile metric.
func slidesConfig(dir string) Config { return Config{Dir: dir, Ledger: memory.NewLedger(36 << 20)} }

func TestTablesBySlidesAreBuiltAheadAndLoadedWhenFirstWanted(t *testing.T) {
	if testing.Short() {
		t.Skip("builds large tables")
	}
	dir, wanted := t.TempDir(), class(2, 7, 0).Under(sliding.MultiTile)
	builder := open(t, slidesConfig(dir))
	if lease := builder.lease(wanted); lease.Slides == nil || lease.IsLarge() || builder.Holds(class(2, 7, 0)) {
		t.Fatalf("the first lease is %+v", lease)
	}
	if err := builder.Build(t.Context(), sliding.Shape{Width: 7, Height: 2}, sliding.MultiTile, nil); err != nil {
		t.Fatal(err)
	}
	c := open(t, slidesConfig(dir))
	if files, _ := c.Stored(); len(files) != 4 || !c.HasLarge(wanted) || c.HasLarge(class(2, 7, 0)) || c.Holds(wanted) {
		t.Fatalf("the directory holds %v", files)
	}
	if !c.lease(wanted).IsLarge() || slices.Contains(c.events, Built) {
		t.Errorf("the first lease lacks the stored tables, after the events %v", c.events)
	}
}
