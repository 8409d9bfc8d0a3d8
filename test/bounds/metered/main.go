// Metered is a server on one worker that counts its own work and memory. It must be built
// with -cover -covermode=atomic: the coverage counters are what counts the work.
//
// It takes a reading wherever the server lets others run: when a time slice ends, and when it
// reads or writes a connection. A GET at -meter-addr gives the worst readings since the last.
package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"runtime"
	"runtime/coverage"
	"runtime/metrics"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"slidesolver/internal/handlers"
	"slidesolver/internal/memory"
	"slidesolver/internal/service"
	"slidesolver/internal/solver/tablecache"
	"slidesolver/internal/wire"
	"slidesolver/test/bounds"
)

func main() {
	addr, meterAddr := flag.String("addr", "", "the server's address"), flag.String("meter-addr", "", "the meter's address")
	flag.Parse()
	ledger := memory.NewPlan(128 << 20).Ledger
	m := &meter{ledger: ledger}
	work := service.New(service.Config{
		Ledger: ledger, Tables: tablecache.Config{Ledger: ledger, BuildsOnlyAhead: true},
		Workers: 1, Queue: 1, Caps: wire.Caps{Timeout: time.Minute, Nodes: 1e9}, AfterSlice: m.read,
	})
	m.isBusy = func() bool { return work.Load().Requests > 0 }
	server, err := handlers.New(work, handlers.Config{
		Log: zerolog.New(log.Writer()).Level(zerolog.ErrorLevel), Connections: 10, MaxBatchTime: time.Minute, StallLimits: handlers.DefaultStallLimits(),
	})
	if err != nil {
		log.Fatal(err)
	}
	server.SetReady()
	meterListener := listen(*meterAddr)
	go func() { log.Fatal(http.Serve(meterListener, m)) }()
	log.Fatal(server.Serve(meteredListener{listen(*addr), m}))
}

func listen(addr string) net.Listener {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		log.Fatal(err)
	}
	return listener
}

type meter struct {
	ledger *memory.Ledger
	isBusy func() bool

	mu       sync.Mutex
	worst    bounds.Reading
	counters bytes.Buffer
	// atRest is what the heap held unreserved before the request, and tables what was reserved then.
	atRest, tables int64
	// These two are from the last reading.
	allocated, reserved int64
}

func (m *meter) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	for m.isBusy() { // a client has its answer a moment before the server lets go of it
		time.Sleep(time.Millisecond)
	}
	m.read()
	m.mu.Lock()
	defer m.mu.Unlock()
	_ = json.NewEncoder(w).Encode(m.worst) // the test notices a failure
	runtime.GC()
	runtime.GC() // which empties the pools that the first one left
	m.worst, m.atRest, m.tables = bounds.Reading{}, m.unreserved(), m.ledger.Used()
}

func (m *meter) read() {
	m.mu.Lock()
	defer m.mu.Unlock()
	allocated, mapped, reserved := heapMetric("/gc/heap/allocs:bytes"), memory.Mapped(), m.ledger.Used()
	note(&m.worst.Work, m.blocksRun())
	note(&m.worst.Allocated, allocated-m.allocated-max(reserved-m.tables, m.reserved-m.tables, 0))
	// Only a collection tells garbage from what is held, and it is slow.
	if m.unreserved()-m.atRest > max(m.worst.Held.Count, bounds.MostHeld) {
		runtime.GC()
		// Other goroutines go on meanwhile. What they allocate outlives this collection, and they may reserve or release.
		meanwhile := heapMetric("/gc/heap/allocs:bytes") - allocated
		note(&m.worst.Held, heapMetric("/gc/heap/live:bytes")-meanwhile+min(mapped-reserved, memory.Mapped()-m.ledger.Used())-m.atRest)
	}
	m.allocated, m.reserved = heapMetric("/gc/heap/allocs:bytes"), reserved
}

func note(worst *bounds.Peak, count int64) {
	if count <= worst.Count {
		return
	}
	var callers [32]uintptr
	*worst = bounds.Peak{Count: count}
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if _, file, isOurs := strings.Cut(frame.File, "/internal/"); isOurs && !strings.HasPrefix(file, "pool/") && !strings.Contains(file, "/limit/") {
			worst.Where += fmt.Sprintf(" %s:%d", file, frame.Line)
		}
	}
}

// unreserved includes garbage.
func (m *meter) unreserved() int64 {
	return heapMetric("/memory/classes/heap/objects:bytes") + memory.Mapped() - m.ledger.Used()
}

func heapMetric(name string) int64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64())
}

// blocksRun counts the basic blocks that have run since its last call. Between a header and a footer, the
// counters are written as varints. The few small numbers that name their functions are counted with them.
func (m *meter) blocksRun() (blocks int64) {
	const headerBytes, footerBytes = 48, 16
	m.counters.Reset()
	if err := coverage.WriteCounters(&m.counters); err != nil {
		log.Fatal(err)
	}
	_ = coverage.ClearCounters() // which fails only where writing does
	for rest := m.counters.Bytes()[headerBytes : m.counters.Len()-footerBytes]; len(rest) > 0; {
		count, size := binary.Uvarint(rest)
		blocks, rest = blocks+int64(count), rest[max(size, 1):]
	}
	return blocks
}

type meteredListener struct {
	net.Listener
	meter *meter
}

func (l meteredListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return &meteredConn{Conn: conn, meter: l.meter}, err
}

type meteredConn struct {
	net.Conn
	meter *meter
}

func (c *meteredConn) Read(into []byte) (int, error) {
	c.meter.read()
	return c.Conn.Read(into)
}

func (c *meteredConn) Write(data []byte) (int, error) {
	c.meter.read()
	return c.Conn.Write(data)
}
