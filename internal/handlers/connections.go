package handlers

import (
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// sendBuffer bounds what the kernel holds for a client that does not read. A
// container is charged for it, and left alone it grows to megabytes.
const sendBuffer = 128 << 10

// connections bounds the open connections, each of which costs a file descriptor
// and memory that no ledger covers.
//
// At the limit, a new connection takes the place of one that waits for its client:
// idle, or with half a request sent. Those whose request the service is running are
// never closed, so they are kept to less than the limit. A probe then always gets in.
type connections struct {
	limit   int
	onEvict func()
	working atomic.Int64

	mu   sync.Mutex
	open map[net.Conn]*connection
}

type connection struct {
	opened time.Time
	// activeAt is when bytes last moved, as the time since it was opened.
	activeAt atomic.Int64
	// workingFor is the caller whose request the service is running, or nil.
	workingFor atomic.Pointer[string]
}

func (c *connection) touch(now time.Time) { c.activeAt.Store(int64(now.Sub(c.opened))) }

// isNew reports that no request has come on the connection yet.
func (c *connection) isNew() bool { return c.activeAt.Load() == 0 }

func (c *connection) lastActive() time.Time { return c.opened.Add(time.Duration(c.activeAt.Load())) }

type connectionKey struct{}

func connectionOf(r *http.Request) *connection {
	conn, _ := r.Context().Value(connectionKey{}).(*connection) // accept has put it there
	return conn
}

func newConnections(limit int, onEvict func()) *connections {
	return &connections{limit: limit, onEvict: onEvict, open: map[net.Conn]*connection{}}
}

// accept is the server's ConnContext.
func (c *connections) accept(ctx context.Context, socket net.Conn) context.Context {
	if tcp, isTCP := socket.(*net.TCPConn); isTCP {
		_ = tcp.SetWriteBuffer(sendBuffer) // a refusal leaves the system's size
	}
	conn := &connection{opened: time.Now()}
	c.mu.Lock()
	c.open[socket] = conn
	var evicted net.Conn
	if len(c.open) > c.limit {
		evicted = c.longestQuiet()
		delete(c.open, evicted)
	}
	c.mu.Unlock()
	if evicted != nil {
		c.onEvict()
		_ = evicted.Close()
	}
	return context.WithValue(ctx, connectionKey{}, conn)
}

// longestQuiet looks at a sample, which the map's random order gives. That spares
// every request the lock of an ordered list. It needs c.mu.
func (c *connections) longestQuiet() (quietest net.Conn) {
	const sample = 256
	var since time.Time
	seen := 0
	for socket, conn := range c.open {
		if conn.workingFor.Load() != nil {
			continue
		}
		if active := conn.lastActive(); quietest == nil || active.Before(since) {
			quietest, since = socket, active
		}
		if seen++; seen == sample {
			break
		}
	}
	return quietest
}

// forgetClosed is the server's ConnState.
func (c *connections) forgetClosed(socket net.Conn, state http.ConnState) {
	if state == http.StateClosed || state == http.StateHijacked {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.open, socket)
	}
}

func (c *connections) count() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return int64(len(c.open))
}

// startWork keeps a connection open until endWork, and reports whether it may.
// The last sixteenth of the connections never work. The sixteenth before it is for
// callers who hold fewer than are free, so that no one caller can shut the others out.
func (c *connections) startWork(conn *connection, caller *string) bool {
	kept := max(c.limit/16, 1)
	free := c.limit - kept - int(c.working.Add(1)-1)
	if free <= kept && free <= c.heldBy(*caller) {
		c.working.Add(-1)
		return false
	}
	conn.workingFor.Store(caller)
	return true
}

func (c *connections) endWork(conn *connection) {
	conn.workingFor.Store(nil)
	c.working.Add(-1)
}

func (c *connections) heldBy(caller string) (held int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.open {
		if holder := conn.workingFor.Load(); holder != nil && *holder == caller {
			held++
		}
	}
	return held
}
