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
	// A plan leaves this share of its time and its nodes for surprises.
	slack = 0.02
	// minWidth is the narrowest beam that seldom stalls.
	minWidth = 8
)

// widthControl chooses the width of each layer, so that a pass ends as its time or its
// nodes run out.
type widthControl struct {
	limiter *limit.Limiter
	widest  int
	// spareTime and spareNodes are the part of the limits that is not to be used.
	spareTime, spareNodes float64

	// nodes and seconds are sums in which the past fades.
	nodes, seconds float64
	measured       time.Duration // on the limiter's clock
}

func newWidthControl(l *limit.Limiter) *widthControl {
	const guessedNodes = 1000
	return &widthControl{limiter: l, nodes: guessedNodes, seconds: guessedNodes * guessedNodeTime.Seconds()}
}

// plan begins work that may use a share of what is left.
func (c *widthControl) plan(share float64, widest int) {
	spare := 1 - share*(1-slack)
	c.spareTime, c.spareNodes = spare*c.limiter.TimeLeft().Seconds(), spare*float64(c.limiter.NodesLeft())
	c.widest = widest
	c.resume()
}

// resume starts the clock again after work of another kind.
func (c *widthControl) resume() { c.measured = c.limiter.Clock() }

// width notes that some nodes were expanded since the last call, and returns the
// width that the layers left can have.
func (c *widthControl) width(expanded, layersLeft int) int {
	now := c.limiter.Clock()
	took := now - c.measured
	kept := float64(speedMemory) / float64(speedMemory+took)
	c.nodes, c.seconds, c.measured = c.nodes*kept+float64(expanded), c.seconds*kept+took.Seconds(), now
	return min(c.affordable(layersLeft), c.widest)
}

// affordable is the width at which some layers would use up the limits.
func (c *widthControl) affordable(layers int) int {
	const endless = 1 << 30
	return int(min(max(min(c.nodesByTime(), c.nodesByCount())/float64(layers), 0), endless))
}

func (c *widthControl) nodesByTime() float64 {
	return (c.limiter.TimeLeft().Seconds() - c.spareTime) * c.nodes / c.seconds
}

func (c *widthControl) nodesByCount() float64 { return float64(c.limiter.NodesLeft()) - c.spareNodes }

// tighterLimit names the tighter of the two limits.
func (c *widthControl) tighterLimit() limit.Reason {
	if c.nodesByCount() < c.nodesByTime() {
		return limit.MaxNodes
	}
	return limit.Timeout
}
