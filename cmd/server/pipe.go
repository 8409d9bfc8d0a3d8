package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"slidesolver/internal/local"
	"slidesolver/internal/service"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

// pipeCommand is the other end of bindings/python, which carries the program, so
// the two always change together. Any number of requests may be under way.
//
// A request is the line "TAG TARGET OTHERS LENGTH" and then a body of that length. Its target is a route,
// perhaps with a query, or "cancel", which drops the request with that tag. OTHERS counts those that are
// under way. Each line of an answer comes as "TAG JSON". A request that fails gets one, {"error": PROBLEM}.
type pipeCommand struct{}

// Run ends with its input, so that it never outlives the program that started it.
func (pipeCommand) Run(shared *resources, std streams) error {
	interrupted, work, _ := shared.startLocal(std.err)
	// A terminal's Ctrl-C is for the caller to handle. But on Windows only this process's end can wake it from a read.
	if runtime.GOOS != "windows" {
		signal.Ignore(os.Interrupt)
	}
	runtime.GOMAXPROCS(work.Config.Workers + 1) // so that a new request is read while all workers are busy
	ctx, abandon := context.WithCancel(context.Background())
	p := &pipe{
		ctx: ctx, service: work, in: bufio.NewReader(std.in), out: bufio.NewWriterSize(std.out, 64<<10),
		running: map[string]context.CancelFunc{}, ended: make(chan error, 1),
	}
	defer work.Tables.Close() // which removes half-written files
	defer abandon()
	go p.serve()
	select {
	case <-interrupted.Done():
		return exitError{code: exitLimitReached}
	case err := <-p.ended:
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil
		}
		return badInput("reading a request: %v", err)
	}
}

type pipe struct {
	ctx     context.Context
	service *service.Service
	in      *bufio.Reader
	ended   chan error

	writing sync.Mutex
	out     *bufio.Writer

	mu      sync.Mutex
	running map[string]context.CancelFunc
}

// serve reads requests and answers each itself, since waking another thread takes longer than a small board
// does. If one takes a while, or its sender has more going on, another goroutine takes over the reading.
func (p *pipe) serve() {
	const longestAlone = time.Millisecond
	relief := time.AfterFunc(limit.Forever, p.serve)
	for relief.Stop() {
		next, err := p.read()
		if err != nil {
			p.ended <- err
			return
		}
		ctx, cancel := context.WithCancel(p.ctx)
		p.replace(next.tag, cancel)
		if next.others == 0 {
			relief.Reset(longestAlone)
		} else {
			relief.Reset(0)
		}
		if next.target != "cancel" {
			p.answer(ctx, next.tag, next.target, next.body)
		}
		p.replace(next.tag, nil)
	}
}

func (p *pipe) answer(ctx context.Context, tag, target string, body []byte) {
	route, query, _ := strings.Cut(target, "?")
	failure := local.Run(p.service, func(request *service.Request) *wire.Error {
		input := wire.Input{Body: body, Query: query}
		if route == "/batch" {
			return p.batch(ctx, tag, request, input)
		}
		reply, err := local.Answer(ctx, request, route, input)
		if err == nil {
			p.write(tag, reply.WriteJSON)
		}
		return err
	})
	if failure != nil {
		p.write(tag, func(out io.Writer) error { return wire.Line{}.WriteJSON(out, wire.Outcome{Err: failure}) })
	}
	p.flush()
}

type pipedRequest struct {
	tag, target string
	others      int
	body        []byte
}

func (p *pipe) read() (next pipedRequest, err error) {
	head, err := p.in.ReadSlice('\n')
	if err != nil {
		return next, err
	}
	words := strings.Fields(string(head))
	if len(words) != 4 {
		return next, fmt.Errorf("%q is not a tag, a target and two numbers", wire.Excerpt(bytes.TrimSpace(head)))
	}
	others, othersErr := strconv.Atoi(words[2])
	length, lengthErr := strconv.ParseUint(words[3], 10, 31)
	if err := errors.Join(othersErr, lengthErr); err != nil {
		return next, err
	}
	next = pipedRequest{words[0], words[1], others, make([]byte, length)}
	_, err = io.ReadFull(p.in, next.body)
	return next, err
}

// replace cancels the request that has a tag, and gives the tag to another or to none.
func (p *pipe) replace(tag string, cancel context.CancelFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if earlier := p.running[tag]; earlier != nil {
		earlier()
	}
	if p.running[tag] = cancel; cancel == nil {
		delete(p.running, tag)
	}
}

func (p *pipe) batch(ctx context.Context, tag string, request *service.Request, input wire.Input) *wire.Error {
	batch, err := request.ReadBatch(ctx, input)
	if err != nil {
		return err
	}
	batch.Flush = p.flush
	batch.Write = func(line wire.Line, outcome wire.Outcome) {
		p.write(tag, func(out io.Writer) error { return line.WriteJSON(out, outcome) })
	}
	return request.Batch(ctx, batch)
}

// write drops its errors: a reader that has gone has closed the input too, and that ends the command.
func (p *pipe) write(tag string, writeJSON func(io.Writer) error) {
	p.writing.Lock()
	defer p.writing.Unlock()
	_, _ = p.out.WriteString(tag + " ")
	_ = writeJSON(p.out)
	_ = p.out.WriteByte('\n')
}

func (p *pipe) flush() {
	p.writing.Lock()
	defer p.writing.Unlock()
	_ = p.out.Flush()
}
