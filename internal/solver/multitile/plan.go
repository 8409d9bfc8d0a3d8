// Package multitile proves optimal solutions under the multi-tile metric, in which a
// slide of any number of tiles along one line costs 1, for boards of up to 16 cells.
// Moves are single steps, and all costs, bounds and thresholds count slides.
//
// It is IDA* with pattern databases that are not additive, since one slide moves tiles
// of several groups. graph.go has the graph that is searched, table.go what a table holds,
// heuristic.go the ways it is read, and proof.go and batch.go the search.
package multitile

import (
	"slices"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// These bound all tables of one class together.
const (
	// tinyBytes is for shapes that have no large tables.
	tinyBytes  = 400_000
	smallBytes = 2_000_000
	largeBytes = 300_000_000
)

// Covers reports whether a shape has tables.
func Covers(shape sliding.Shape) bool { return pdb.Covers(shape) && shape.Cells() <= maxCells }

// hasLargeTables is false for a shape whose small tables prove any board quickly.
func hasLargeTables(shape sliding.Shape) bool { return Covers(shape) && shape.Cells() >= 14 }

// Plan says which tables a class of goals is searched with.
type Plan struct {
	class  pdb.Class
	tables []table
}

// Small plans tables that are quick enough to build while a request waits. Covers must hold for the class.
func Small(l *limit.Limiter, class pdb.Class) (*Plan, error) {
	if !hasLargeTables(class.Shape) {
		return planWithin(l, class, tinyBytes)
	}
	return planWithin(l, class, smallBytes)
}

// Large plans the strongest tables of at most so many bytes. It is nil if they would be no great gain on the small ones.
func Large(l *limit.Limiter, class pdb.Class, bytes int64) (*Plan, error) {
	if !hasLargeTables(class.Shape) || bytes < 8*smallBytes {
		return nil, nil
	}
	return planWithin(l, class, min(bytes, largeBytes))
}

// planWithin shares the bytes equally between the tables.
func planWithin(l *limit.Limiter, class pdb.Class, bytes int64) (*Plan, error) {
	targets := []target{targetOf(class, rows)}
	if other := targetOf(class, columns); other != targets[0] {
		targets = append(targets, other)
	}
	p := &Plan{class: class}
	labels := finestLabels(class.Shape, bytes/int64(tablesPerTarget*len(targets)))
	tables := tablesPerTarget
	if groups := int(slices.Max(labels)) + 1; groups == len(labels)-1 {
		tables = 1 // only one pair shares a label, so it is exact
	}
	for _, t := range targets {
		chosen, err := chooseGroupings(l, t, labels)
		if err != nil {
			return nil, err
		}
		for _, grouping := range chosen[:tables] {
			p.tables = append(p.tables, newTable(t, grouping[:len(labels)]))
		}
	}
	return p, nil
}

// Blobs lists the plan's tables.
func (p *Plan) Blobs() (blobs []pdb.Blob) {
	for _, t := range p.tables {
		blobs = append(blobs, pdb.Blob{Name: t.name(), Bytes: t.bytes(), Build: t.build})
	}
	return blobs
}

// HeapBytes bounds what Assemble allocates.
func (p *Plan) HeapBytes() int64 { return int64(len(p.tables)) * heapBytesPerTable }

// heapBytesPerTable covers a table's index and its views.
const heapBytesPerTable = 640 << 10

// target is the row class of a goal. The blank's column makes no difference to it.
type target struct {
	shape   sliding.Shape
	goalRow int
}

// targetOf says which tables bound the solutions whose last slide is along an axis.
func targetOf(class pdb.Class, axis int) target {
	if axis == rows {
		return target{class.Shape, class.Home / class.Width}
	}
	return target{sliding.Shape{Width: class.Height, Height: class.Width}, class.Home % class.Width}
}
