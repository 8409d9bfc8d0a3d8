package tablecache

import (
	"errors"
	"time"

	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/search"
)

// This file measures a search's work for the policy in demand.go.

// user is the search that holds a lease.
type user struct {
	limiter *limit.Limiter
	// since is the limiter's UnpausedTime when the lease began.
	since time.Duration
	// spare is the lease that Spare took last, and wanted the class that it has asked stronger tables for.
	spare  *Lease
	wanted Class
}

// Use runs a search with the lease that Acquire gives, and counts its work toward stronger tables. A search
// that breaks off with search.ErrInterrupted, because the lease is Superseded, is run again with those.
func (c *Cache) Use(l *limit.Limiter, class Class, run func(*Lease) error) error {
	for {
		lease, err := c.Acquire(l, class)
		if err == nil {
			err = lease.during(l, run)
		}
		if !errors.Is(err, search.ErrInterrupted) {
			return err
		}
	}
}

func (l *Lease) during(limiter *limit.Limiter, run func(*Lease) error) error {
	defer func() {
		l.spare.Release()
		l.Release()
	}()
	l.limiter, l.since = limiter, limiter.UnpausedTime()
	l.Demand(0) // for the searches that came before
	stop := run(l)
	if !l.isStrongest() {
		l.cache.Charge(l.set.class, l.work())
	}
	if l.wanted != nil {
		l.cache.Charge(l.wanted, l.work()/2)
	}
	return stop
}

// Demand is the cache's, for a search within Use that will take so many times its work so far.
func (l *Lease) Demand(times int) (worthWaitingFor <-chan struct{}) {
	if l.isStrongest() {
		return nil
	}
	return l.cache.Demand(Need{Class: l.set.class}, time.Duration(times)*l.work(), l.workLeft())
}

// Spare gives a search within Use the tables for searching from the other end, if any are in memory. They last until
// it gives others. On average they halve a proof, so a long one asks for large ones, once it has large ones itself.
func (l *Lease) Spare(class Class) Tables {
	const longNodes = 1_000_000 // a smaller proof would end before they were loaded
	if l.IsLarge() && class != l.set.class && l.limiter.Expanded() >= longNodes {
		l.wanted = class
		l.cache.Demand(Need{Class: class, IsSpare: true}, 2*l.work(), l.workLeft()/2)
	}
	if next := l.cache.TryAcquire(class); next != nil {
		l.spare.Release()
		l.spare = next
		return next.Tables
	}
	return Tables{}
}

func (u *user) work() time.Duration { return u.limiter.UnpausedTime() - u.since }

// workLeft takes the search to keep as many threads as it has had.
func (u *user) workLeft() time.Duration {
	const longEnough = 24 * time.Hour
	threads := float64(u.limiter.WorkerTime()+1) / float64(u.limiter.Effort().Elapsed+1)
	return time.Duration(float64(min(u.limiter.TimeLeft(), longEnough)) * threads)
}
