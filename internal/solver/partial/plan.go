// Package partial proves optimal solutions where many boards meet the goal, because of a mask or
// of equal tiles. It serves both metrics, and boards of up to 36 cells. Moves are single
// steps, and all costs, bounds and thresholds are in the problem's metric.
//
// Tiles that the goal cannot tell apart get one label. If few tiles count, that leaves so few
// boards that a table can hold every distance. Otherwise h is the greatest of several tables, each
// for a group of the tiles. They count the blank's moves among the other tiles too, which
// are most of the cost, and so cannot be added up. The search is IDA* with a transposition table.
//
// pattern.go has the relabelling, plan.go the choice of tables, index.go, table.go and
// build.go the tables, and proof.go, batch.go and visited.go the search. beam.go
// finds short solutions by the same means, for a proof that may not end in time. bothends.go
// needs no tables, and is quicker than building them where a goal has very few tiles.
package partial

import (
	"cmp"
	"math"
	"slices"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/pdb"
)

const (
	// largeBytes bounds all tables of one plan together.
	largeBytes = 300_000_000
	// A plan takes at least so many times as long to build as the one before.
	leastGrowth = 2
	// A request waits this long for any tables at all, as they are so much better than none.
	longestWait = 30 * time.Millisecond
	// It waits this long for stronger ones than the first. Weak tables are enough for a few cells.
	waitForStronger, waitForFewCells = 15 * time.Millisecond, 2500 * time.Microsecond
	fewCells                         = 12
)

// Plan says which tables a class is searched with.
type Plan struct {
	class        pattern
	tables       []pattern
	abstractions []abstraction
	// isSmall says that a request may wait for the build.
	isSmall bool
}

// abstraction maps a class to one of a plan's tables.
type abstraction struct {
	mapping
	table int
}

// Tableless has only the bound that needs no table. It is enough for a board near its goal.
func Tableless(c Class) *Heuristic { return (&Plan{class: c.pattern}).Assemble(nil) }

// EasyNodes is how many nodes of a tableless proof are worth trying before the small tables are built. They take a small part of that time.
func (c Class) EasyNodes() int64 { return c.pattern.smallBuildTime().Microseconds() }

// Small plans tables that are quick enough to build while a request waits. It may have none.
func Small(c Class) *Plan {
	small := &Plan{class: c.pattern}
	for p := range c.pattern.plans {
		if !p.isSmall {
			break
		}
		small = p
	}
	return small
}

// Large plans ever stronger tables than the small ones, each of at most so many bytes in all. Fewer bytes only cut the list short.
func Large(c Class, bytes int64) (large []*Plan) {
	for p := range c.pattern.plans {
		if p.bytes() > float64(bytes) {
			break
		}
		if !p.isSmall {
			large = append(large, p)
		}
	}
	return large
}

// smallBuildTime is about what it takes to prove a shuffled board with the weakest tables. That grows as the root of the number of boards.
func (p *pattern) smallBuildTime() time.Duration {
	const perBoard, least = 1200 * time.Nanosecond, time.Millisecond
	most := waitForStronger
	if p.shape.Cells() <= fewCells {
		most = waitForFewCells
	}
	return max(least, time.Duration(min(math.Sqrt(p.size().boards())*float64(perBoard), float64(most))))
}

// plans yields plans whose tables tell more and more tiles from the background, up to the class's own exact table.
func (p *pattern) plans(yield func(*Plan) bool) {
	planner, all := newPlanner(p), p.size().tiles
	var last time.Duration
	wait := longestWait
	// A table of one tile is little better than the Manhattan distance.
	for tiles := min(2, all); tiles <= min(all, maxTiles); tiles++ {
		plan := planner.plan(tiles)
		took := plan.buildTime()
		switch {
		case tiles < all && (took <= leastGrowth*last || took >= p.buildTime()):
		case plan.bytes() > largeBytes:
			return
		default:
			if plan.isSmall, wait, last = took <= wait, p.smallBuildTime(), took; !yield(plan) {
				return
			}
		}
	}
}

// planner chooses groups of labels. Each makes an abstraction, in which all other tiles are background.
// Several small tables prune more than a large one that takes as long to build, so it chooses as many as a search can read.
type planner struct {
	class *pattern
	// symmetries has what each symmetry of the goal does to its labels.
	symmetries []relabelling
	// wanted lists the labels of the tiles that count.
	wanted []label
}

