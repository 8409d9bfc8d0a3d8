package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"slidesolver/test/rig"
)

// jobFlags is the board that the scenarios of jobs prove. They take as long as it
// does, so they run only when named. Its tables should be in -cache-dir already.
type jobFlags struct {
	board  *string
	length *int
}

func newJobFlags() jobFlags {
	return jobFlags{
		board:  flag.String("board", "", "the `body` that the job scenarios send: a board, or a JSON object"),
		length: flag.Int("length", 0, "the optimal length of -board, if it is known"),
	}
}

func (f jobFlags) scenarios() (all []scenario) {
	for name, run := range map[string]func(jobLab) error{
		"job-kills": jobLab.kills, "job-latency": jobLab.smallSolves, "job-out-of-reach": jobLab.outOfReach,
		"job-replicas": jobLab.replicas, "job-speed": jobLab.speed,
	} {
		all = append(all, scenario{name, func(l *lab) error {
			if *f.board == "" {
				return errors.New("it needs -board")
			}
			return run(jobLab{l, *f.board, *f.length})
		}})
	}
	slices.SortFunc(all, func(a, b scenario) int { return strings.Compare(a.name, b.name) })
	return all
}

type jobLab struct {
	*lab
	board  string
	length int
}

// start runs a server that logs each unit. With no database, it gets a new SQLite file.
func (l jobLab) start(workers int, database string) (*rig.Server, error) {
	if database == "" {
		dir, err := l.rig.Dir("jobs")
		if err != nil {
			return nil, err
		}
		database = filepath.Join(dir, "jobs.db")
	}
	return rested(l.rig.Serve(l.binary, "--workers", fmt.Sprint(workers), "--database", database,
		"--memory", "4GiB", "--cache-dir", l.cacheDir, "--log-level", "debug"))
}

// solve gives /solve the longest time that it takes by default.
func (l jobLab) solve(server *rig.Server) (answer rig.Answer, took time.Duration, err error) {
	started := time.Now()
	request, err := http.NewRequestWithContext(l.ctx, http.MethodPost, "http://"+server.Addr+"/solve?timeout_ms=300000&max_nodes=1e11", strings.NewReader(l.board))
	if err != nil {
		return answer, 0, err
	}
	response, err := (&http.Client{Transport: &http.Transport{}}).Do(request) // the rig's client would not wait so long
	if err != nil {
		return answer, 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return answer, 0, fmt.Errorf("/solve answered %d", response.StatusCode)
	}
	err = json.NewDecoder(response.Body).Decode(&answer)
	return answer, time.Since(started), err
}

func (l jobLab) prove(server *rig.Server) (*rig.Job, error) {
	job, err := server.Submit(l.ctx, l.board)
	if err == nil {
		err = server.Follow(l.ctx, job)
	}
	if err == nil && l.length != 0 && job.Answer.Length != l.length {
		err = fmt.Errorf("the job proved %d moves, not %d", job.Answer.Length, l.length)
	}
	return job, err
}

func (l jobLab) speed() error {
	server, err := l.start(2, "")
	if err != nil {
		return err
	}
	defer server.Kill()
	answer, took, err := l.solve(server)
	if err != nil {
		return err
	}
	l.length = cmp.Or(l.length, answer.Length)
	job, err := l.prove(server)
	if err != nil {
		return err
	}
	ratio := job.Elapsed().Seconds() / took.Seconds()
	l.row(answer.Optimal && ratio <= 1.15, "a job against /solve", "at most 1.15 times",
		fmt.Sprintf("%.2f times: %.1f s against %.1f s, for %d moves", ratio, job.Elapsed().Seconds(), took.Seconds(), job.Answer.Length))
	return simulate(server.Log())
}

func (l jobLab) outOfReach() error {
	server, err := l.start(2, "")
	if err != nil {
		return err
	}
	defer server.Kill()
	answer, took, err := l.solve(server)
	if err == nil {
		l.row(!answer.Optimal, "/solve, given five minutes", "no proof", fmt.Sprintf("%+v after %.0f s", answer, took.Seconds()))
	}
	return err
}

func (l jobLab) replicas() error {
	database, err := l.rig.Postgres()
	if err != nil {
		return err
	}
	var took [2]float64
	var logs string
	for i := range took {
		server, err := l.start(1, database.URL)
		if err != nil {
			return err
		}
		defer server.Kill()
		job, err := l.prove(server)
		if err != nil {
			return err
		}
		took[i], l.length = job.Elapsed().Seconds(), job.Answer.Length
		if i == 0 {
			logs = server.Log()
		}
	}
	l.row(took[0]/took[1] >= 1.7, "two one-worker replicas against one", "1.7 times as fast", fmt.Sprintf("%.2f times: %.1f s against %.1f s", took[0]/took[1], took[1], took[0]))
	return simulate(logs)
}

func (l jobLab) smallSolves() error {
	server, err := l.start(2, "")
	if err != nil {
		return err
	}
	defer server.Kill()
	job, err := server.Submit(l.ctx, l.board)
	if err != nil {
		return err
	}
	for _, side := range []int{3, 4} {
		samples, err := sample(l.duration/2, func(number uint64) (time.Duration, error) {
			l.sleep(5 * time.Millisecond)
			reply, err := server.OK(l.ctx, "/solve", rig.Random(side, number).JSON())
			return reply.FirstByte, err
		})
		if err != nil {
			return err
		}
		l.latency(fmt.Sprintf("random %dx%[1]d while a job runs", side), 25*time.Millisecond, samples)
	}
	if err := server.Refresh(l.ctx, job); err != nil || job.State == "running" {
		return err
	}
	return errors.New("the job ended before the samples did; give a harder -board or a shorter -duration")
}

// kills ends the server at random moments of the first -duration of a job's running.
func (l jobLab) kills() error {
	const wanted = 20
	server, err := l.start(2, "")
	if err != nil {
		return err
	}
	defer func() { server.Kill() }()
	job, err := server.Submit(l.ctx, l.board)
	kills, logs := 0, ""
	for ; err == nil && kills < wanted; kills++ {
		life, cancel := context.WithTimeout(l.ctx, rand.N(2*l.duration/wanted))
		err = server.Follow(life, job)
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			break
		}
		server.Kill()
		server.Hangup()
		logs += server.Log() + "\n"
		err = server.Start()
	}
	if err == nil {
		err = server.Follow(l.ctx, job)
	}
	if err != nil {
		return err
	}
	l.row(kills == wanted && job.Answer.Length == l.length, "a job under kill -9", fmt.Sprintf("%d kills, %d moves", wanted, l.length),
		fmt.Sprintf("%d kills, %d moves, and no bound fell; %.0f s, %d nodes", kills, job.Answer.Length, job.Elapsed().Seconds(), job.Progress.Expanded))
	return simulate(logs + server.Log())
}
