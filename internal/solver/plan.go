package solver

import (
	"time"

	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
	"slidesolver/internal/solver/tablecache"
)

// This file alone decides what a request runs. It runs nothing, and testdata/plans.txt shows
// its decisions as a table. The default is auto with the strongest heuristic, which is pattern_db
// where there are tables: whole ones up to 25 cells (pdb.Covers), and partial ones up to 36.
//
// One proof raises the lower bound, and quicker searches lower the upper one, until
// the two meet. The proof is never begun again: it pauses between its turns. Where it
// can succeed it gets at least two thirds of the nodes, and the same ones whatever the
// limit, so a proof of N nodes succeeds under a limit of about 1.5 N.

// plan is what a request runs, in order, until it is settled.
type plan struct {
	steps []step
	// provers run in the proof's turns. Each takes over when the last has spent its limits or its memory.
	provers []step
	// alwaysHasMoves says that the answer has a solution however soon it is stopped.
	alwaysHasMoves bool
}

// step is one run of an engine, or one turn of the proof.
type step struct {
	engine engine
	method method
	// until is the time and the nodes, counted from the plan's start, at which it ends. It is left
	// out if they have passed. most bounds the step itself. A zero field sets no bound.
	until, most limit.Limits
	when        condition
	// isOvertime lets it run past the request's deadline.
	isOvertime bool
}

// engine names the code that a step runs.
type engine string

const (
	proofTurn engine = "proof"

	textbook       engine = "textbook"        // package search
	plainIDAStar   engine = "plain"           // package idastar, with no tables
	tunedIDAStar   engine = "tuned"           // package idastar or multitile
	tunedAStar     engine = "tuned A*"        // package astar
	partialIDAStar engine = "partial"         // package partial
	bothEnds       engine = "both ends"       // package partial, breadth first
	eachAssignment engine = "assignments"     // tunedIDAStar, for each way to give the tiles a cell
	alongLine      engine = "walk"            // on one line, the blank can only walk
	constructing   engine = "construct"       // package construct
	beamSearch     engine = "beam"            // package beam, after constructing if there is no solution yet
	partialBeam    engine = "partial beam"    // package partial, ever wider
	narrowSearches engine = "narrow searches" // A* with a growing cap on the states for each h
)

// condition is what only the run can tell.
type condition uint8

const (
	always condition = iota
	// ifNear and ifFairlyNear hold if the gap between the bounds is small.
	ifNear
	ifFairlyNear
	// ifShort holds for a solution that a proof by slides could match.
	ifShort
	// ifIdle holds if the last step has run out of things to try, and not into a limit.
	ifIdle
)

// holds takes the cost that would settle the task by being proven.
func (c condition) holds(lowerBound, toProve int, lastStop error) bool {
	const nearGap, fairGap, shortCost = 8, 12, 30
	return [...]bool{
		always:       true,
		ifNear:       toProve-lowerBound <= nearGap,
		ifFairlyNear: toProve-lowerBound <= fairGap,
		ifShort:      toProve-lowerBound <= nearGap || toProve <= shortCost,
		ifIdle:       lastStop == nil,
	}[c]
}

// budget is what a plan may spend.
type budget struct {
	time  time.Duration
	nodes int64
	// hasTables says that the problem's tables are in memory, if it has any, or are worth building at once.
	hasTables bool
}

// part is so many hundredths of the time and of the nodes.
func (b budget) part(ofTime, ofNodes int64) limit.Limits {
	return limit.Limits{Timeout: max(b.time/100*time.Duration(ofTime), 1), MaxNodes: max(int64(float64(b.nodes)/100*float64(ofNodes)), 1)}
}

// Up to this size, auto aims for a proof and has 10 s by default. Above it, it has 1 s. No node limit is the default.
const smallCells = 16