func newPlanner(class *pattern) *planner {
	p := &planner{class: class}
	for turn := range sliding.SymmetriesOf(class.shape) {
		if image, m := class.turned(turn); image == *class {
			p.symmetries = append(p.symmetries, m.labels)
		}
	}
	for l := background; l < class.labelCount(); l++ {
		if slices.Contains(class.wanted[:], l) {
			p.wanted = append(p.wanted, l)
		}
	}
	return p
}

// labelSet has a bit for each label.
type labelSet uint32

func (s labelSet) has(l label) bool { return s>>l&1 != 0 }

// plan takes groups of up to so many tiles. With each come its images under the goal's symmetries, which read the same table.
func (p *planner) plan(tiles int) *Plan {
	plan := &Plan{class: *p.class}
	if tiles == p.class.size().tiles {
		plan.add(1<<p.class.labelCount() - 1<<firstLabel)
		return plan
	}
	var groups []labelSet
	for len(groups) < maxViews {
		group := p.nextGroup(groups, tiles)
		if group == 0 {
			break
		}
		for _, symmetry := range p.symmetries {
			var image labelSet
			for _, l := range p.wanted {
				image |= group >> l & 1 << symmetry[l]
			}
			if len(groups) < maxViews && !slices.Contains(groups, image) {
				groups = append(groups, image)
				plan.add(image)
			}
		}
	}
	return plan
}

// nextGroup grows a group from each label in turn, and returns the cheapest that is new, or else 0.
func (p *planner) nextGroup(chosen []labelSet, tiles int) (best labelSet) {
	var together [maxLabels][maxLabels]int
	for _, group := range chosen {
		for _, a := range p.wanted {
			for _, b := range p.wanted {
				together[a][b] += int(group >> a & (group >> b) & 1)
			}
		}
	}
	least := math.Inf(1)
	for _, first := range p.wanted {
		if group, cost := p.grow(first, tiles, &together); group != 0 && cost < least && !slices.Contains(chosen, group) {
			best, least = group, cost
		}
	}
	return best
}

// grow adds the cheapest label that fits until none does, and gives their mean cost. A label is dear if other
// groups have it already, and more so if they have it together with this group's labels.
func (p *planner) grow(next label, room int, together *[maxLabels][maxLabels]int) (group labelSet, meanCost float64) {
	var costs [maxLabels]int
	for _, l := range p.wanted {
		costs[l] = 2 * together[l][l]
	}
	sum, count := 0, 0
	for next != blankLabel && int(p.class.supply[next]) <= room {
		added := next
		group, room, sum, count, next = group|1<<added, room-int(p.class.supply[added]), sum+costs[added], count+1, blankLabel
		for _, l := range p.wanted {
			costs[l] += together[l][added]
			if !group.has(l) && int(p.class.supply[l]) <= room && (next == blankLabel || costs[l] < costs[next]) {
				next = l
			}
		}
	}
	return group, float64(sum) / float64(count)
}

// add takes in the abstraction that merges all labels outside a group.
func (p *Plan) add(group labelSet) {
	var merged relabelling
	var rest label
	for l := background; l < p.class.labelCount(); l++ {
		if merged[l] = l; !group.has(l) {
			rest = cmp.Or(rest, l)
			merged[l] = rest
		}
	}
	coarse := p.class.relabelled(&merged)
	table, m := coarse.standard()
	if !slices.Contains(p.tables, table) {
		p.tables = append(p.tables, table)
	}
	p.abstractions = append(p.abstractions, abstraction{mapping{m.turn, merged.then(&m.labels)}, slices.Index(p.tables, table)})
}

func (p *Plan) bytes() (bytes float64) {
	for _, t := range p.tables {
		if t.size().orders > maxOrders {
			return math.Inf(1)
		}
		bytes += t.size().tableBytes()
	}
	return bytes
}

// BuildTimePerMegabyte is about what one worker takes.
func (p *Plan) BuildTimePerMegabyte() time.Duration {
	return time.Duration(float64(p.buildTime()) * 1e6 / max(p.bytes(), 1))
}

func (p *Plan) buildTime() (sum time.Duration) {
	for _, t := range p.tables {
		sum += t.buildTime()
	}
	return sum
}

// Blobs lists the plan's tables.
func (p *Plan) Blobs() (blobs []pdb.Blob) {
	for _, t := range p.tables {
		blobs = append(blobs, pdb.Blob{Name: t.String(), Bytes: int64(t.size().tableBytes()), Build: t.build})
	}
	return blobs
}

// HeapBytes bounds what Assemble allocates.
func (p *Plan) HeapBytes() int64 {
	const heuristicBytes = 160 << 10
	bytes := int64(heuristicBytes)
	for _, t := range p.tables {
		bytes += t.indexBytes()
	}
	return bytes
}
