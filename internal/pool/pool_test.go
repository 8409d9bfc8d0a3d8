package pool

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/solver/limit"
)

// These tests run on a simulated clock, on which a search works by sleeping.

const step = 100 * time.Microsecond

func newPool(workers, queue int) *Pool {
	return New(Config{Workers: workers, Queue: queue, Ledger: memory.NewLedger(1 << 20)})
}

// search is a simulated search, which may be read once its group has ended.
type search struct {
	Usage
	took time.Duration
	err  error
}

// start runs a search that needs so much work, or stops at its timeout.
func start(group *sync.WaitGroup, p *Pool, caller string, class Class, work, timeout time.Duration) *search {
	s := new(search)
	group.Go(func() {
		permit, started := p.Open(caller, class), time.Now()
		l := limit.New(context.Background(), limit.Limits{Timeout: timeout}, permit)
		for ; work > 0; work -= step {
			if s.err = l.Yield(); s.err != nil {
				break
			}
			time.Sleep(step)
		}
		permit.Close()
		s.Usage, s.took = permit.Usage(), time.Since(started)
	})
	return s
}

func startMany(group *sync.WaitGroup, p *Pool, caller string, count int, timeout time.Duration) (all []*search) {
	for range count {
		all = append(all, start(group, p, caller, Request, limit.Forever, timeout))
	}
	return all
}

func countRefused(searches []*search) (refused int) {
	for _, s := range searches {
		if errors.Is(s.err, ErrQueueFull) {
			refused++
		}
	}
	return refused
}

func simulate(t *testing.T, test func(t *testing.T, group *sync.WaitGroup)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var group sync.WaitGroup
		test(t, &group)
		group.Wait()
	})
}

func TestCallersShareEquallyHoweverManySearchesTheySend(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(1, 64)
		startMany(group, p, "many", 40, 3*time.Second)
		time.Sleep(time.Second)
		one := start(group, p, "one", Request, limit.Forever, time.Second)
		build := start(group, p, "tables", Unrefusable, limit.Forever, time.Second)
		group.Wait()
		for _, s := range []*search{one, build} {
			if s.CPU < 300*time.Millisecond || s.CPU > 380*time.Millisecond || s.CPU+s.Waited != s.took {
				t.Errorf("one of three callers got %+v in %v", s.Usage, s.took)
			}
		}
		if stats := p.Stats(); stats.Busy != 0 || stats.Queued != 0 || stats.Worked < 2990*time.Millisecond {
			t.Errorf("at the end the pool has %+v", stats)
		}
	})
}

func TestAShortSearchPassesItsCallersLongOnes(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(2, 8)
		startMany(group, p, "", 4, 2*time.Second)
		time.Sleep(time.Second)
		short := start(group, p, "", Request, 80*time.Millisecond, time.Second)
		if group.Wait(); short.err != nil || short.Waited > timeSlice {
			t.Errorf("it waited %v, and ended with %v", short.Waited, short.err)
		}
	})
}

func TestAnOldSearchTakesTurnsWithNewerLongOnes(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(1, 8)
		old := start(group, p, "", Request, limit.Forever, 8*time.Second)
		time.Sleep(4 * time.Second)
		start(group, p, "", Request, limit.Forever, 4*time.Second)
		if group.Wait(); old.CPU < 5400*time.Millisecond {
			t.Errorf("the old search got %v", old.CPU)
		}
	})
}

func TestAFullQueueRefusesOnlyWhatOutlastsItsFirstSlice(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(2, 1)
		long := startMany(group, p, "", 5, time.Second)
		time.Sleep(100 * time.Millisecond)
		if stats := p.Stats(); stats.Busy != 2 || stats.Queued != 1 {
			t.Errorf("the pool has %+v", stats)
		}
		short := start(group, p, "", Request, firstSlice-step, time.Second)
		if group.Wait(); short.err != nil || short.IsAdmitted || countRefused(long) != 2 {
			t.Errorf("the short one ended with %v, and %d of 5 long ones were refused", short.err, countRefused(long))
		}
	})
}

