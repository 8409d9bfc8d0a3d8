package bounds

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"slidesolver/test/mix"
	"slidesolver/test/rig"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first request")
	requests  = flag.Uint64("requests", 60, "how many requests to draw")
	timeout   = flag.Duration("request-timeout", 150*time.Millisecond, "their timeout; counting slows the server about fivefold")
)

func TestEveryRequestKeepsToItsBounds(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a server")
	}
	r := rig.ForTest(t)
	binary := filepath.Join(r.Scratch, "metered")
	_, err := rig.Output(exec.Command("go", "build", "-cover", "-covermode=atomic", "-coverpkg=slidesolver/internal/...,./metered", "-o", binary, "./metered"))
	rig.Must(t, err)
	meterAddr, err := rig.FreeAddr()
	rig.Must(t, err)
	server, err := r.Serve(binary, "--meter-addr", meterAddr)
	rig.Must(t, err)
	defer server.Kill()
	takeReading := func() (worst Reading) {
		reply, err := rig.NewClient(meterAddr).OK(t.Context(), "/", "", "Connection: close")
		rig.Must(t, err)
		rig.Must(t, json.Unmarshal(reply.Body, &worst))
		return worst
	}
	takeReading()

	faultsOf := func(request mix.Request) (faults []string) {
		reply, err := server.Send(t.Context(), request.Path, request.Body, "Accept: "+request.Accept, "Accept-Encoding: identity")
		// On a slow machine the timeout may pass while a table is built.
		if err != nil || !slices.Contains(append(mix.Statuses(), http.StatusTooManyRequests), reply.Status) {
			t.Fatalf("%s: %d %.300s %v\n%s", request.Summary, reply.Status, reply.Body, err, server.Log())
		}
		got := takeReading()
		t.Logf("work %d, allocated %d, held %d, status %d: %s", got.Work.Count, got.Allocated.Count, got.Held.Count, reply.Status, request.Summary)
		for _, bound := range []struct {
			Peak
			most int64
			unit string
		}{{got.Work, MostWork, "blocks in one turn"}, {got.Allocated, MostAllocated, "unreserved bytes in one turn"}, {got.Held, MostHeld, "unreserved bytes held"}} {
			if bound.Count > bound.most {
				faults = append(faults, fmt.Sprintf("%d %s, at%s", bound.Count, bound.unit, bound.Where))
			}
		}
		return faults
	}
	// A reading may catch memory on its way from one account to another. What a request really holds, it holds each time.
	check := func(request mix.Request) {
		if faults := faultsOf(request); faults != nil && faultsOf(request) != nil {
			t.Errorf("%s: %s", request.Summary, strings.Join(faults, "; "))
		}
	}
	for _, request := range mix.Worst() {
		check(request)
	}
	for i := range *requests {
		check(mix.Draw(*firstSeed+i, *timeout))
	}
}
