package limit

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

var errEnough = errors.New("enough")

func TestWorkInTurnsPausesAtExactCountsAndGoesOn(t *testing.T) {
	l := Standalone(Limits{})
	var pausedAt []int64
	own, err := spendAll(l.InTurns(Limits{MaxNodes: 1000}, func() (Limits, error) {
		pausedAt = append(pausedAt, l.Effort().Expanded)
		_, _ = spendAll(l.Phase(Limits{MaxNodes: 7}))
		if len(pausedAt) == 3 {
			return Limits{}, errEnough
		}
		return Limits{MaxNodes: 50_000}, nil
	}))
	if want := []int64{1000, 51_007, 101_014}; !slices.Equal(pausedAt, want) || own != 101_000 || !errors.Is(err, errEnough) {
		t.Errorf("paused at %v, want %v; ended with %v after %d nodes", pausedAt, want, err, own)
	}
}

func TestExtraThreadsLeaveWhileTheirWorkIsPaused(t *testing.T) {
	l := New(t.Context(), Limits{}, Threads(2))
	var group *WorkerGroup
	inTurns := l.InTurns(Limits{}, func() (Limits, error) {
		group.Wait()
		return Limits{}, nil
	})
	group = inTurns.Phase(Limits{}).WorkerGroup()
	group.TryGo(func(extra *Limiter) {
		for !group.ShouldYield() {
			_ = extra.Yield()
		}
	})
	inTurns.EndTurn()
	if err := inTurns.Yield(); err != nil || group.ShouldYield() {
		t.Errorf("after the pause: %v, and threads must leave: %v", err, group.ShouldYield())
	}
}

func TestAWaitIsPausedWhenItsTurnEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, done := Standalone(Limits{Timeout: time.Minute}), make(chan struct{})
		err := l.InTurns(Limits{Timeout: time.Second}, func() (Limits, error) {
			close(done)
			return Limits{}, nil
		}).Await(done)
		if err != nil || l.Clock() != time.Second {
			t.Errorf("%v after %v", err, l.Clock())
		}
	})
}

func TestAPauseIsNoWorkOfTheTurnsWithinIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		outer := Standalone(Limits{}).InTurns(Limits{Timeout: time.Second}, func() (Limits, error) {
			time.Sleep(time.Minute)
			return Limits{}, nil
		})
		inner := outer.InTurns(Limits{}, nil)
		time.Sleep(time.Second)
		if err := inner.Yield(); err != nil || inner.UnpausedTime() != time.Second || inner.WorkerTime() != time.Minute+time.Second {
			t.Errorf("%v of %v, and %v", inner.UnpausedTime(), inner.WorkerTime(), err)
		}
	})
}