func TestOneCallerCannotFillTheQueue(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(2, 16)
		var refused []int
		var all [][]*search
		for _, caller := range []string{"a", "b", "c", "d", "e"} {
			all = append(all, startMany(group, p, caller, 20, 2*time.Second))
			time.Sleep(300 * time.Millisecond)
		}
		if queued := p.Stats().Queued; queued != 16 {
			t.Errorf("%d are queued, want 16", queued)
		}
		group.Wait()
		for _, searches := range all {
			refused = append(refused, countRefused(searches))
		}
		if [5]int(refused) != [5]int{6, 18, 19, 19, 20} {
			t.Errorf("of each caller's 20, %v were refused", refused)
		}
	})
}

func TestASpentLedgerClosesTheQueueToThoseWhoHoldAPlace(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(1, 8)
		p.config.Ledger.Open().Adopt(1 << 20)
		first := start(group, p, "", Request, limit.Forever, time.Second)
		time.Sleep(100 * time.Millisecond)
		second := start(group, p, "", Request, limit.Forever, time.Second)
		other := start(group, p, "another caller", Request, limit.Forever, time.Second)
		if group.Wait(); !errors.Is(first.err, limit.Timeout) || !errors.Is(second.err, ErrNoMemory) || !other.IsAdmitted {
			t.Errorf("they ended with %v, %v and %v", first.err, second.err, other.err)
		}
	})
}

func TestABurstHoldsUpNeitherItsFirstNorALaterRequest(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(2, 4)
		burst := startMany(group, p, "", 500, 10*time.Second)
		time.Sleep(time.Millisecond)
		easy := start(group, p, "", Request, 3*time.Millisecond, 10*time.Second)
		if group.Wait(); easy.err != nil || easy.took > 3*firstSlice {
			t.Errorf("the easy request took %v, and ended with %v", easy.took, easy.err)
		}
		for _, s := range burst {
			if !s.HasRun {
				t.Fatalf("a request of the burst never ran: %v", s.err)
			}
		}
	})
}

func TestAWaitingSearchWakesAtItsTimeout(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(1, 1)
		holder := p.Open("", Unrefusable)
		_ = holder.Wait(t.Context())
		late := start(group, p, "", Request, limit.Forever, time.Second)
		if group.Wait(); !errors.Is(late.err, limit.Timeout) || late.took != time.Second || late.HasRun {
			t.Errorf("it ended after %v with %v", late.took, late.err)
		}
		if holder.Close(); p.Stats().Busy != 0 || holder.ShouldYield() {
			t.Errorf("the pool is left with %+v", p.Stats())
		}
	})
}

