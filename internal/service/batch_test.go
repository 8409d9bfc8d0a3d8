package service

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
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

func TestALineWaitsForTheMemoryOfEarlierAnswers(t *testing.T) {
	// There is room for one of these solutions, of a million moves, and not for two.
	s := New(Config{Ledger: memory.NewLedger(4 << 20), Workers: 1, Caps: wire.Caps{Timeout: time.Minute, Nodes: 1e9}})
	defer s.Tables.Close()
	request, _ := s.Open(Origin{})
	defer request.Close()
	board := sliding.NewShuffler(1).Solvable(sliding.BlankLast.Board(sliding.Shape{Width: 600, Height: 2}))
	line := wire.Line{Input: wire.Input{Body: []byte(board.String()), Query: "algorithm=construct"}}
	solved := 0
	err := request.Batch(t.Context(), Batch{Lines: slices.Values([]wire.Line{line, line, line}), MostLines: 3, Flush: func() {}, Write: func(_ wire.Line, outcome wire.Outcome) {
		time.Sleep(50 * time.Millisecond) // as a slow reader does
		if outcome.Err == nil && outcome.Answer.Length() > 0 {
			solved++
		}
	}})
	if err != nil || solved != 3 {
		t.Errorf("%d lines were solved: %v", solved, err)
	}
}

// BenchmarkBatch takes 3x3 boards from each kind of file to their records, on one worker.
func BenchmarkBatch(b *testing.B) {
	const count = 20_000
	for name, c := range map[string]struct {
		header, row, separator string
		isCSV                  bool
	}{
		"JSON Lines": {row: `{"id": %d, "board": [%s]}`, separator: ", "},
		"cells":      {"id,c0,c1,c2,c3,c4,c5,c6,c7,c8,split\n", "%d,%s,train", ",", true},
		"lists":      {"id,board,score\n", `3fa85f64-5717-4562-b3fc-%012d,"[%s]",0.5`, ", ", true},
		"digits":     {"id,board\n", "%d,%s", "", true},
	} {
		body, shuffler := []byte(c.header), sliding.NewShuffler(1)
		for id := range count {
			board := shuffler.Solvable(sliding.BlankLast.Board(sliding.Shape{Width: 3, Height: 3}))
			body = fmt.Appendf(body, c.row+"\n", id, strings.NewReplacer(" ", c.separator, "/", c.separator).Replace(board.String()))
		}
		b.Run(name, func(b *testing.B) {
			s := New(Config{Ledger: memory.NewLedger(256 << 20), Workers: 1, Caps: wire.Caps{Timeout: time.Minute, Nodes: 1e9}})
			defer s.Tables.Close()
			for b.Loop() {
				request, _ := s.Open(Origin{})
				lines, _ := wire.OpenLines(wire.NewStream(bytes.NewReader(body), false), wire.Input{}, s.Config.Caps)
				records, out := wire.NewRecords(c.isCSV, lines), bufio.NewWriter(io.Discard)
				_ = request.Batch(b.Context(), Batch{Lines: lines.All, Flush: func() {}, Write: func(line wire.Line, outcome wire.Outcome) {
					if records.Write(out, line, outcome) != nil || outcome.Err != nil {
						b.Fatal(outcome.Err)
					}
				}})
				request.Close()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/board")
		})
	}
}
