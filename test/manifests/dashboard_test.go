//go:build manifests

package manifests

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/prometheus/common/model"

	"slidesolver/test/rig"
)

// Under real traffic, every query must give a number, with the labels that its legend names.
func TestDashboardQueries(t *testing.T) {
	r := rig.ForTest(t)
	binary, err := r.Install()
	rig.Must(t, err)
	var replicas [2]*rig.Server
	for i := range replicas {
		replicas[i], err = r.Serve(binary, "--workers", "1", "--queue", "1", "--memory", "64MiB", "--cache-dir", t.TempDir())
		rig.Must(t, err)
	}
	prometheus, err := r.Prometheus(replicas[0], replicas[1])
	rig.Must(t, err)
	// Enough to be solved, stopped, queued and refused.
	crowd := replicas[0].Crowd(4, func(number uint64) rig.Request {
		if number%2 == 0 {
			return rig.Random(4, number).Request()
		}
		return rig.Endless(200 * time.Millisecond).Request()
	})
	defer crowd.Stop()

	text, err := r.Shipped("grafana/dashboard.json",
		"$job", "kubernetes-pods", "$instance", ".*", "$puzzle", ".*", "$__rate_interval", "1m")
	rig.Must(t, err)
	var dashboard struct {
		Panels []struct {
			Type, Title string
			Targets     []target
		}
	}
	rig.Must(t, json.Unmarshal([]byte(text), &dashboard))
	for _, panel := range dashboard.Panels {
		if panel.Type != "row" && len(panel.Targets) == 0 {
			t.Errorf("%s has no query", panel.Title)
		}
		for _, query := range panel.Targets {
			if err := rig.Eventually(rig.Patience, func() error { return query.check(prometheus) }); err != nil {
				t.Errorf("%s: %s: %v", panel.Title, query.Expr, err)
			}
		}
	}
}

type target struct{ Expr, LegendFormat string }

func (q target) check(prometheus rig.Prometheus) error {
	samples, err := prometheus.Query(q.Expr)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(samples, func(s *model.Sample) bool { return string(s.Metric["instance"]) == prometheus.Addr }) {
		return fmt.Errorf("another program of the same job is drawn in %v", samples)
	}
	drawn := slices.IndexFunc(samples, func(s *model.Sample) bool { return !math.IsNaN(float64(s.Value)) })
	if drawn < 0 {
		return fmt.Errorf("nothing to draw in %v", samples)
	}
	for _, label := range regexp.MustCompile(`\{\{(\w+)\}\}`).FindAllStringSubmatch(q.LegendFormat, -1) {
		if samples[drawn].Metric[model.LabelName(label[1])] == "" {
			return fmt.Errorf("%v has no label %s", samples[drawn], label[1])
		}
	}
	return nil
}
