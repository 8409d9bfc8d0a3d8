package rig

import (
	"context"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strconv"

	"github.com/prometheus/common/model"
)

// Prometheus is a running Prometheus server.
type Prometheus struct{ Service }

// Prometheus scrapes two replicas and evaluates the alert rules. As on Kubernetes,
// their job is kubernetes-pods and holds another program too: Prometheus itself.
func (r *Rig) Prometheus(first, second *Server) (Prometheus, error) {
	addr, err := FreeAddr()
	if err != nil {
		return Prometheus{}, err
	}
	rules := strconv.Quote(filepath.Join(r.Root, "deploy", "prometheus", "alerts.yml"))
	settings, err := r.Shipped("prometheus/prometheus.yml",
		"15s", "1s", "alerts.yml", rules, "job_name: slidesolver", "job_name: kubernetes-pods",
		"replica-1:8080", first.Addr, `"replica-2:8080"`, strconv.Quote(second.Addr)+", "+strconv.Quote(addr))
	if err != nil {
		return Prometheus{}, err
	}
	dir, config, err := r.writeConfig("prometheus.yml", settings)
	if err != nil {
		return Prometheus{}, err
	}
	service, err := r.startService(addr, "/-/ready", "prometheus",
		"--config.file", config, "--storage.tsdb.path", filepath.Join(dir, "data"), "--web.listen-address", addr)
	return Prometheus{service}, err
}

// Query evaluates a PromQL expression now.
func (p Prometheus) Query(expression string) (model.Vector, error) {
	reply, err := p.OK(context.Background(), "/api/v1/query?query="+url.QueryEscape(expression), "")
	if err != nil {
		return nil, err
	}
	var answer struct{ Data struct{ Result model.Vector } }
	err = json.Unmarshal(reply.Body, &answer)
	return answer.Data.Result, err
}
