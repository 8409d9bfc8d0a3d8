package handlers

import (
	"errors"
	"io"
	"net"
	"os"
	"runtime/debug"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/service"
	"slidesolver/internal/wire"
)

// An earlier body stays resident after the ledger has it back, until it is collected.
// So garbage is collected before a buffer this large, which costs less than receiving it.
const collectBefore = 8 << 20

// readBody reads the body, of up to limit bytes both as it is sent and once it is unpacked.
func (c *call) readBody(request *service.Request, limit int64) ([]byte, *wire.Error) {
	isGzipped, err := c.isBodyGzipped()
	if err != nil {
		return nil, err
	}
	body, err := c.receive(request, limit)
	if err != nil || !isGzipped || len(body) == 0 {
		return body, err
	}
	return request.Gunzip(c.request.Context(), body, limit)
}

// receive doubles its buffer as the bytes arrive, so that a sender who stalls holds
// at most twice what it has sent. But then the last copy adds a half to the body's
// peak. So one body of a declared size at a time grows eightfold, and adds an eighth.
func (c *call) receive(request *service.Request, limit int64) ([]byte, *wire.Error) {
	size, growthBits := c.request.ContentLength, 1
	switch {
	case size > limit:
		return nil, wire.TooLarge(limit)
	case size == 0:
		// net/http is watching the connection already, and a deadline would cancel the request.
		c.bodyRead = true
		return nil, nil
	case size < 0:
		size = limit
	case size > memory.Unreserved && c.server.growingFast.TryLock():
		defer c.server.growingFast.Unlock()
		growthBits = 3
	}
	halvings := 0
	for size>>halvings > memory.Unreserved {
		halvings += growthBits
	}
	// Each buffer has one byte to spare, to tell a body that fits from one that does not.
	body, reserved := make([]byte, 0, size>>halvings+1), int64(0)
	sending := stallTimer{limit: c.server.config.StallLimits.Sender}
	for {
		var err *wire.Error
		if body, err = c.fill(body, &sending); err != nil {
			return nil, err
		}
		if int64(len(body)) > limit || !c.bodyRead && halvings == 0 {
			return nil, wire.TooLarge(limit)
		}
		if c.bodyRead {
			return body, nil
		}
		halvings -= growthBits
		capacity := size>>halvings + 1
		if err := request.Reserve(capacity); err != nil {
			return nil, err
		}
		if capacity >= collectBefore {
			debug.FreeOSMemory()
		}
		body = append(make([]byte, 0, capacity), body...)
		request.Release(reserved)
		reserved = capacity
	}
}

// fill reads until the buffer is full or the body has ended.
func (c *call) fill(body []byte, sending *stallTimer) ([]byte, *wire.Error) {
	for len(body) < cap(body) && !c.bodyRead {
		started := time.Now()
		c.conn.touch(started)
		if len(body) > 0 { // until then, the server's first deadline holds
			_ = c.control().SetReadDeadline(sending.deadline(started))
		}
		n, err := c.request.Body.Read(body[len(body):cap(body)])
		sending.moved(n, time.Since(started))
		body = body[:len(body)+n]
		switch {
		case err == nil:
		case errors.Is(err, io.EOF):
			c.bodyRead = true
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, wire.Errorf(wire.SlowRequest, "the body came too slowly, or stopped for %v", sending.limit)
		case errors.Is(err, net.ErrClosed):
			return nil, wire.Errorf(wire.SlowRequest, "the connection was closed before the body had come")
		default:
			return nil, wire.Errorf(wire.InvalidJSON, "the body could not be read to its end: %v", err)
		}
	}
	return body, nil
}

// minRate is the bytes a second that a client must keep up on average.
const minRate = 8 << 10

// StallLimits is how long the server waits for a client that has stalled.
type StallLimits struct {
	Sender time.Duration
	// Reader should be the longer, because the system wakes a blocked writer only
	// once a good part of its buffer is free.
	Reader time.Duration
}

// DefaultStallLimits suits clients on any working network.
func DefaultStallLimits() StallLimits {
	return StallLimits{Sender: 10 * time.Second, Reader: 30 * time.Second}
}

// stallTimer sets the deadlines of one transfer. Waiting runs it towards its limit
// and each byte winds it back a little, so a trickle is cut off as a stall is.
type stallTimer struct{ limit, stalled time.Duration }

func (t *stallTimer) deadline(now time.Time) time.Time { return now.Add(t.limit - t.stalled) }

func (t *stallTimer) moved(bytes int, waited time.Duration) {
	t.stalled = max(0, t.stalled+waited-time.Duration(bytes)*time.Second/minRate)
}
