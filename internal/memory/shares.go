package memory

// This file holds every rule that divides the budget. The fuller the ledger is, the
// fewer may reserve from it:
//
//	up to 7/8     anything; tables keep to half of the whole
//	up to 15/16   small searches, small bodies and answers; searches may still queue
//	beyond that   small searches only
//
// So whatever large requests hold, a small one can still be read, solved and answered.

const (
	// LeastTotal is the smallest budget that the process can work in.
	LeastTotal = 64 << 20
	// ProgramBytes covers the executable and what the kernel holds for the process.
	ProgramBytes = 22 << 20

	// Unreserved is the most that a body or an answer may hold without asking the
	// ledger. The cap on connections bounds the sum of those.
	Unreserved = 8 << 10

	// A search or a table is small up to this size, and a body or an answer up to the next.
	smallSearch   = 2 << 20
	smallTransfer = 8 << 20
)

// Plan divides the memory of the process into ProgramBytes, Runtime and the ledger. Only the last is reserved from.
type Plan struct {
	Total int64
	// Source says, for the log, what set the total.
	Source string
	// Runtime is for the Go heap's garbage, stacks, connections and small requests.
	Runtime int64
	Ledger  *Ledger
}

// NewPlan divides a total of at least LeastTotal.
func NewPlan(total int64) Plan {
	runtime := 16<<20 + total/12
	return Plan{Total: total, Runtime: runtime, Ledger: NewLedger(total - ProgramBytes - runtime)}
}

// Connections is how many the runtime's share can hold.
func (p Plan) Connections() int {
	const perConnection = 64 << 10
	return int(p.Runtime / perConnection)
}

// TableShare is the most that tables may take together.
func (l *Ledger) TableShare() int64 { return l.capacity / 2 }

// CompressorShare is the most that answers may take together to be gzipped, which they can do without.
func (l *Ledger) CompressorShare() int64 { return l.capacity / 12 }

func (l *Ledger) largeCeiling() int64   { return l.capacity - l.capacity/8 }
func (l *Ledger) waitingCeiling() int64 { return l.capacity - l.capacity/16 }

// Reserve claims more bytes for a search or a table. What it has held so far decides whether it is small.
func (l *Ledger) Reserve(held, bytes int64) error {
	if held+bytes <= smallSearch {
		return l.reserveBelow(bytes, l.capacity)
	}
	return l.reserveBelow(bytes, l.largeCeiling())
}

// ReserveTransfer is Reserve for a body or an answer, which is held for as long as a client takes.
func (l *Ledger) ReserveTransfer(held, bytes int64) error {
	if held+bytes < smallTransfer {
		return l.reserveBelow(bytes, l.waitingCeiling())
	}
	return l.reserveBelow(bytes, l.largeCeiling())
}

// Adopt accounts for a body's or an answer's bytes that cannot be refused.
func (l *Ledger) Adopt(bytes int64) { l.used.Add(bytes) }

// IsWorthWaitingFor reports whether the release of so many bytes could let in a request that has found no room.
func (l *Ledger) IsWorthWaitingFor(bytes int64) bool { return bytes >= l.capacity/16 }

// HasRoomToQueue reports whether one more search may keep its memory while it waits for a worker.
func (l *Ledger) HasRoomToQueue() bool { return l.Used() <= l.waitingCeiling() }

// Available is about how much more a large search could reserve now.
func (a *Account) Available() int64 { return max(0, a.ledger.largeCeiling()-a.ledger.Used()) }

// SpeedShare is what a search may take for structures that only make it quicker.
func (a *Account) SpeedShare() int64 { return a.Available() / 16 }

// BeamShare is what a beam may take. It could use any amount, and gains little from the last of it.
func (a *Account) BeamShare() int64 { return a.Available() / 4 }

// FittedShare is what a proof may add to the tables that it has built for its own board, which take held
// bytes. All such proofs together leave a quarter of the ledger to the cache's tables and to other searches.
func (a *Account) FittedShare(held int64) int64 {
	return (a.Available()-a.ledger.capacity/4)/2 - held/2
}
