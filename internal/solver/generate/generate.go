// Package generate draws random sliding boards, at an exact distance from their goal if asked.
//
// The boards at one distance are a layer of a breadth-first search from the goal.
// A small layer is listed (list.go). Otherwise a sampler proposes boards, and the
// caller proves the distance of each. The samplers of uniform.go make every board
// of the layer equally likely, but may need many proofs for each. Where that is too
// many, biased ones take over: guided.go up to 16 cells, and monotone.go beyond.
package generate

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// Shuffle draws boards of one population uniformly, at any distance.
func Shuffle(l *limit.Limiter, goal sliding.Board, from sliding.Population, count int, seed uint64) ([]sliding.Board, error) {
	shuffler := sliding.NewShuffler(seed)
	boards := make([]sliding.Board, 0, count)
	for len(boards) < count {
		if err := l.Yield(); err != nil {
			return boards, err
		}
		boards = append(boards, shuffler.Draw(goal, from))
	}
	return boards, nil
}

// Layer is the set of boards at one distance from a goal.
type Layer struct {
	Goal     sliding.Board
	Distance int
	// BlankAtGoal leaves out the boards whose blank is not in its goal cell.
	BlankAtGoal bool
	// Metric is that of the distance.
	Metric sliding.Metric
}

func (l Layer) isBySlides() bool { return l.Metric == sliding.MultiTile }

// appendOnward appends the slides from a cell that may follow the last move, which may be noMove.
func (l Layer) appendOnward(slides []sliding.Slide, blank int, last sliding.Move) []sliding.Slide {
	return slices.DeleteFunc(l.Metric.AppendSlides(slides, l.Goal.Shape, blank), func(s sliding.Slide) bool { return !l.Metric.MayFollow(last, s.Move) })
}

// Candidate is a board that is likely to be in the layer. It is good until the next is proposed.
type Candidate struct {
	Board sliding.Board
	// MaxNodes, unless 0, is the most that a proof of its distance is worth.
	MaxNodes int64
	// Solution, if set, must be the one optimal solution that the prover picks for the board, by any
	// rule that depends on the board alone. If it is not, the candidate is to be reported as unproven.
	Solution []sliding.Move
}

// sampler proposes candidates, and may learn from their proofs.
type sampler interface {
	// propose sets isProven if the candidate needs no proof.
	propose() (c Candidate, isProven bool, err error)
	learn(distance int, isProven bool)
}

// Drawing collects different boards of one layer. Its owner calls Propose and
// Report in turn until IsDone. Boards repeat only when the layer has no others.
// The same seed and timeout give the same boards.
type Drawing struct {
	Layer
	limiter *limit.Limiter
	meter   *limit.Meter
	account *memory.Account
	random  *rand.Rand
	count   int

	sampler sampler
	// While the sampler is a uniform one, it may make triesPerBoard proposals for each board that it finds.
	isUniform            bool
	tries, triesPerBoard int

	candidate sliding.Board
	boards    []sliding.Board
	taken     map[uint64]bool
	hashSeed  maphash.Seed
}

const (
	// Up to this size a whole space can be listed.
	listableCells = 10
	// Up to this size any distance can be proven.
	provableCells = 16

	// A uniform sampler may use this many proofs for each second of the timeout, within these bounds for each board.
	triesPerSecond         = 1500
	fewestTries, mostTries = 4, 100
)

// Draw begins to draw count boards of a layer that has passed Check. The drawing is usable even with an error.
func (l Layer) Draw(limiter *limit.Limiter, account *memory.Account, count int, seed uint64) (*Drawing, error) {
	seconds := int(min(limiter.TimeLeft().Round(time.Second), time.Hour) / time.Second)
	d := &Drawing{
		Layer: l, limiter: limiter, meter: limiter.Meter(), account: account, random: rand.New(rand.NewPCG(seed, 0)), count: count,
		triesPerBoard: min(max(triesPerSecond*seconds/max(count, 1), fewestTries), mostTries),
		taken:         map[uint64]bool{}, hashSeed: maphash.MakeSeed(),
	}
	defer d.meter.Close()
	if err := account.Reserve(int64(l.Goal.Cells()) * sliding.CursorBytesPerCell); err != nil || count == 0 {
		return d, err
	}
	// A layer has no more boards than there are walks to it, and a small one not many fewer.
	walks := newWalkSampler(d)
	if l.Goal.IsLine() || walks.count() <= 8*float64(count) {
		return d, d.list()
	}
	if d.sampler = uniformSampler(d, walks); d.sampler == nil {
		return d, d.abandonUniformSampling()
	}
	d.isUniform = true
	return d, nil
}

func (d *Drawing) abandonUniformSampling() error {
	d.isUniform = false
	switch cells := d.Goal.Cells(); {
	case cells <= listableCells:
		return d.list()
	case cells <= provableCells:
		d.sampler = newGuidedSampler(d)
	default:
		d.sampler = newMonotoneSampler(d)
	}
	return nil
}

// IsDone reports that all boards have been drawn.
func (d *Drawing) IsDone() bool { return len(d.boards) == d.count }

// Boards is those that have been drawn so far.
func (d *Drawing) Boards() []sliding.Board { return d.boards }

// Propose returns the next board that needs a proof, unless the drawing is done first.
func (d *Drawing) Propose() (Candidate, error) {
	defer d.meter.Close() // its unused nodes go to the proof
	for !d.IsDone() {
		const allowanceForBadLuck = 4 // boards
		if d.isUniform && d.tries > d.triesPerBoard*(len(d.boards)+allowanceForBadLuck) {
			if err := d.abandonUniformSampling(); err != nil {
				return Candidate{}, err
			}
			continue
		}
		d.tries++
		candidate, isProven, err := d.sampler.propose()
		if err != nil {
			return Candidate{}, err
		}
		d.candidate = candidate.Board
		switch {
		case d.taken[d.fingerprint()]:
		case isProven:
			d.Report(d.Distance, true)
		default:
			return candidate, nil
		}
	}
	return Candidate{}, nil
}

// Report gives the distance of the last candidate, if that was proven. A proof need look no further than the layer.
func (d *Drawing) Report(distance int, isProven bool) {
	d.sampler.learn(distance, isProven)
	if isProven && distance == d.Distance {
		d.boards, d.taken[d.fingerprint()] = append(d.boards, d.candidate.Clone()), true
	}
}

func (d *Drawing) fingerprint() uint64 {
	var hash maphash.Hash
	hash.SetSeed(d.hashSeed)
	for _, tile := range d.candidate.Tiles {
		maphash.WriteComparable(&hash, tile)
	}
	return hash.Sum64()
}

// yieldToExpand counts one step of a sampler as an expansion.
func (d *Drawing) yieldToExpand() error {
	_, err := d.meter.Yield(1)
	if err == nil {
		d.meter.Count(1, 0)
	}
	return err
}
