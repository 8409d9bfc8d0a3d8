package service

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/wire"
)

// The routes' tests cover the rest of this package, through a real server.

func TestBatchReadsAnEndlessSourceOnlyAWindowAhead(t *testing.T) {
	const workers, wanted = 2, 3 * 2 * windowPerWorker
	ledger := memory.NewLedger(64 << 20)
	s := New(Config{Ledger: ledger, Workers: workers, Caps: wire.Caps{Timeout: time.Minute, Nodes: 1e9}})
	defer s.Tables.Close()
	request, _ := s.Open(Origin{})

	var read atomic.Int64
	endless := func(yield func(wire.Line) bool) {
		input := wire.Input{Body: []byte("1 2 3 / 4 0 6 / 7 5 8"), Query: "heuristic=manhattan"}
		for yield(wire.Line{Number: int(read.Load()) + 1, Input: input}) {
			read.Add(1)
		}
	}
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	written := 0
	err := request.Batch(ctx, Batch{
		Lines: endless,
		Flush: func() {},
		Write: func(line wire.Line, outcome wire.Outcome) {
			answer, err := outcome.Answer, outcome.Err
			written++
			if line.Number != written || written <= wanted && (err != nil || answer.Length() != 2 || answer.Heuristic != "manhattan") {
				t.Fatalf("result %d is for line %d: %+v, %v", written, line.Number, answer, err)
			}
			if ahead := int(read.Load()) - written; ahead > workers*windowPerWorker {
				t.Fatalf("%d lines were read ahead", ahead)
			}
			if written == wanted {
				leave()
			}
		},
	})
	request.Close()
	if err != nil || written < wanted || ledger.Used() != 0 || s.Pool.Stats().Busy != 0 {
		t.Errorf("%d lines gave %v, and left %d bytes and %+v", written, err, ledger.Used(), s.Pool.Stats())
	}
}
