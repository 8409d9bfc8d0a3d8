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
	"slidesolver/internal/phrase"
	"slidesolver/internal/service"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

// pipeCommand is the other end of bindings/python, which carries the program, so
// the two always change together. Any number of requests may be under way.
//
// A message is the line "TAG TARGET OTHERS LENGTH" and then a body of that length. Its target is a route,
// perhaps with a query, or "cancel", which drops the request with that tag. OTHERS counts the requests that
// are under way beside it. A batch takes more lines from each further message with its tag, until it is cancelled.
// Each line of an answer comes as "TAG JSON". A request that fails gets one, {"error": PROBLEM}.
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
		wording: local.Wording("Solver(memory=...)"), ended: make(chan error, 1),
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
	wording phrase.Wording
	in      *bufio.Reader
	ended   chan error

	writing sync.Mutex
	out     *bufio.Writer

	running sync.Map // of *pipedRequest, by tag
}

type message struct {
	tag, target string
	others      int
	body        []byte
}

// pipedRequest is one that is under way. For a batch, it is also the source of the lines.
type pipedRequest struct {
	message
	ctx    context.Context
	cancel context.CancelFunc
	// later has the bodies that are to follow the present one. A sender keeps only a few ahead.
	later chan []byte
}

// serve reads requests and answers each itself, since waking another thread takes longer than a small board
// does. If one takes a while, or its sender has more going on, another goroutine takes over the reading.
func (p *pipe) serve() {
	const longestAlone = time.Millisecond
	relief := time.AfterFunc(limit.Forever, p.serve)
	for relief.Stop() {
		r, err := p.nextRequest()
		switch {
		case err != nil:
			p.ended <- err
			return
		case r.others == 0:
			relief.Reset(longestAlone)
		default:
			relief.Reset(0)
		}
		if err := local.Run(p.service, func(request *service.Request) *wire.Error { return p.answer(r, request) }); err != nil {
			p.write(r.tag, func(out io.Writer) error { return wire.Line{}.WriteJSON(out, wire.Outcome{Err: err.In(p.wording)}) })
		}
		p.flush()
		r.cancel()
		p.running.Delete(r.tag)
	}
}

// nextRequest also hands on the messages for requests that are under way.
func (p *pipe) nextRequest() (*pipedRequest, error) {
	for {
		m, err := p.readMessage()
		if err != nil {
			return nil, err
		}
		found, _ := p.running.Load(m.tag)
		switch r, isRunning := found.(*pipedRequest); {
		case m.target == "cancel":
			if isRunning {
				r.cancel()
			}
		case isRunning:
			select {
			case r.later <- m.body:
			case <-r.ctx.Done():
			}
		default:
			r = &pipedRequest{message: m, later: make(chan []byte, 8)}
			r.ctx, r.cancel = context.WithCancel(p.ctx)
			p.running.Store(m.tag, r)
			return r, nil
		}
	}
}

func (p *pipe) readMessage() (m message, err error) {
	head, err := p.in.ReadSlice('\n')
	if err != nil {
		return m, err
	}
	words := strings.Fields(string(head))
	if len(words) != 4 {
		return m, fmt.Errorf("%q is not a tag, a target and two numbers", wire.Excerpt(bytes.TrimSpace(head)))
	}
	others, othersErr := strconv.Atoi(words[2])
	length, lengthErr := strconv.ParseUint(words[3], 10, 31)
	if err := errors.Join(othersErr, lengthErr); err != nil {
		return m, err
	}
	m = message{words[0], words[1], others, make([]byte, length)}
	_, err = io.ReadFull(p.in, m.body)
	return m, err
}

func (p *pipe) answer(r *pipedRequest, request *service.Request) *wire.Error {
	route, query, _ := strings.Cut(r.target, "?")
	if route != "/batch" {
		reply, err := local.Answer(r.ctx, request, route, wire.Input{Body: r.body, Query: query}, p.wording)
		if err == nil {
			p.write(r.tag, reply.WriteJSON)
		}
		return err
	}
	lines, err := wire.OpenLines(wire.NewStream(r, true), wire.Input{Query: query}, p.service.Config.Caps)
	if err != nil {
		return err
	}
	return request.Batch(r.ctx, service.Batch{Lines: lines.All, Flush: p.flush, Write: func(line wire.Line, outcome wire.Outcome) {
		p.write(r.tag, func(out io.Writer) error { return line.WriteJSON(out, outcome.In(p.wording)) })
	}})
}

func (r *pipedRequest) Read(into []byte) (int, error) {
	for len(r.body) == 0 {
		select {
		case r.body = <-r.later:
		case <-r.ctx.Done():
			return 0, io.EOF
		}
	}
	length := copy(into, r.body)
	r.body = r.body[length:]
	return length, nil
}

// write drops its errors: a reader that has gone has closed the input too, and that ends the command.
func (p *pipe) write(tag string, writeJSON func(io.Writer) error) {
	p.writing.Lock()
	defer p.writing.Unlock()
	if p.ctx.Err() != nil {
		return // the caller sends again what gets no answer, and would take this for one
	}
	_, _ = p.out.WriteString(tag + " ")
	_ = writeJSON(p.out)
	_ = p.out.WriteByte('\n')
}

func (p *pipe) flush() {
	p.writing.Lock()
	defer p.writing.Unlock()
	_ = p.out.Flush()
}
