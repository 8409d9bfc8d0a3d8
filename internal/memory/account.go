package memory

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

const (
	// Arrays from this size on are mapped, because freeing a mapping gives the
	// pages back at once and a Go slice stays resident until it is collected.
	mappedFrom = 256 << 10
	// Unmapping this much takes long enough to make an answer late.
	slowRelease = 32 << 20
)

// Account is the memory that one search has reserved. Closing it frees all that
// is left, so a search that ends need not free its arrays one by one. Any
// goroutine may use it.
type Account struct {
	ledger *Ledger
	// total sums this account and the others of its request. The ledger favours small searches, and judges by this sum.
	total *atomic.Int64
	// sum is where total points, in the request's first account.
	sum atomic.Int64

	mu     sync.Mutex
	held   int64
	mapped map[unsafe.Pointer]block
}

// Open returns an empty account for a request. Its owner must close it.
func (l *Ledger) Open() *Account {
	a := &Account{ledger: l}
	a.total = &a.sum
	return a
}

// Open returns an empty account for one step of a's request. Its owner must close it too.
func (a *Account) Open() *Account { return &Account{ledger: a.ledger, total: a.total} }

// Reserve claims bytes that are about to be allocated on the Go heap.
func (a *Account) Reserve(bytes int64) error {
	err := a.ledger.Reserve(a.total.Load(), bytes)
	if err == nil {
		a.add(bytes)
	}
	return err
}

// Adopt accounts for bytes that exist already, such as the result of a step whose
// account has just been closed. Refusing them would free nothing, so it never does.
func (a *Account) Adopt(bytes int64) {
	a.ledger.Adopt(bytes)
	a.add(bytes)
}

// Release ends a reservation before Close does.
func (a *Account) Release(bytes int64) {
	a.add(-bytes)
	a.ledger.Release(bytes)
}

func (a *Account) add(bytes int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.held += bytes
	a.total.Add(bytes)
}

// Make reserves and allocates n zeroed values. T must hold no pointers, because the
// collector does not see a large array. The array lasts until Free or Close, so
// nothing in a result may point into it.
func Make[T any](a *Account, n int) ([]T, error) {
	bytes := SizeOf[T](n)
	if err := a.Reserve(bytes); err != nil {
		return nil, err
	}
	if bytes < mappedFrom {
		return make([]T, n), nil
	}
	b, err := mapBlock(bytes)
	if err != nil {
		a.Release(bytes)
		return nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.mapped == nil {
		a.mapped = map[unsafe.Pointer]block{}
	}
	values := View[T](b.bytes)
	a.mapped[unsafe.Pointer(&values[0])] = b
	return values, nil
}

// Free gives back an array from Make.
func Free[T any](a *Account, values []T) {
	address := unsafe.Pointer(unsafe.SliceData(values))
	a.mu.Lock()
	b, isMapped := a.mapped[address]
	delete(a.mapped, address)
	a.mu.Unlock()
	if isMapped {
		b.unmap()
	}
	a.Release(SizeOf[T](cap(values)))
}

// SizeOf is the bytes that n values take.
func SizeOf[T any](n int) int64 {
	var value T
	return int64(n) * int64(unsafe.Sizeof(value))
}

// Close frees all that the account holds. Arrays from Make must not be touched afterwards. It does nothing to nil.
func (a *Account) Close() {
	if a == nil {
		return
	}
	a.mu.Lock()
	held, mapped := a.held, a.mapped
	a.mapped = nil
	a.mu.Unlock()
	for _, b := range mapped {
		b.unmap()
	}
	if held != 0 {
		a.Release(held)
	}
}

// CloseSoon is Close for an account that no other step waits for. It frees a
// large one in the background, so that the answer is not late.
func (a *Account) CloseSoon() {
	if a == nil || a.total.Load() < slowRelease {
		a.Close()
		return
	}
	go a.Close()
}