// planFor gives the plan for a request, or an *OptionError.
func planFor(p *traits, o Options, b budget) (plan, error) {
	if err := p.check(o); err != nil {
		return plan{}, err
	}
	switch m := p.method(o); {
	case m.algorithm == Construct:
		return plan{steps: []step{{engine: constructing, method: m}}}, nil
	case m.algorithm == Beam:
		return plan{steps: append(p.firstPass(nil, b), shorten(limit.Limits{}, limit.Limits{})), alwaysHasMoves: true}, nil
	case m.algorithm != Auto:
		return plan{steps: []step{{engine: proofTurn}}, provers: []step{p.named(m, o)}}, nil
	case !p.isSliding:
		return p.textbookPortfolio(m.heuristic, b), nil
	case o.wantsOnlyProof || p.needsOnlyProof(b):
		return plan{[]step{{engine: proofTurn}}, p.provers(m.heuristic, b), !o.wantsOnlyProof}, nil
	default:
		return plan{p.portfolio(m.weight, b), p.provers(m.heuristic, b), true}, nil
	}
}

// needsOnlyProof reports that the proof is sure to end within the budget, and sooner than any other search.
func (p *traits) needsOnlyProof(b budget) bool {
	const mostCells, ampleTime, ampleNodes = 9, 100 * time.Millisecond, 1_000_000
	return p.shape.IsLine() || p.shape.Cells() <= mostCells && p.hasWholeTables() && b.time >= ampleTime && b.nodes >= ampleNodes
}

// named is a textbook search, on a tuned engine if one does the same.
func (p *traits) named(m method, o Options) step {
	s, readsTables := step{engine: textbook, method: m}, m.heuristic == PatternDB
	isPacked := p.isClassic() && pdb.Covers(p.shape) && (m.heuristic == Manhattan || m.heuristic == LinearConflict || readsTables)
	switch {
	// With tables, the tuned engines turn the board and expand nodes in batches, which shows no order.
	case readsTables && (o.Trace > 0 || o.hasMoveOrder()):
	// IDA* with a weight must remember states, which only the textbook one does.
	case m.algorithm == IDAStar && m.weight > 1:
	case m.algorithm == IDAStar && readsTables:
		s.engine = p.proofWithTables()
	case m.algorithm == IDAStar && isPacked:
		s.engine = plainIDAStar
	case m.algorithm == AStar && isPacked:
		s.engine = tunedAStar
	}
	return s
}

// proofWithTables is the quickest IDA* for a problem that has tables.
func (p *traits) proofWithTables() engine {
	const (
		// Up to this size, even weak tables prove any board quickly.
		shallowCells = 12
		// Where nearly all tiles count and differ, the whole tables are far stronger than those for a few
		// tiles. No quick bound on slides is good enough to rule an assignment out, so each takes a proof.
		mostAssignments, mostAssignmentsBySlides = 20_000, 200
	)
	switch {
	case p.hasWholeTables():
		return tunedIDAStar
	case p.shape.Cells() > shallowCells && tablecache.Covers(p.shape, p.metric()) &&
		(p.assignments <= mostAssignmentsBySlides || !p.isBySlides && p.assignments <= mostAssignments):
		return eachAssignment
	default:
		return partialIDAStar
	}
}

// provers is how auto raises a sliding problem's lower bound.
func (p *traits) provers(named Heuristic, b budget) (provers []step) {
	add := func(algorithm Algorithm, h Heuristic, mostNodes int64) {
		s := p.named(method{algorithm, h, 1}, Options{})
		s.most.MaxNodes = mostNodes
		provers = append(provers, s)
	}
	// A weaker heuristic that the caller names solves what is easy for it, which is any 8-puzzle.
	const wholeSpaceFits, trialNodes, easyNodes, allNodes = 9, 20_000, 5000, 0
	if named != p.strongest() && p.shape.Cells() <= wholeSpaceFits {
		add(AStar, named, allNodes)
	} else if named != p.strongest() {
		add(IDAStar, named, trialNodes)
	}

	switch {
	case p.shape.IsLine():
		provers = append(provers, step{engine: alongLine, method: method{Construct, None, 1}})
	case !p.hasTables() && p.isClassic():
		add(IDAStar, LinearConflict, allNodes)
	case !p.hasTables():
		add(AStar, Manhattan, allNodes)
	case b.hasTables || p.proofWithTables() == eachAssignment:
	// The tables have still to be built, and an easy board need not wait for that.
	case p.suitsBothEnds():
		provers = append(provers, step{engine: bothEnds, method: method{BFS, None, 1}})
	case p.partial != nil:
		provers = append(provers, step{engine: partialIDAStar, method: method{IDAStar, Manhattan, 1}, most: limit.Limits{MaxNodes: p.partial.EasyNodes()}})
	case p.isClassic():
		add(IDAStar, LinearConflict, easyNodes)
	default:
		add(AStar, Manhattan, easyNodes)
	}
	if p.hasTables() {
		add(IDAStar, PatternDB, allNodes)
	}
	return provers
}

