package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// unit is a line of the server's debug log. Its times are in milliseconds.
type unit struct {
	Message, Ending, Prefix string
	Time                    time.Time
	Threshold               int
	Search                  float64 `json:"search_ms"`
	Duration                float64 `json:"duration_ms"`

	// started orders the units as they were taken, which the lines, written at their ends, do not.
	started time.Time
	parts   []*unit
}

// simulate replays the recorded units of one job on more cores than ran them.
//
// A unit takes the time that it took, and its parts are ready once it is recorded. Cores
// take ready units in order, and an iteration starts when the last one is wholly recorded.
// A job's units are recorded one at a time, each in the median time that a unit spent on
// the database. It leaves out the beam, the network, and tables that a new replica must load.
func simulate(log string) error {
	byThreshold, overheads, searches := map[int]map[string]*unit{}, []float64{}, []float64{}
	for line := range strings.Lines(log) {
		u := new(unit)
		if json.Unmarshal([]byte(line), u) != nil || u.Message != "unit" || u.Ending != "searched" && u.Ending != "split" {
			continue
		}
		if byThreshold[u.Threshold] == nil {
			byThreshold[u.Threshold] = map[string]*unit{}
		}
		u.started = u.Time.Add(-time.Duration(u.Duration * float64(time.Millisecond)))
		byThreshold[u.Threshold][u.Prefix] = u
		overheads, searches = append(overheads, u.Duration-u.Search), append(searches, u.Search)
	}
	if len(searches) == 0 {
		return errors.New("the log has no unit")
	}
	var iterations [][]*unit
	for _, threshold := range slices.Sorted(maps.Keys(byThreshold)) {
		iterations = append(iterations, roots(byThreshold[threshold]))
	}
	slices.Sort(overheads)
	slices.Sort(searches)
	units, recording := len(searches), overheads[len(overheads)/2]
	alone := replay(iterations, 1, recording)
	fmt.Printf("  %d units: %.0f ms each on average, at most %.0f ms; %.1f ms on the database (median)\n", units, alone/float64(units)-recording, searches[units-1], recording)
	for _, cores := range []int{1, 10, 100, 1000} {
		took := replay(iterations, cores, recording)
		fmt.Printf("  simulated on %4d cores: %7.1f s, %5.1f times as fast, %4.0f units recorded a second, the job's row held %.0f%% of the time\n",
			cores, took/1000, alone/took, 1000*float64(units)/took, 100*float64(units)*recording/took)
	}
	return nil
}

// roots links each unit of an iteration to the one that it is a part of. There is
// one root, unless a kill came between a unit's record and its line in the log.
func roots(byPrefix map[string]*unit) (roots []*unit) {
	for _, u := range slices.SortedFunc(maps.Values(byPrefix), func(a, b *unit) int { return a.started.Compare(b.started) }) {
		var whole *unit
		for length := len(u.Prefix) - 1; length >= 0 && whole == nil; length-- {
			whole = byPrefix[u.Prefix[:length]]
		}
		if whole == nil {
			roots = append(roots, u)
		} else {
			whole.parts = append(whole.parts, u)
		}
	}
	return roots
}

// replay gives the time until the last unit is recorded.
func replay(iterations [][]*unit, cores int, recording float64) (now float64) {
	// event is the end of a unit's search, or of its record.
	type event struct {
		at         float64
		unit       *unit
		isRecorded bool
	}
	for _, roots := range iterations {
		ready, rowFree := slices.Clone(roots), now
		var busy []event
		for len(ready)+len(busy) > 0 {
			for ; len(ready) > 0 && len(busy) < cores; ready = ready[1:] {
				busy = append(busy, event{at: now + ready[0].Search, unit: ready[0]})
			}
			slices.SortStableFunc(busy, func(a, b event) int { return cmp.Compare(a.at, b.at) })
			if now = busy[0].at; busy[0].isRecorded {
				ready, busy = append(ready, busy[0].unit.parts...), busy[1:]
			} else {
				rowFree = max(rowFree, now) + recording
				busy[0].at, busy[0].isRecorded = rowFree, true
			}
		}
	}
	return now
}
