package beam

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/beam/learned"
	"slidesolver/internal/solver/construct"
	"slidesolver/internal/solver/limit"
)

func shuffledBoard(seed uint64, width, height int) (sliding.Puzzle, *board) {
	shuffler := sliding.NewShuffler(seed)
	goal := shuffler.Solvable(sliding.BlankLast.Board(sliding.Shape{Width: width, Height: height}))
	p := sliding.Puzzle{Start: shuffler.Solvable(goal), Goal: goal}
	return p, newBoard(p, nil)
}

func TestHistogramAdmitsTheBestScores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, width := range []int{1, 10, 300, 5000} {
		const lowest, highest = -70_000, 90_000
		var h histogram
		h.reset(lowest, highest, width)
		scores := make([]int32, 1000)
		for i := range scores {
			scores[i] = lowest + random.Int32N(highest-lowest)
			h.add(scores[i])
		}
		c := h.cut(width)
		admitted := slices.DeleteFunc(slices.Clone(scores), func(score int32) bool { return score >= c.limit || !c.admits(score) })
		slices.Sort(scores)
		if want := min(width, len(scores)); len(admitted) != want || slices.Max(admitted) >= scores[want-1]+1<<h.shift {
			t.Errorf("width %d: admitted %d, up to %d where the last is %d", width, len(admitted), slices.Max(admitted), scores[want-1])
		}
	}
}

func TestPathNodesSeeTheBoardThatTheirMovesMake(t *testing.T) {
	p, b := shuffledBoard(2, 14, 11)
	w := newPathBeam(newConvexDistance(b), 16)
	for range 200 {
		w.step(16)
		for _, n := range w.current.nodes {
			own := newBoard(b.rest(p.Goal), nil)
			for age := min(w.layer, horizon) - 1; age >= 0; age-- {
				own.play(sliding.Move(n.path >> (2 * age) & 3))
			}
			for turn, tile := range n.tiles {
				if next := own.blank + own.steps[n.move(turn)]; w.cost.cells[next].potential != wallPotential && tile != own.homes[next] {
					t.Fatalf("layer %d: a pathNode sees tile %d where %d is", w.layer, tile, own.homes[next])
				}
			}
		}
	}
}

func TestPotentialSolvesPoissonsEquation(t *testing.T) {
	for _, shape := range []sliding.Shape{{Width: 20, Height: 20}, {Width: 300, Height: 3}} {
		_, b := shuffledBoard(3, shape.Width, shape.Height)
		f := newConvexDistance(b).potential
		f.settle()
		var left, all float64
		for place := range boxOf(shape).places {
			i := f.index(place)
			around := f.values[i-1] + f.values[i+1] + f.values[i-f.stride] + f.values[i+f.stride]
			left += math.Abs(float64(around + f.sources[i] - f.sink() - f.values[i]/f.shares[i]))
			all += math.Abs(float64(f.sources[i]))
		}
		if left > all/50 {
			t.Errorf("%v: %.0f of the sources' %.0f is left", shape, left, all)
		}
	}
}

func TestConstructionAloneSolvesABand(t *testing.T) {
	for seed := range uint64(20) {
		_, b := shuffledBoard(seed, 2+int(seed), 21-int(seed))
		p := pass{widths: newWidthControl(limit.Standalone(limit.Limits{})), account: memory.Unlimited().Open(), board: b, toBeat: math.MaxInt, area: boxOf(b.Shape)}
		band, _ := nextBand(p.area, b.blankPlace(), b.blankHome())
		target, region := band.stretch(0, band.length), p.regionFor(band, 0, band.length)
		if !p.constructTarget(target, region, region.corner(band.along.Plus(band.inward))) || !b.isSolved(target) {
			t.Errorf("%v: the band is not solved", b.Shape)
		}
	}
}

func TestCirculationCountsTheLoopsOfTheBlank(t *testing.T) {
	goal := sliding.BlankLast.Board(sliding.Shape{Width: 11, Height: 11})
	start := goal.Clone()
	for loops := 1; loops <= 4; loops++ {
		for _, move := range []sliding.Move{sliding.Up, sliding.Left, sliding.Down, sliding.Right} {
			start.Play(slices.Repeat([]sliding.Move{move}, 10))
		}
		// The 100 corners inside the ring count a quarter for one loop, and one for each further loop.
		want := max(25, 100*(loops-1))
		if got := newBoard(sliding.Puzzle{Start: start, Goal: goal}, nil).circulation(); got < want*4/5 || got > want {
			t.Errorf("%d loops: got %d, want nearly %d", loops, got, want)
		}
	}
}

func TestRefinementShortensAnySolution(t *testing.T) {
	for _, metric := range sliding.Metrics() {
		puzzle, _ := shuffledBoard(5, 9, 7)
		l, account, p := limit.Standalone(limit.Limits{MaxNodes: 100_000}), memory.Unlimited().Open(), puzzle.Problem()
		p.Metric = metric
		moves, err := construct.Solve(l, account, puzzle, 1<<20)
		if err != nil {
			t.Fatal(err)
		}
		s := &shortening{
			Settings: Settings{MaxMoves: 1 << 20}, limiter: l, account: account, problem: p, isExact: true,
			distance: puzzle.Manhattan(), widths: newWidthControl(l), best: moves, cost: metric.Cost(moves),
		}
		s.refine(64)
		if !p.SolvedBy(s.best) || s.cost > metric.Cost(moves)*5/6 {
			t.Errorf("%s: a cost of %d became %d, solved: %t", metric, metric.Cost(moves), s.cost, p.SolvedBy(s.best))
		}
		account.Close()
	}
}

