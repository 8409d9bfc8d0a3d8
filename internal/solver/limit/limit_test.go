package limit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"slidesolver/internal/memory"
)

func spendAll(l *Limiter) (expanded int64, err error) {
	meter := l.Meter()
	defer meter.Close()
	for ; ; expanded++ {
		if _, err := meter.Yield(1); err != nil {
			return expanded, err
		}
		meter.Count(1, 2)
	}
}

func TestThreadsNeverPassTheNodeLimit(t *testing.T) {
	for _, most := range []int64{1, 7, 100_003} {
		l := New(t.Context(), Limits{MaxNodes: most}, Threads(4))
		group := l.WorkerGroup()
		for range 3 {
			if !group.TryGo(func(extra *Limiter) { _, _ = spendAll(extra) }) {
				t.Fatal("an idle worker was not lent")
			}
		}
		_, err := spendAll(l)
		group.Wait()
		if got := l.Effort(); got.Expanded < 1 || got.Expanded > most || got.Generated != 2*got.Expanded || !errors.Is(err, MaxNodes) {
			t.Errorf("a limit of %d gave %+v and %v", most, got, err)
		}
	}
}

func TestAPhaseStopsAloneAndSharesItsCount(t *testing.T) {
	l := Standalone(Limits{MaxNodes: 100})
	if got, err := spendAll(l.Phase(Limits{MaxNodes: 30})); got != 30 || !errors.Is(err, MaxNodes) || l.NodesLeft() != 70 {
		t.Errorf("the phase took %d nodes, ended with %v and left %d", got, err, l.NodesLeft())
	}
	if got, _ := spendAll(l.Phase(Limits{MaxNodes: 500})); got != 70 || l.NodesLeft() != 0 {
		t.Errorf("a phase larger than its search took %d nodes and left %d", got, l.NodesLeft())
	}
	if err := l.Yield(); err != nil {
		t.Errorf("work that expands nothing was stopped: %v", err)
	}
}

func TestEachCauseIsNamed(t *testing.T) {
	ended := func(cause error) *Limiter {
		ctx, cancel := context.WithCancelCause(t.Context())
		cancel(cause)
		return New(ctx, Limits{}, Threads(1))
	}
	refusal := errors.New("the queue is full")
	for want, l := range map[error]*Limiter{
		Timeout:   Standalone(Limits{Timeout: -1}),
		Shutdown:  ended(Shutdown),
		Abandoned: ended(nil),
		refusal:   New(t.Context(), Limits{}, busyPool{Threads(1), refusal}),
	} {
		if err := l.Yield(); !errors.Is(err, want) {
			t.Errorf("stopped by %v, want %v", err, want)
		}
	}
	if ReasonOf(fmt.Errorf("table: %w", memory.ErrExhausted)) != Memory || ReasonOf(refusal) != "" || ReasonOf(nil) != "" {
		t.Error("ReasonOf mistook a failure for a limit, or the reverse")
	}
}

// busyPool makes a search wait for a second at each Yield.
type busyPool struct {
	Scheduler
	refusal error
}

func (busyPool) MayRun(time.Time) bool { return false }

func (p busyPool) Wait(ctx context.Context) error {
	if p.refusal == nil {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
		}
	}
	return p.refusal
}

func TestWaitsCountAgainstTheTimeoutUnlessTheClockPauses(t *testing.T) {
	for pause, want := range map[bool]time.Duration{false: 100 * time.Millisecond, true: 1100 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			l := New(t.Context(), Limits{Timeout: 1100 * time.Millisecond, PauseInQueue: pause}, busyPool{Scheduler: Threads(1)})
			for l.Yield() == nil {
				time.Sleep(100 * time.Millisecond)
			}
			if got := l.Effort().Elapsed; got != want {
				t.Errorf("with PauseInQueue %v the search ran for %v, want %v", pause, got, want)
			}
		})
	}
}

func TestAnExtraThreadsPanicComesBackToItsOwner(t *testing.T) {
	l := New(t.Context(), Limits{}, Threads(2))
	group, release := l.WorkerGroup(), make(chan struct{})
	if !group.TryGo(func(*Limiter) { <-release; panic("lost a tile") }) {
		t.Fatal("the idle worker was not lent")
	}
	if group.TryGo(func(*Limiter) {}) {
		t.Error("a third thread was lent")
	}
	close(release)
	defer func() {
		if cause, _ := recover().(string); !strings.Contains(cause, "lost a tile") || l.Err() == nil {
			t.Errorf("the owner saw %q, and its limiter says %v", cause, l.Err())
		}
	}()
	group.Wait()
}

func TestOvertimeOutlastsTheDeadlineButNotTheNodes(t *testing.T) {
	l := Standalone(Limits{Timeout: -1, MaxNodes: 100})
	expanded, err := spendAll(l.Overtime(Limits{Timeout: time.Hour, MaxNodes: 1000}))
	if expanded != 100 || ReasonOf(err) != MaxNodes || ReasonOf(l.Err()) != Timeout {
		t.Errorf("%d nodes, then %v; the search has %v", expanded, err, l.Err())
	}
}

func TestAPortionIsAPartOfWhatIsLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := Standalone(Limits{Timeout: 11 * time.Second, MaxNodes: 1000})
		time.Sleep(time.Second)
		if got := l.Portion(0.5); got.TimeLeft() != 5*time.Second || got.NodesLeft() != 500 {
			t.Errorf("half is %v and %d nodes", got.TimeLeft(), got.NodesLeft())
		}
		if got := l.Portion(0.0005); got.TimeLeft() != 5*time.Millisecond || got.NodesLeft() != 1 {
			t.Errorf("a small portion is %v and %d nodes", got.TimeLeft(), got.NodesLeft())
		}
		if got := Standalone(Limits{}).Portion(1); got.NodesLeft() != math.MaxInt64 {
			t.Errorf("all of no limit is %d nodes", got.NodesLeft())
		}
	})
}
