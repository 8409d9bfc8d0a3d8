package main

import (
	"cmp"
	"errors"
	"sync"
	"time"

	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/tablecache"
	"slidesolver/internal/wire"
)

// tableBuilder builds large tables beside a batch, once they would save more time than they take.
type tableBuilder struct {
	tables *tablecache.Cache
	status *statusLine
	// spent is the time that each class's lines have taken, until it is settled.
	spent   map[pdb.Class]time.Duration
	settled map[pdb.Class]bool
	builds  sync.WaitGroup
	// building is held during a build, so that two never need their memory at once.
	building sync.Mutex
}

// newTableBuilder returns one that lacks only its cache.
func newTableBuilder(status *statusLine) *tableBuilder {
	return &tableBuilder{status: status, spent: map[pdb.Class]time.Duration{}, settled: map[pdb.Class]bool{}}
}

// loadStored waits for the stored large tables of a line. The lines of a long file are usually
// alike, and those solved while the tables load would only take the cores from that.
func (b *tableBuilder) loadStored(line wire.Line, caps wire.Caps) {
	request, err := line.Read(caps)
	if err != nil {
		return // the batch reports it
	}
	if class, readsThem := largeTablesFor(request); readsThem {
		_ = b.tables.Load(class) // the lines can do without them
	}
}

// observe takes each answer, with the numbers of lines that are done and that are known to be left.
func (b *tableBuilder) observe(answer *wire.Answer, done, left int64) {
	// A build takes about this long on one core for each cell past a dozen: the 4x4 and the 5x5 are in docs/performance.md.
	const costPerCell, freeCells = 5 * time.Second, 12
	const timesBySlides = 3
	// In less time, one slow line or the small tables' own build would decide.
	const leastEvidence = time.Second
	class, readsThem := largeTablesFor(answer.Request)
	// A search for a short solution uses all of its time, whatever the tables.
	isAnytime := !answer.Optimal() && answer.Request.Puzzle.IsAnytime(answer.Request.Options) &&
		answer.Request.Options.Limits.Timeout < wire.DefaultTimeout
	if !readsThem || isAnytime || b.settled[class] {
		return
	}
	b.spent[class] += answer.Elapsed
	spent, cost := b.spent[class], costPerCell*time.Duration(class.Cells()-freeCells)
	if class.BySlides {
		cost *= timesBySlides
	}
	// With no telling how much is left, to build once as much has been spent at most doubles the time.
	pays := spent >= cost || spent >= leastEvidence && spent.Seconds()/float64(done)*float64(left) >= cost.Seconds()
	if pays && left > 0 {
		b.settled[class] = true
		b.builds.Go(func() { b.prepare(class) })
	}
}

func (b *tableBuilder) prepare(class pdb.Class) {
	b.building.Lock()
	defer b.building.Unlock()
	started, isMissing := time.Now(), !b.tables.HasLarge(class)
	if isMissing {
		b.status.printf("Building the large %v tables meanwhile, which will save time.", class.Shape)
	}
	switch err := b.tables.Prepare(class); {
	case errors.Is(err, limit.Shutdown) || !isMissing:
	case err != nil || !b.tables.HasLarge(class):
		b.status.printf("Going on without the large %v tables: %v.", class.Shape, cmp.Or(err, errors.New("they need more --memory")))
	default:
		b.status.printf("The %v tables are ready, after %.1f s.", class.Shape, time.Since(started).Seconds())
	}
}
