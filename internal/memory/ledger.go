// Package memory keeps the process inside one memory budget.
//
// Whoever is about to allocate more than a few kilobytes first reserves them in
// the Ledger, usually through the Account of its request. Large arrays are mapped
// outside the Go heap, so that freeing one gives its pages back at once.
// shares.go says how much of the budget each kind of holder may take.
package memory

import (
	"errors"
	"math"
	"sync/atomic"
)

// ErrExhausted says that a reservation was refused.
var ErrExhausted = errors.New("out of memory")

// Ledger accounts for the memory of the whole process.
type Ledger struct {
	capacity   int64
	used, peak atomic.Int64
}

// NewLedger returns a ledger that lends at most capacity bytes.
func NewLedger(capacity int64) *Ledger { return &Ledger{capacity: capacity} }

// Unlimited returns a ledger that refuses nothing, for tools and tests.
func Unlimited() *Ledger { return NewLedger(math.MaxInt64) }

// Capacity is the most that can be reserved at once.
func (l *Ledger) Capacity() int64 { return l.capacity }

// Used is the sum of the open reservations.
func (l *Ledger) Used() int64 { return l.used.Load() }

// Peak is about the most that has been reserved at once.
func (l *Ledger) Peak() int64 { return l.peak.Load() }

// Release ends a reservation.
func (l *Ledger) Release(bytes int64) { l.used.Add(-bytes) }

// reserveBelow claims bytes, unless that would take the use above ceiling.
func (l *Ledger) reserveBelow(bytes, ceiling int64) error {
	for {
		used := l.used.Load()
		if bytes > ceiling-used {
			return ErrExhausted
		}
		if l.used.CompareAndSwap(used, used+bytes) {
			if used+bytes > l.peak.Load() {
				l.peak.Store(used + bytes)
			}
			return nil
		}
	}
}