func TestGoingRoundThreeLanesExchangesTwoTilesAtEachEnd(t *testing.T) {
	shape, middle := sliding.Shape{Width: 15, Height: 15}, offset{Rows: 7, Columns: 7}
	goal := boardWithBlankAt(boxOf(shape), middle)
	for end := range boxAt(middle).grown(6, boxOf(shape)).places {
		if end.Minus(middle).Steps() <= 2 {
			continue
		}
		b, moves := newBoard(sliding.Puzzle{Start: goal, Goal: goal}, nil), exchangeAtBothEnds(end.Minus(middle))
		b.playAll(moves)
		var wrong, nearStart, nearEnd int
		for place := range boxOf(shape).places {
			if b.home(place) == place {
				continue
			}
			if wrong++; b.home(place).Minus(middle).Steps() <= 1 && place.Minus(middle).Steps() <= 1 {
				nearStart++
			} else if b.home(place).Minus(end).Steps() <= 1 && place.Minus(end).Steps() <= 1 {
				nearEnd++
			}
		}
		if wrong != 4 || nearStart != 2 || nearEnd != 2 || len(moves) > 6*end.Minus(middle).Steps()+12 {
			t.Errorf("to %v: %d moves leave %d tiles wrong, %d at the start and %d at the end", end, len(moves), wrong, nearStart, nearEnd)
		}
	}
}

// The nearest two are not partners, as that would leave the farthest two to each other.
func TestOddIslandsArePairedByTheSumOfTheirWays(t *testing.T) {
	var islands []*island
	for _, column := range []int{10, 12, 0, 22} {
		islands = append(islands, &island{box: boxAt(offset{Columns: column}), isOdd: true})
	}
	if pairUp(islands); islands[0].partner != islands[2] || islands[3].partner != islands[1] {
		t.Errorf("the partners lie at %v and %v", islands[0].partner.box, islands[3].partner.box)
	}
}

func TestSpliceTakesTheShorterOfEachPart(t *testing.T) {
	const u, r, d, l = sliding.Up, sliding.Right, sliding.Down, sliding.Left
	// Three turns round a square change nothing, so one turn does what two do the other way.
	short, long := []sliding.Move{u, r, d, l}, []sliding.Move{r, u, l, d, r, u, l, d}
	between, start := []sliding.Move{l, l, l, d, d, d, d, r, d, r}, boardWithBlankAt(box{last: offset{Rows: 7, Columns: 9}}, offset{Rows: 1, Columns: 8})
	join := func(first, second []sliding.Move) []sliding.Move {
		return sliding.Append(sliding.Append(slices.Clone(first), between), second)
	}
	if got, want := splice(start, join(short, long), join(long, short), 0), join(short, short); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCropKeepsTheWrongCellsAndAMargin(t *testing.T) {
	goal := sliding.Spiral.Board(sliding.Shape{Width: 31, Height: 31})
	start := goal.Clone()
	start.Play([]sliding.Move{sliding.Up, sliding.Up, sliding.Left})
	part := crop(sliding.Puzzle{Start: start, Goal: goal})
	if part.Start.Shape != (sliding.Shape{Width: 4, Height: 5}) || !part.SolvedBy([]sliding.Move{sliding.Right, sliding.Down, sliding.Down}) {
		t.Errorf("got %v to %v", part.Start, part.Goal)
	}
}

func TestThreadsDoNotChangeTheAnswer(t *testing.T) {
	p, _ := shuffledBoard(3, 5, 5)
	solve := func(threads int) []sliding.Move {
		account := memory.Unlimited().Open()
		defer account.Close()
		s, err := NewSearch(limit.New(t.Context(), limit.Limits{}, limit.Threads(threads)), account, Capacity{400, 64, 1 << 20})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		// The search's own thread stands still in each wide layer until the others have taken the rest of it.
		var byOthers atomic.Int64
		own := s.threads.workers[0]
		s.threads.work = func(w *worker, first, count int) {
			if w != own {
				byOthers.Add(int64(count))
			}
			for w == own && threads > 1 && s.Len() >= 100 && s.threads.untaken.Load() > 0 && !s.threads.isAlone.Load() {
				s.threads.startThreads(threads)
				runtime.Gosched()
			}
			s.expandRange(w, first, count)
		}
		err = s.Start(learned.WholeBoard(learned.Trained(), p))
		for depth := 0; err == nil && s.Len() > 0; depth++ {
			if nearest, distance := s.Nearest(); distance == 0 {
				if threads > 1 && byOthers.Load() == 0 {
					t.Error("no second thread ran")
				}
				return s.Path(depth, nearest)
			}
			err = s.Step(400)
		}
		t.Fatalf("%d threads found no solution: %v", threads, err)
		return nil
	}
	if alone, shared := solve(1), solve(4); !p.SolvedBy(alone) || !slices.Equal(alone, shared) {
		t.Errorf("one thread gave %v, and four %v", alone, shared)
	}
}
