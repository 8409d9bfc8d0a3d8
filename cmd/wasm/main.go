//go:build js

// Command wasm answers the API's requests for JavaScript. bindings/js/src/host.js runs it in a worker.
package main

import (
	"context"
	"runtime/debug"
	"strings"
	"syscall/js"
	"time"

	"slidesolver/internal/local"
	"slidesolver/internal/memory"
	"slidesolver/internal/service"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/tablecache"
	"slidesolver/internal/wire"
)

// eventInterval is how long searches run before the worker hears of new requests and aborts.
const eventInterval = 8 * time.Millisecond

// program needs no locks, since WebAssembly runs one goroutine at a time, each until it blocks.
type program struct {
	host    js.Value
	service *service.Service
	running map[int]context.CancelCauseFunc
	// resume is what the host calls once it has handled its events.
	resume     js.Func
	resumed    chan struct{}
	lastEvents time.Time
}

func main() {
	p := &program{host: js.Global().Get("slidesolverHost"), running: map[int]context.CancelCauseFunc{}, resumed: make(chan struct{}, 1)}
	p.resume = callback(func([]js.Value) { p.resumed <- struct{}{} })
	plan := memory.NewPlan(int64(p.host.Get("memoryBytes").Float()))
	debug.SetMemoryLimit(plan.Total - memory.ProgramBytes)
	p.service = local.New(service.Config{
		Ledger: plan.Ledger, Tables: tablecache.Config{Ledger: plan.Ledger}, Workers: 1, AfterSlice: p.admitEvents,
	})
	p.host.Call("ready", callback(p.start), callback(p.abort))
	select {}
}

func callback(run func(args []js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		run(args)
		return nil
	})
}

// admitEvents now and then blocks the one goroutine that may run. Only then does Go return to the event loop.
func (p *program) admitEvents() {
	if time.Since(p.lastEvents) >= eventInterval {
		p.host.Call("afterEvents", p.resume)
		<-p.resumed
		p.lastEvents = time.Now()
	}
}

// start takes a request's tag, route and body.
func (p *program) start(args []js.Value) {
	tag, route, input := args[0].Int(), args[1].String(), wire.Input{Body: []byte(args[2].String())}
	ctx, cancel := context.WithCancelCause(context.Background())
	p.running[tag] = cancel
	go func() {
		defer delete(p.running, tag)
		var text strings.Builder // which takes all
		wording := local.Wording("memoryBytes")
		err := local.Run(p.service, func(request *service.Request) *wire.Error {
			reply, err := local.Answer(ctx, request, route, input, wording)
			if err == nil {
				_ = reply.WriteJSON(&text)
			}
			return err
		})
		if err != nil {
			_ = err.In(wording).Problem().WriteJSON(&text)
		}
		p.host.Call("reply", tag, text.String(), err != nil)
	}()
}

// abort takes the tag of a request, and asks for its best answer so far.
func (p *program) abort(args []js.Value) {
	if cancel := p.running[args[0].Int()]; cancel != nil {
		cancel(limit.Shutdown)
	}
}
