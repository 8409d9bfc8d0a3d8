//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"slidesolver/test/rig"
)

func testPrometheus(t *testing.T, image string) {
	r := rig.ForTest(t)
	first, second := serveImage(t, r, image, 256<<20), serveImage(t, r, image, 256<<20)
	prometheus, err := r.Prometheus(first, second)
	rig.Must(t, err)
	await := func(query string) {
		t.Helper()
		rig.Must(t, prometheus.Await(func() error {
			found, err := prometheus.Query(query)
			if err == nil && len(found) == 0 {
				err = fmt.Errorf("nothing matches %s", query)
			}
			return err
		}))
	}

	length := wantProven(t, first.Client, rig.Random(4, 1)) + wantProven(t, second.Client, rig.Random(4, 2))
	await(`sum(up and slidesolver_ready) == 2`)
	await(`sum(slidesolver_solves_total{outcome="solved"}) == 2`)
	await(fmt.Sprintf(`sum(slidesolver_solution_length_moves_sum) == %d`, length))

	// A rule or a panel on a misspelt metric would be silent for ever.
	for _, file := range []string{"prometheus/alerts.yml", "grafana/dashboard.json"} {
		text, err := r.Shipped(file)
		rig.Must(t, err)
		names := regexp.MustCompile(`\b(slidesolver|process)_[a-z_]+`).FindAllString(text, -1)
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			await(name)
		}
	}

	rig.Must(t, second.Stop())
	await(fmt.Sprintf(`ALERTS{alertname="SlidesolverReplicaDown", instance=%q}`, second.Addr))
}
