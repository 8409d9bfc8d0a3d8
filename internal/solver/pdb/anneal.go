package pdb

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"slidesolver/internal/solver/limit"
)

// anneal finds the split of least cost, by simulated annealing, or nil if that is no better than
// the budget's rival. Chains are independent, so the result is the same on any number of threads.
func anneal(l *limit.Limiter, goal *objective, random *rand.Rand) (split, error) {
	// Three times the steps find splits that leave about 1% fewer nodes.
	const chainCount, rounds, stepsPerRound, firstTemperature = 16, 40, 75, 0.012
	chains := make([]*chain, chainCount)
	for i := range chains {
		chains[i] = goal.newChain(rand.New(rand.NewPCG(random.Uint64(), 0)))
	}
	for round := range rounds {
		temperature := firstTemperature * float64(rounds-1-round) / rounds
		run := func(i int) {
			for range stepsPerRound {
				chains[i].step(temperature)
			}
		}
		if err := l.Range(len(chains), func() func(int) { return run }); err != nil {
			return nil, err
		}
	}
	best := slices.MinFunc(chains, func(a, b *chain) int { return cmp.Compare(a.cost, b.cost) })
	if best.cost >= 0 {
		return nil, nil
	}
	return slices.DeleteFunc(best.patterns[:], func(tiles cellSet) bool { return tiles == 0 }), nil
}

// objective gives each split its cost: the logarithm of the time to build it and
// to search with it, over the time to search with the budget's rival.
type objective struct {
	*excessModel
	budget Budget
	// slots is the most patterns in a split. One more than are needed lets them be smaller, and so cheaper.
	slots int
	// survives is the chance that a node is not pruned, in 1024ths, by its lead.
	survives [256]uint16
}

// A node's lead is prunedLead, plus a split's estimated excess, less the excess that prunes the node.
const prunedLead = 128

func newObjective(m *excessModel, budget Budget) *objective {
	o := &objective{excessModel: m, budget: budget, slots: min((m.class.Cells()-2)/m.most+2, MaxPatterns)}
	for lead := range prunedLead {
		o.survives[lead] = 1024
	}
	// The true excess is often larger than the estimate, so near misses count for something.
	copy(o.survives[prunedLead-3:], []uint16{1019, 983, 800})
	return o
}

// candidate is a split, of which some patterns may be empty.
type candidate struct {
	patterns [MaxPatterns]cellSet
	// leads has a byte for each node. Each word of excesses has two words here, for its even nodes and its odd ones.
	leads [SampleSize / 8]uint64
	cost  float64
}

// replace changes the excesses of one of the patterns.
func (c *candidate) replace(old, next *excesses) {
	const evenNodes = 0x0f0f0f0f0f0f0f0f
	for i, word := range next {
		c.leads[2*i] += word&evenNodes - old[i]&evenNodes
		c.leads[2*i+1] += word>>4&evenNodes - old[i]>>4&evenNodes
	}
}

func (o *objective) costOf(c *candidate) float64 {
	// The best of many splits looks better on its sample than it is, by about this factor.
	// Each tile past four in a pattern hides some excess from the estimate, and takes a little off.
	const optimism, perHiddenTile = 1.12, 0.008
	survivors, s := 1024, &o.survives
	for _, w := range &c.leads {
		survivors += int(s[uint8(w)] + s[uint8(w>>8)] + s[uint8(w>>16)] + s[uint8(w>>24)] + s[uint8(w>>32)] + s[uint8(w>>40)] + s[uint8(w>>48)] + s[w>>56])
	}
	bytes, hidden := int64(0), 0
	for _, tiles := range c.patterns {
		if size := tiles.size(); size > exactTiles {
			bytes, hidden = bytes+o.index.layouts[size].tableBytes(), hidden+size-exactTiles
		}
	}
	survival := float64(survivors) / 1024 / (SampleSize + 1) * optimism * (1 - perHiddenTile*float64(hidden))
	cost := math.Log(survival/o.budget.Rival + float64(BuildTime(bytes))/float64(o.budget.Search+1))
	if bytes > o.budget.Bytes {
		return max(cost, 0) + float64(bytes)/(1<<20) // a slope, which leads back to what fits
	}
	return cost
}

// chain is one run of simulated annealing.
type chain struct {
	*objective
	candidate
	// excesses has those of each pattern.
	excesses [MaxPatterns]excesses
	tiles    []int
	random   *rand.Rand
}

// newChain starts from a random split.
func (o *objective) newChain(random *rand.Rand) *chain {
	c := &chain{objective: o, random: random, tiles: slices.Collect((o.index.whole &^ only(o.class.Home)).all())}
	random.Shuffle(len(c.tiles), func(i, j int) { c.tiles[i], c.tiles[j] = c.tiles[j], c.tiles[i] })
	for i, tile := range c.tiles {
		c.patterns[i%o.slots] |= only(tile)
	}
	for i, need := range o.needs {
		c.leads[i/16*2+i%2] |= uint64(prunedLead-need) << (i % 16 / 2 * 8)
	}
	for i, tiles := range c.patterns {
		o.estimate(tiles, &c.excesses[i])
		c.replace(new(excesses), &c.excesses[i])
	}
	c.cost = o.costOf(&c.candidate)
	return c
}

func (c *chain) patternOf(tile int) int {
	return slices.IndexFunc(c.patterns[:], func(tiles cellSet) bool { return tiles&only(tile) != 0 })
}

// step draws two tiles and tries to exchange them. If they are in the same pattern, it tries to move one out.
func (c *chain) step(temperature float64) {
	tile, other := c.tiles[c.random.IntN(len(c.tiles))], c.tiles[c.random.IntN(len(c.tiles))]
	from, to, moved := c.patternOf(tile), c.patternOf(other), only(tile)|only(other)
	if from == to {
		to, moved = c.random.IntN(c.slots), only(tile)
		if from == to || c.patterns[to].size() == c.most {
			return
		}
	}
	next := c.candidate
	var changed [2]excesses
	for i, slot := range [2]int{from, to} {
		next.patterns[slot] ^= moved
		c.estimate(next.patterns[slot], &changed[i])
		next.replace(&c.excesses[slot], &changed[i])
	}
	if next.cost = c.costOf(&next); next.cost <= c.cost+temperature*c.random.ExpFloat64() {
		c.candidate, c.excesses[from], c.excesses[to] = next, changed[0], changed[1]
	}
}
