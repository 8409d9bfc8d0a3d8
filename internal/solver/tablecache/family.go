package tablecache

import (
	"fmt"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/multitile"
	"slidesolver/internal/solver/partial"
	"slidesolver/internal/solver/pdb"
)

// Class is the goals that read the same tables: a pdb.Class or a partial.Class. Its name starts with its shape.
type Class fmt.Stringer

// family is a kind of table. To add one, give it a type like additiveFamily, a field
// in Tables, a case in keyOf, and, if it has files, the word that their names have in blobName.
type family interface {
	small(l *limit.Limiter, class Class) (*plan, error)
	// large plans the sets of at most so many bytes that would beat the small one, the weakest first.
	large(l *limit.Limiter, class Class, bytes int64) ([]*plan, error)
}

// plan says what a set is made of.
type plan struct {
	blobs []pdb.Blob
	// buildTimePerMegabyte is about what one worker takes.
	buildTimePerMegabyte time.Duration
	// heapBytes bounds what the set holds beside its blobs.
	heapBytes int64
	// assemble is given the bytes of each blob.
	assemble func(contents [][]byte) Tables
	// narrow, if set, plans a weaker set from some of the blobs, such that accepts takes them. That may be nil.
	narrow func(accepts func([]pdb.Blob) bool) *plan
}

// Tables has a field for each family, and that of the lease's family is set.
type Tables struct {
	Set     *pdb.Set
	Slides  *multitile.Heuristic
	Partial *partial.Heuristic
}

// blobName is a regular expression for the names of every family's blobs.
const blobName = `[1-9][0-9]?x[1-9][0-9]?-(tiles|routes|slides)-[-0-9a-z]+`

// additiveFamily is the additive pattern databases of package pdb.
type additiveFamily struct{ planner pdb.Planner }

func (f *additiveFamily) small(l *limit.Limiter, class Class) (*plan, error) {
	p, err := f.planner.Small(l, class.(pdb.Class))
	return additivePlan(p), err
}

func (f *additiveFamily) large(l *limit.Limiter, class Class, bytes int64) ([]*plan, error) {
	p, err := f.planner.Large(l, class.(pdb.Class), bytes)
	return listOf(additivePlan(p), err)
}

func additivePlan(p *pdb.Plan) *plan {
	if p == nil {
		return nil
	}
	return &plan{
		blobs:                p.Blobs(),
		buildTimePerMegabyte: pdb.BuildTime(1e6),
		heapBytes:            p.HeapBytes(),
		assemble:             func(contents [][]byte) Tables { return Tables{Set: p.Assemble(contents)} },
		narrow:               func(accepts func([]pdb.Blob) bool) *plan { return additivePlan(p.Narrow(accepts)) },
	}
}

func listOf(p *plan, err error) ([]*plan, error) {
	if p == nil {
		return nil, err
	}
	return []*plan{p}, nil
}

// slidesFamily is the tables of package multitile.
type slidesFamily struct{}

func (slidesFamily) small(l *limit.Limiter, class Class) (*plan, error) {
	return slidesPlan(multitile.Small(l, class.(pdb.Class)))
}

func (slidesFamily) large(l *limit.Limiter, class Class, bytes int64) ([]*plan, error) {
	return listOf(slidesPlan(multitile.Large(l, class.(pdb.Class), bytes)))
}

func slidesPlan(p *multitile.Plan, err error) (*plan, error) {
	if p == nil {
		return nil, err
	}
	assemble := func(contents [][]byte) Tables { return Tables{Slides: p.Assemble(contents)} }
	return &plan{blobs: p.Blobs(), buildTimePerMegabyte: 250 * time.Millisecond, heapBytes: p.HeapBytes(), assemble: assemble}, nil
}

// partialFamily is the tables of package partial. Callers can name any number of its classes,
// and each is built in seconds at most. So its sets are transient: see trimTransient.
type partialFamily struct{}

func (partialFamily) small(_ *limit.Limiter, class Class) (*plan, error) {
	return partialPlan(partial.Small(class.(partial.Class))), nil
}

func (partialFamily) large(_ *limit.Limiter, class Class, bytes int64) (plans []*plan, err error) {
	for _, p := range partial.Large(class.(partial.Class), bytes/transientParts) {
		plans = append(plans, partialPlan(p))
	}
	return plans, nil
}

func partialPlan(p *partial.Plan) *plan {
	assemble := func(contents [][]byte) Tables { return Tables{Partial: p.Assemble(contents)} }
	return &plan{blobs: p.Blobs(), buildTimePerMegabyte: p.BuildTimePerMegabyte(), heapBytes: p.HeapBytes(), assemble: assemble}
}

func (c *Cache) keyOf(class Class) key {
	switch whole, isWhole := class.(pdb.Class); {
	case !isWhole:
		return key{partialFamily{}, class}
	case whole.BySlides:
		return key{slidesFamily{}, class}
	default:
		return key{c.additive, class}
	}
}

// isTransient reports that a key's sets have no files, and give way to all others.
func (k key) isTransient() bool { return k.family == partialFamily{} }

// Covers reports whether a shape has tables for one goal board under a metric.
func Covers(shape sliding.Shape, metric sliding.Metric) bool {
	return pdb.Covers(shape) && (metric != sliding.MultiTile || multitile.Covers(shape))
}

func eightPuzzle() sliding.Shape   { return sliding.Shape{Width: 3, Height: 3} }
func fifteenPuzzle() sliding.Shape { return sliding.Shape{Width: 4, Height: 4} }

// keysOf names a shape's pattern databases for each class of goal, the corner first.
func (c *Cache) keysOf(shape sliding.Shape) (keys []key) {
	if !pdb.Covers(shape) {
		return nil
	}
	for _, class := range pdb.ClassesOf(shape) {
		keys = append(keys, key{c.additive, class})
	}
	return keys
}

// usualKeysOf names the sets worth building ahead of time: all of a 4x4's and a 5x5's, and any other shape's corner.
func (c *Cache) usualKeysOf(shape sliding.Shape) []key {
	keys := c.keysOf(shape)
	if shape == fifteenPuzzle() || shape == (sliding.Shape{Width: 5, Height: 5}) {
		return keys
	}
	return keys[:min(1, len(keys))]
}

// keysToBuild names the sets that Build makes. Under the multi-tile metric, classes share
// little, so it takes the corner alone.
func (c *Cache) keysToBuild(shape sliding.Shape, bySlides bool) []key {
	keys := c.usualKeysOf(shape)
	if bySlides && len(keys) > 0 {
		return []key{c.keyOf(keys[0].class.(pdb.Class).Under(sliding.MultiTile))}
	}
	return keys
}