func prove(until, most limit.Limits) step { return step{engine: proofTurn, until: until, most: most} }

func shorten(until, most limit.Limits) step {
	return step{engine: beamSearch, method: method{Beam, Learned, 1}, until: until, most: most}
}

func onlyIf(when condition, s step) step {
	s.when = when
	return s
}

// portfolio is how auto shares a sliding problem's budget between the proof and the quicker searches.
func (p *traits) portfolio(weight float64, b budget) (steps []step) {
	var unbounded limit.Limits
	const usualSteps = 17 // a 4x4's whole proof is so quick that growing the list would show
	steps = p.firstPass(make([]step, 0, usualSteps), b)
	if weight > 1 {
		// A glance from each side is often good enough.
		glance := limit.Limits{MaxNodes: 20_000}
		steps = append(steps, prove(b.part(2, 2), glance), shorten(b.part(7, 7), glance))
	}
	const longTime, manyNodes = 3 * time.Second, 50_000_000
	switch {
	case p.isUsuallyProvable():
		return append(p.proofFirst(steps, b, 100*time.Millisecond), shorten(b.part(98, 95), unbounded), prove(unbounded, unbounded))
	case p.hasWholeTables() && b.time > longTime && b.nodes > manyNodes:
		return append(p.proofFirst(steps, b, longTime/2), shorten(unbounded, unbounded), onlyIf(ifIdle, prove(unbounded, unbounded)))
	}

	// Most larger boards are out of a proof's reach, so it goes on only if quick searches show otherwise.
	const quickProof, quickBeam, provableBound = 20 * time.Millisecond, 100 * time.Millisecond, 160
	steps = append(steps, prove(b.part(2, 2), limit.Limits{Timeout: quickProof}))
	if p.lowerBound <= provableBound || pdb.Covers(p.shape) {
		steps = append(steps, shorten(b.part(7, 7), limit.Limits{Timeout: quickBeam}))
	}
	rest := prove(b.part(54, 78), unbounded)
	if p.gainsFromNarrowSearches() {
		steps, rest = append(steps, p.narrow(b.part(38, 17))), prove(b.part(69, 88), unbounded)
	}
	return append(steps, onlyIf(p.proofMayEnd(b), rest), shorten(unbounded, unbounded), onlyIf(ifIdle, prove(unbounded, unbounded)))
}

// proofMayEnd is when the proof of a larger board is worth most of the budget.
func (p *traits) proofMayEnd(b budget) condition {
	// A proof's nodes cost so much less than a beam's that it is tried more readily where nodes are the limit.
	const timePerNode = 100 * time.Nanosecond
	switch isShortOfNodes := b.nodes < int64(b.time/timePerNode); {
	case isShortOfNodes && p.isShallow():
		return always
	case pdb.Covers(p.shape) && !p.isExact: // its estimates are too weak for the gap to say much
		return always
	case pdb.Covers(p.shape) && p.isBySlides:
		return ifShort
	case isShortOfNodes:
		return ifFairlyNear
	default:
		return ifNear
	}
}

// firstPass gives a small board one narrow beam however little time there is. That takes
// about a millisecond, and a solution that had to be constructed would be three times as long.
func (p *traits) firstPass(steps []step, b budget) []step {
	const littleTime, mostTime, mostCells, nodesPerCell = 5 * time.Millisecond, 20 * time.Millisecond, 49, 60
	cells := p.shape.Cells()
	if b.time > littleTime || cells <= smallCells || cells > mostCells || p.isShallow() {
		return steps
	}
	s := shorten(limit.Limits{}, limit.Limits{Timeout: mostTime, MaxNodes: int64(nodesPerCell * cells)})
	s.isOvertime = true
	return append(steps, s)
}

