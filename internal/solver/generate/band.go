package generate

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

// Band is the set of boards whose distance from a goal is from Least to Most.
type Band struct {
	Goal        sliding.Board
	Least, Most int
	// BlankAtGoal leaves out the boards whose blank is not in its goal cell.
	BlankAtGoal bool
	// Metric is that of the distance.
	Metric sliding.Metric
}

func (b Band) isBySlides() bool { return b.Metric == sliding.MultiTile }

// appendOnward appends the slides from a cell that may follow the last move, which may be noMove.
func (b Band) appendOnward(slides []sliding.Slide, blank int, last sliding.Move) []sliding.Slide {
	return slices.DeleteFunc(b.Metric.AppendSlides(slides, b.Goal.Shape, blank), func(s sliding.Slide) bool { return !b.Metric.MayFollow(last, s.Move) })
}

// Candidate is a board that is likely to be in the band.
type Candidate struct {
	Board sliding.Board
	// Ceiling is as far as a proof need look: the length of a known solution, or one past the band.
	Ceiling int
	// WithTables asks for pattern databases. Without them, a proof's nodes depend on the board alone.
	WithTables bool
	// MaxNodes, unless 0, is the most that a proof is worth.
	MaxNodes int64
	// Solution, if set, must be the one optimal solution that the prover picks for the board, by any
	// rule that depends on the board alone. If it is not, the candidate counts as unproven.
	Solution []sliding.Move
}

// Prover gives a candidate's distance, or its Ceiling if that is less.
type Prover func(*limit.Limiter, Candidate) (distance int, isProven bool, err error)

// sampler tries for one more board of the band.
type sampler interface {
	// try returns a sample with no board if it has failed. Its cost is predicted, in proofs of a usual 4x4 board.
	try() (sample Sample, cost float64, err error)
}

// drawing collects different boards of one band.
type drawing struct {
	Band
	*Collection
	limiter *limit.Limiter
	meter   *limit.Meter
	account *memory.Account
	random  *rand.Rand
	prove   Prover
}

const (
	// Up to this size a whole space can be listed.
	listableCells = 10
	// Up to this size any distance can be proven.
	provableCells = 16

	// A sampler may use this many usual proofs for each second of the timeout.
	proofsPerSecond = 1500
	// A uniform one gets from fewestProofs to mostProofs for each board.
	fewestProofs, mostProofs = 4, 100
)

// Draw draws from a band that has passed Check. Boards repeat only when it has no others. The same seed and
// timeout give the same boards, unless the time runs short. The collection is usable even with an error.
func (b Band) Draw(l *limit.Limiter, account *memory.Account, order Order, prove Prover) (*Collection, error) {
	greatest, _ := b.greatest()
	b.Most = min(b.Most, greatest)
	d := &drawing{b, newCollection(order), l, l.Meter(), account, rand.New(rand.NewPCG(order.Seed, 0)), prove}
	defer d.meter.Close()
	if err := account.Reserve(int64(b.Goal.Cells()) * sliding.CursorBytesPerCell); err != nil || order.Count == 0 {
		return d.Collection, err
	}
	err := d.draw()
	// Samplers take turns, and differ in how hard their boards are. Any part of the list should be like the rest.
	if samples := d.Samples; len(samples) > 0 && samples[0].Sampler != samples[len(samples)-1].Sampler {
		d.random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	}
	return d.Collection, err
}

// draw gives each sampler its turn, from the fairest to the cheapest.
func (d *drawing) draw() error {
	if d.Goal.IsLine() {
		return d.listLine()
	}
	// A band has no more boards than there are walks to it, and a small one not many fewer.
	cells, walks := d.Goal.Cells(), newCountedWalks(d)
	if walks.total <= 8*float64(d.order.Count) {
		return d.list()
	}
	timeout := min(d.limiter.TimeLeft().Round(time.Second), time.Hour)
	proofs := proofsPerSecond * timeout.Seconds() / float64(d.order.Count)
	err := d.sample(uniformSampler(d, walks), min(max(proofs, fewestProofs), mostProofs))
	switch {
	case err != nil || d.isFull():
		return err
	case cells <= listableCells:
		return d.list()
	}
	if err := d.sampleWalks(2 * proofs * min(1, float64(d.order.Count)/allowanceForBadLuck)); err != nil {
		return err
	}
	if cells <= provableCells {
		return d.sample(newGuidedSampler(d), math.Inf(1))
	}
	return d.sample(newMonotoneSampler(d), math.Inf(1))
}

// sampleWalks leaves the last sampler a quarter of the limits. Costs are predicted, so that a seed's boards
// do not depend on the clock, and a slow machine or a want of memory for tables may belie that.
func (d *drawing) sampleWalks(costPerBoard float64) error {
	whole := d.limiter
	d.limiter = whole.Phase(limit.Limits{Timeout: whole.TimeLeft() / 4 * 3, MaxNodes: max(whole.NodesLeft()/4*3, 1)})
	err := d.sample(newWalkSampler(d, costPerBoard), costPerBoard)
	if d.limiter = whole; limit.ReasonOf(err) != "" {
		return whole.Err()
	}
	return err
}

// allowanceForBadLuck is the boards whose cost a sampler may spend in advance.
const allowanceForBadLuck = 4

// sample adds a sampler's boards for as long as they cost no more than so much each. The sampler may be nil.
func (d *drawing) sample(s sampler, costPerBoard float64) error {
	for budget := costPerBoard * allowanceForBadLuck; s != nil && !d.isFull() && budget >= 0; {
		sample, cost, err := s.try()
		if budget -= cost; err != nil {
			return err
		}
		if sample.Tiles != nil && d.Least <= sample.Distance && sample.Distance <= d.Most && !d.has(sample.Board) {
			sample.Board = sample.Clone()
			d.add(sample)
			budget += costPerBoard
		}
	}
	return nil
}

// proven is a candidate as a sample, which has no board if the proof has failed.
func (d *drawing) proven(c Candidate, by Sampler) (Sample, error) {
	d.meter.Close() // its unused nodes go to the proof
	distance, isProven, err := d.prove(d.limiter, c)
	if !isProven {
		return Sample{}, err
	}
	return Sample{c.Board, distance, by}, err
}

// aim picks the length of a walk that is not uniform: any of the band's that the blank can walk.
func (d *drawing) aim() int {
	for {
		if length := d.Least + d.random.IntN(d.farthestAim()-d.Least+1); d.checkLayer(length) == nil {
			return length
		}
	}
}

// farthestAim keeps a wide band to what walks reach, which is short of a shuffled board.
func (d *drawing) farthestAim() int {
	reach := d.Goal.Cells() * (d.Goal.Width + d.Goal.Height) / 4
	if d.isBySlides() {
		reach = d.Goal.Cells()
	}
	return min(max(reach, d.Least+longestGap), d.Most)
}

// yieldToExpand counts one step of a sampler as an expansion.
func (d *drawing) yieldToExpand() error {
	_, err := d.meter.Yield(1)
	if err == nil {
		d.meter.Count(1, 0)
	}
	return err
}

// allowsParityOf reports whether a distance in single steps with this one's parity can be in the band.
func (b Band) allowsParityOf(steps int) bool {
	return b.isBySlides() || b.Least < b.Most || (b.Least-steps)%2 == 0
}