func TestLosingTheProcessorDoesNotUseUpTheFirstSlice(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(1, 0)
		startMany(group, p, "", 1, time.Second)
		time.Sleep(100 * time.Millisecond)
		permit := p.Open("", Request)
		defer permit.Close()
		l := limit.New(t.Context(), limit.Limits{}, permit)
		for range 3 {
			time.Sleep(50 * time.Millisecond)
			if err := l.Yield(); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// startWithThreads runs a search for a second, on all the workers that it can get, and counts the time of its extra threads.
func startWithThreads(t *testing.T, group *sync.WaitGroup, p *Pool, class Class) *atomic.Int64 {
	var extraWork atomic.Int64
	group.Go(func() {
		permit := p.Open("", class)
		defer permit.Close()
		l := limit.New(t.Context(), limit.Limits{Timeout: time.Second}, permit)
		threads := l.WorkerGroup()
		defer threads.Wait()
		for l.Yield() == nil {
			threads.TryGo(func(extra *limit.Limiter) {
				for ; extra.Yield() == nil && !threads.ShouldYield(); extraWork.Add(int64(step)) {
					time.Sleep(step)
				}
			})
			time.Sleep(step)
		}
	})
	return &extraWork
}

func TestBackgroundWorkBorrowsAWorkerUntilAnyOtherWorkWantsIt(t *testing.T) {
	for _, class := range []Class{Request, Background} {
		simulate(t, func(t *testing.T, group *sync.WaitGroup) {
			p := newPool(2, 8)
			extraWork := startWithThreads(t, group, p, Background)
			time.Sleep(500 * time.Millisecond)
			other := start(group, p, "other", class, 100*time.Millisecond, time.Second)
			group.Wait()
			if extra := time.Duration(extraWork.Load()); other.Waited > 2*step || (extra-900*time.Millisecond).Abs() > 5*time.Millisecond || p.Stats().Busy != 0 {
				t.Errorf("work of class %d waited %v, the extra thread got %v, and %d workers are left busy", class, other.Waited, extra, p.Stats().Busy)
			}
		})
	}
}

func TestExtraThreadsAndBackgroundWorkTakeOnlyWhatIsLeft(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(2, 8)
		jobs := []*search{
			start(group, p, "jobs", Background, limit.Forever, 3*time.Second),
			start(group, p, "jobs", Background, limit.Forever, 3*time.Second),
		}
		time.Sleep(time.Second)

		// For a second, one search has both workers, but for 100 ms that another takes.
		extraWork := startWithThreads(t, group, p, Request)
		time.Sleep(500 * time.Millisecond)
		other := start(group, p, "", Request, 100*time.Millisecond, time.Second)
		group.Wait()

		extra, background := time.Duration(extraWork.Load()), jobs[0].CPU+jobs[1].CPU
		if other.Waited > step || (extra-900*time.Millisecond).Abs() > 5*time.Millisecond || (background-4*time.Second).Abs() > 5*time.Millisecond {
			t.Errorf("a request waited %v, the extra thread got %v, and background work %v", other.Waited, extra, background)
		}
	})
}

func TestNewRequestsGoByWhenTheyWereSentAndNotByWhenTheyWereRead(t *testing.T) {
	p := newPool(1, 0)
	for _, second := range []int64{3, 5, 1, 4, 2} {
		permit := p.Open("", Request)
		permit.Sent = time.Unix(second, 0)
		p.waiting = append(p.waiting, permit)
	}
	var order []int64
	for len(p.waiting) > 0 {
		next := p.next()
		order, p.waiting = append(order, p.waiting[next].Sent.Unix()), slices.Delete(p.waiting, next, next+1)
	}
	if want := []int64{1, 5, 2, 4, 3}; !slices.Equal(order, want) {
		t.Errorf("they ran in the order %v, want %v", order, want)
	}
}

func TestBackgroundWorkThatIsAheadGoesFirst(t *testing.T) {
	simulate(t, func(t *testing.T, group *sync.WaitGroup) {
		p := newPool(1, 8)
		older := start(group, p, "jobs", Background, time.Second, time.Minute)
		time.Sleep(100 * time.Millisecond)
		permit := p.Open("jobs", Background)
		permit.IsAhead = true
		for l := limit.New(t.Context(), limit.Limits{Timeout: time.Second}, permit); l.Yield() == nil; {
			time.Sleep(step)
		}
		permit.Close()
		group.Wait()
		if waited := permit.Usage().Waited; waited > timeSlice || older.err != nil || older.Waited < time.Second-timeSlice {
			t.Errorf("it waited %v, and the older work %v", waited, older.Waited)
		}
	})
}

func TestAClockThatWasReadLongAgoChangesNothing(t *testing.T) {
	p := New(Config{Workers: 1})
	permit := p.Open("a", Unrefusable)
	defer permit.Close()
	p.mu.Lock()
	defer p.mu.Unlock()
	until := p.workedUntil
	if p.advance(until.Add(-10 * halfLife)); !p.workedUntil.Equal(until) {
		t.Errorf("the pool went back to %v", p.workedUntil)
	}
}
