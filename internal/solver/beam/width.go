package beam

import (
	"time"

	"slidesolver/internal/solver/limit"
)

const (
	// Speed is measured over about this long, which evens out the scheduler's pauses.
	speedMemory = 40 * time.Millisecond
	// Until it is measured, a node is taken to last this long.
	guessedNodeTime = 500 * time.Nanosecond
	// minWidth is the narrowest beam that seldom stalls.
	minWidth = 8
)

// widthControl chooses the width of each layer, so that a pass ends as its time
// or its nodes run out. It asks again at every layer, so a search that loses a
// part of its processor narrows at once.
type widthControl struct {
	limiter *limit.Limiter
	widest  int
	// slack is the share of what is left that a width leaves unplanned. Later layers
	// get it if nothing goes wrong.
	slack float64
	// spareTime is not to be used. nodesLeft is counted here, as the limiter's count
	// moves in chunks that depend on the clock, and the widths would not repeat.
	spareTime, nodesLeft float64

	// nodes and seconds are sums in which the past fades.
	nodes, seconds float64
	measured       time.Duration // on the limiter's clock
	// isTimed says that the time, and not the nodes, has decided some width.
	isTimed bool
}

func newWidthControl(l *limit.Limiter) *widthControl {
	const guessedNodes = 1000
	c := &widthControl{limiter: l, nodes: guessedNodes, seconds: guessedNodes * guessedNodeTime.Seconds()}
	c.plan(1, 0, 0)
	return c
}

// plan begins work that may use a share of what is left.
func (c *widthControl) plan(share, slack float64, widest int) {
	c.spareTime, c.nodesLeft = (1-share)*c.limiter.TimeLeft().Seconds(), share*float64(c.limiter.NodesLeft())
	c.slack, c.widest, c.measured = slack, widest, c.limiter.Clock()
}

// record notes the nodes that were expanded since the last call.
func (c *widthControl) record(expanded int) {
	now := c.limiter.Clock()
	took := now - c.measured
	kept := float64(speedMemory) / float64(speedMemory+took)
	c.nodes, c.seconds, c.measured = c.nodes*kept+float64(expanded), c.seconds*kept+took.Seconds(), now
	c.nodesLeft -= float64(expanded)
}

// skip is record for nodes of another kind, which say nothing of the speed.
func (c *widthControl) skip(expanded int) {
	c.nodesLeft, c.measured = c.nodesLeft-float64(expanded), c.limiter.Clock()
}

// width is that of the next layer, when about so many are left.
func (c *widthControl) width(layersLeft int) int {
	return max(minWidth, min(c.affordable(layersLeft), c.widest))
}

// affordable is the width at which some layers would use up the limits.
func (c *widthControl) affordable(layers int) int {
	const endless = 1 << 30
	byTime := (c.limiter.TimeLeft().Seconds() - c.spareTime) * c.nodes / c.seconds
	c.isTimed = c.isTimed || max(byTime, 0) < c.nodesLeft
	return int(min(max((1-c.slack)*min(byTime, c.nodesLeft)/float64(layers), 0), endless))
}

// affordableInAll is affordable with all that is left, whatever was planned.
func (c *widthControl) affordableInAll(layers int) int {
	c.plan(1, 0, 0)
	return c.affordable(layers)
}

// tighterLimit names the tighter of the two limits.
func (c *widthControl) tighterLimit() limit.Reason {
	if c.isTimed || c.limiter.TimeLeft() <= 0 {
		return limit.Timeout
	}
	return limit.MaxNodes
}

// sizedBy names the limit that kept the last pass from the useful width, given the
// width that it had memory for, and the one that it had time and nodes for.
func (c *widthControl) sizedBy(fitting, planned, useful int) limit.Reason {
	switch {
	case fitting >= planned:
		return c.tighterLimit()
	case fitting < useful:
		return limit.Memory
	}
	return ""
}