// isUsuallyProvable reports that most boards of this size and goal are proven in a second or so.
// A goal has few tiles if about 10 at most count, as in the fringe of a 5x5.
func (p *traits) isUsuallyProvable() bool {
	const mostCells = 20
	cells := p.shape.Cells()
	return cells <= smallCells || p.hasWholeTables() && cells <= mostCells || p.hasFewTiles()
}

// proofFirst gives the proof all but the time that a beam can make good use of, or a tenth if that is more.
// A long proof takes turns with short beams: a solution as short as its threshold saves the last and longest iteration.
func (p *traits) proofFirst(steps []step, b budget, forBeam time.Duration) []step {
	until := b.part(90, 75)
	until.Timeout = max(min(until.Timeout, b.time-forBeam), b.time/2, 1)
	// The first turn is some 30 ms of the tuned IDA*, and a beam's nodes take ten times as long.
	// The beam after the last turn finds the optimum of nearly every 5x5, so wider ones would cost more than they save.
	const trivialCells, firstTurn, lastTurn, proofPerBeam = 12, 1 << 20, 1 << 28, 128
	for nodes := int64(firstTurn); p.shape.Cells() > trivialCells && nodes <= min(until.MaxNodes, lastTurn); nodes *= 4 {
		quick := shorten(until, limit.Limits{MaxNodes: nodes / proofPerBeam})
		if p.hasFewTiles() { // its nodes cost what the proof's do
			quick = p.narrow(until)
			quick.most.MaxNodes = 8 * nodes / proofPerBeam
		}
		steps = append(steps, prove(until, limit.Limits{MaxNodes: nodes}), quick)
	}
	steps = append(steps, prove(until, limit.Limits{}))
	if p.gainsFromNarrowSearches() {
		steps = append(steps, p.narrow(limit.Limits{Timeout: until.Timeout + (b.time-until.Timeout)/2, MaxNodes: b.part(0, 85).MaxNodes}))
	}
	return steps
}

// isShallow reports that the board is far nearer to its goal than a shuffled one, so that a proof may be short.
func (p *traits) isShallow() bool {
	const mostSteps, mostByWeakEstimates = 250, 80
	switch {
	case p.isBySlides:
		return p.lowerBound <= min(p.shape.Cells()/2, mostByWeakEstimates/2)
	case !p.isExact:
		return p.lowerBound <= mostByWeakEstimates
	}
	return p.lowerBound <= min(2*p.shape.Cells(), mostSteps)
}

// gainsFromNarrowSearches reports that the goal leaves much free, on a board so small that they may beat the beam.
func (p *traits) gainsFromNarrowSearches() bool {
	const mostCells, mostMasked = 36, 100
	cells := p.shape.Cells()
	return !p.isExact && (cells <= mostCells || p.isMasked && cells <= mostMasked || p.hasFewTiles())
}

func (p *traits) narrow(until limit.Limits) step {
	switch {
	case !p.isSliding:
		return step{engine: narrowSearches, method: method{NarrowAStar, p.strongest(), 1}, until: until}
	case p.hasFewTiles():
		return step{engine: partialBeam, method: method{Beam, PatternDB, 1}, until: until}
	default: // tables for a few of many tiles add little to their sum
		return step{engine: narrowSearches, method: method{NarrowAStar, Manhattan, 1}, until: until}
	}
}

// textbookPortfolio is auto for a puzzle that has only the textbook searches. Most are small enough to prove at once.
func (p *traits) textbookPortfolio(h Heuristic, b budget) plan {
	const quickNodes = 5000
	greedy, quick := step{engine: textbook, method: method{BestFirst, p.strongest(), 1}}, prove(b.part(50, 50), limit.Limits{MaxNodes: quickNodes})
	steps := []step{greedy, quick, p.narrow(b.part(50, 75)), {engine: proofTurn}}
	if h != p.strongest() { // or the greedy search might settle the puzzle before the caller's heuristic has been used
		steps[0], steps[1] = quick, greedy
	}
	return plan{steps: steps, provers: []step{{engine: textbook, method: method{AStar, h, 1}}}}
}
