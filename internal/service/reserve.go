package service

import (
	"context"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/phrase"
	"slidesolver/internal/pool"
	"slidesolver/internal/wire"
)

// This file is what a request does about memory: for its body and its answer, and when its search finds none.

// Reserve reserves bytes that are about to be allocated for the request's body.
// They are held until Release, or until the body has been read.
func (r *Request) Reserve(bytes int64) *wire.Error {
	// A large search gives its memory back just after its answer has gone.
	const tries, pause = 50, 10 * time.Millisecond
	for range tries {
		switch {
		case r.tryReserve(bytes):
			return nil
		case r.othersHoldMemory():
			return r.classify(pool.ErrNoMemory)
		}
		time.Sleep(pause)
	}
	return wire.Errorf(wire.BodyTooLarge, "the %s does not fit in the memory that this %s has; send less, or raise %s", phrase.Body, phrase.Server, phrase.Memory)
}

// Release ends a part of the reservation early.
func (r *Request) Release(bytes int64) {
	if bytes != 0 {
		r.service.Config.Ledger.Release(bytes)
		r.count(-bytes)
	}
}

func (r *Request) releaseAll() { r.Release(r.reserved.Load()) }

func (r *Request) count(bytes int64) {
	r.reserved.Add(bytes)
	r.service.reserved.Add(bytes)
}

func (r *Request) tryReserve(bytes int64) bool {
	if bytes == 0 {
		return true
	}
	if r.service.Config.Ledger.ReserveTransfer(r.reserved.Load(), bytes) != nil {
		return false
	}
	r.count(bytes)
	return true
}

// adopt accounts for bytes that cannot be refused, and reports whether they were within their share.
func (r *Request) adopt(bytes int64) bool {
	if r.tryReserve(bytes) {
		return true
	}
	r.service.Config.Ledger.Adopt(bytes)
	r.count(bytes)
	return false
}

// readingCost is what to reserve while a request is decoded from this body.
func readingCost(body []byte) int64 {
	if len(body) <= memory.Unreserved {
		return 0
	}
	return wire.ReadingCost(body)
}

// hold accounts for what a request keeps beside its searches' own memory, until release is
// called. That is not refused, as it is less than reading the request has just been given.
func (r *Request) hold(bytes int64) (release func()) {
	if bytes <= memory.Unreserved {
		return func() {}
	}
	r.adopt(bytes)
	return func() { r.Release(bytes) }
}

// keepAnswer reserves an answer for as long as its client takes to read it. If
// others have left no room for it, it returns the refusal.
func (r *Request) keepAnswer(bytes int64) error {
	if bytes > memory.Unreserved && !r.adopt(bytes) && r.othersHoldMemory() {
		return pool.ErrNoMemory
	}
	return nil
}

// othersHoldMemory reports that other work holds enough memory for waiting, or
// asking again later, to help. Tables do not count, because they stay.
func (r *Request) othersHoldMemory() bool {
	s := r.service
	if s.Load().Requests <= 1 && s.searches.Load() == 0 {
		return false
	}
	staying := r.reserved.Load()
	for _, table := range s.Tables.Loaded() {
		staying += table.Bytes
	}
	return s.Config.Ledger.IsWorthWaitingFor(s.Config.Ledger.Used() - staying)
}

// awaitMemory gives up the worker until others have freed some memory, and reports
// whether they did before the deadline.
func (r *Request) awaitMemory(ctx context.Context, permit *pool.Permit, deadline time.Time) bool {
	const pause = 50 * time.Millisecond
	permit.Idle()
	ledger := r.service.Config.Ledger
	for peak := ledger.Used(); time.Until(deadline) > pause; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pause):
		}
		used := ledger.Used()
		if peak = max(peak, used); ledger.IsWorthWaitingFor(peak-used) || !r.othersHoldMemory() {
			return true
		}
	}
	return false
}
