package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/test/rig"
)

// batch sends the same 4x4 boards to one worker and to two, and then ten times as many.
func batch(l *lab) error {
	count := int(10_000 * l.duration / time.Minute)
	var servers [2]*rig.Server
	var took [2]time.Duration
	for i := range servers {
		server, err := rested(l.serve(largeContainer, "--workers", strconv.Itoa(i+1)))
		if err != nil {
			return err
		}
		defer server.Terminate()
		servers[i] = server
	}
	few, many := rig.RandomBatch(4, count), rig.RandomBatch(4, 10*count)
	var heldByFew int64 // on two workers, which run last
	for i, server := range servers {
		var err error
		if took[i], heldByFew, err = l.proveBatch(server, few); err != nil {
			return err
		}
	}
	ratio := took[1].Seconds() / took[0].Seconds()
	l.row(ratio <= 0.65, fmt.Sprintf("%d proofs, two workers to one", count), "at most 0.65",
		fmt.Sprintf("%.2f (%.2f s against %.2f s)", ratio, took[1].Seconds(), took[0].Seconds()))

	_, heldByMany, err := l.proveBatch(servers[1], many)
	if err != nil {
		return err
	}
	// The body is read whole, and the collector's peaks differ from cycle to cycle.
	const slack = 16 << 20
	l.row(heldByMany-heldByFew <= int64(len(many))+slack, "peak memory at ten times as many", "the body + 16 MiB more",
		fmt.Sprintf("%s, then %s with a body of %s", mebibytes(heldByFew), mebibytes(heldByMany), mebibytes(int64(len(many)))))
	return nil
}

// proveBatch fails unless every line is proven. It neither unpacks nor parses them, which would take a core from the workers.
func (l *lab) proveBatch(server *rig.Server, body string) (took time.Duration, held int64, err error) {
	started := time.Now()
	held, err = mostPrivate(server, func() error {
		response, err := server.Open(l.ctx, "/batch", body, "Accept-Encoding: identity")
		if err != nil {
			return err
		}
		defer response.Body.Close()
		proven, lines := 0, bufio.NewScanner(response.Body)
		lines.Buffer(make([]byte, 64<<10), 1<<20)
		for lines.Scan() && bytes.Contains(lines.Bytes(), []byte(`"optimal":true`)) {
			proven++
		}
		if took = time.Since(started); proven != strings.Count(body, "\n") {
			return fmt.Errorf("after %d proven lines came %.300q", proven, lines.Text())
		}
		return lines.Err()
	})
	return took, held, err
}

// levels asks for a hundred 4x4 boards at each distance, and has /solve confirm them.
func levels(l *lab, s *subject) error {
	const count = 100
	for _, distance := range []int{10, 30, 50, 60} {
		reply, err := s.OK(l.ctx, "/generate", fmt.Sprintf(`{"count": %d, "distance": %d}`, count, distance))
		if err != nil {
			return err
		}
		var generated struct{ Boards []rig.Search }
		if err := json.Unmarshal(reply.Body, &generated); err != nil {
			return err
		}
		confirmed := map[string]bool{}
		for _, search := range generated.Boards {
			answer, err := s.Solve(l.ctx, search)
			if err != nil {
				return err
			}
			if answer.Optimal && answer.Length == distance {
				confirmed[search.JSON()] = true
			}
		}
		l.row(len(confirmed) == count, fmt.Sprintf("%d boards at distance %d", count, distance), "all, inside the timeout",
			fmt.Sprintf("%d different ones confirmed, made in %.3f s", len(confirmed), reply.FirstByte.Seconds()))
	}
	return nil
}

// verify replays the answer to a 100x100 board.
func verify(l *lab, s *subject) error {
	reply, err := s.OK(l.ctx, "/solve", rig.Random(100, 1).JSON())
	if err != nil {
		return err
	}
	var solution struct {
		Board [][]sliding.Tile `json:"board"`
		Moves []string         `json:"moves"`
	}
	if err := json.Unmarshal(reply.Body, &solution); err != nil {
		return err
	}
	body, _ := json.Marshal(solution) // integers and strings always encode
	if reply, err = s.OK(l.ctx, "/verify", string(body)); err != nil {
		return err
	}
	var verdict struct{ Solved bool }
	err = json.Unmarshal(reply.Body, &verdict)
	l.row(verdict.Solved && reply.FirstByte < time.Second, "a 100x100 answer", "accepted in under 1s",
		fmt.Sprintf("solved: %t, %d moves in %.3f s", verdict.Solved, len(solution.Moves), reply.FirstByte.Seconds()))
	return err
}
