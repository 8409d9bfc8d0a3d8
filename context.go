package slidesolver

import (
	"context"
	"errors"
	"sync"

	"slidesolver/internal/solver/limit"
)

// callContext ends when the solver is closed or the caller cancels, and in both cases with the
// cause limit.Shutdown: the service takes any other to mean that nobody waits for the answer.
//
// Joining two contexts takes a hundredth of a 4x4's time, and most calls only ever ask for Err. So that is put off.
type callContext struct {
	context.Context // the solver's lifetime
	caller          context.Context

	joining sync.Once
	joined  context.Context
	stop    context.CancelCauseFunc
	detach  func() bool
}

func (c *callContext) isCancelled() bool { return errors.Is(c.caller.Err(), context.Canceled) }

func (c *callContext) Err() error {
	if c.Context.Err() == nil && !c.isCancelled() {
		return nil
	}
	return c.join().Err()
}

func (c *callContext) Done() <-chan struct{} { return c.join().Done() }

// Value is also how package context finds the cause.
func (c *callContext) Value(key any) any { return c.join().Value(key) }

func (c *callContext) join() context.Context {
	c.joining.Do(func() {
		c.joined, c.stop = context.WithCancelCause(c.Context)
		interrupt := func() {
			if c.isCancelled() {
				c.stop(limit.Shutdown)
			}
		}
		interrupt()
		c.detach = context.AfterFunc(c.caller, interrupt)
	})
	return c.joined
}

// release is for when all of the call's threads have ended.
func (c *callContext) release() {
	if c.joined != nil {
		c.detach()
		c.stop(nil)
	}
}
