package limit

import "time"

// A chunk of nodes should last about this long: short enough for prompt stops,
// long enough that reading the clock costs nothing. A node takes from 10 ns to
// 100 µs depending on the engine, so each meter finds its own chunk size.
const (
	chunkTime  = 200 * time.Microsecond
	firstChunk = 8
	maxChunk   = 1 << 15
)

// Meter counts the nodes of one thread. It claims them from its limiter in
// chunks, so that threads together never pass the node limit, and yields between chunks.
type Meter struct {
	limiter *Limiter
	// claimed is the size of the present chunk, and left the part not yet expanded.
	claimed, left int64
	generated     int64
	chunk         int64
	// refilled is the search's age at the last claim, or 0.
	refilled time.Duration
}

// Meter opens a meter for the thread that l was made for, which must Close it.
func (l *Limiter) Meter() *Meter { return &Meter{limiter: l, chunk: firstChunk} }

// Yield asks to expand a number of nodes, and returns how many are
// allowed: fewer only at the node limit, and none only with an error. It
// costs a comparison, except between chunks, where it is Limiter.Yield.
func (m *Meter) Yield(nodes int) (allowed int, err error) {
	if m.left < int64(nodes) {
		nodes, err = m.refill(nodes)
	}
	return nodes, err
}

// Count records expansions that Yield allowed, and the successors that they made.
func (m *Meter) Count(expanded, generated int) {
	m.left -= int64(expanded)
	m.generated += int64(generated)
}

func (m *Meter) refill(nodes int) (allowed int, err error) {
	m.Close()
	age := time.Since(m.limiter.started)
	if m.refilled != 0 {
		switch took := age - m.refilled; {
		case took < chunkTime/2:
			m.chunk = min(2*m.chunk, maxChunk)
		case took > 2*chunkTime:
			m.chunk = max(m.chunk/4, 1)
		}
	}
	if err := m.limiter.yieldAt(&age); err != nil {
		return 0, err
	}
	m.refilled = max(age, 1)
	m.claimed = m.limiter.grant(max(m.limiter.withinTurn(m.chunk), int64(nodes)))
	if m.left = m.claimed; m.left == 0 {
		return 0, MaxNodes
	}
	return int(min(int64(nodes), m.left)), nil
}

// Close reports the meter's counts and hands back the nodes that it did not use.
// The meter may be used again.
func (m *Meter) Close() {
	m.limiter.expanded.Add(m.claimed - m.left)
	m.limiter.generated.Add(m.generated)
	m.limiter.granted.Add(-m.left)
	m.claimed, m.left, m.generated = 0, 0, 0
}
