package main

import (
	"net/http"
	"os/exec"

	"slidesolver/test/rig"
)

// restart replaces each of two replicas in turn, under load through nginx.
func restart(l *lab) error {
	const what = "answers through nginx"
	if _, missing := exec.LookPath("nginx"); missing != nil {
		l.skip(what, "nginx is not on the PATH")
		return nil //nolint:nilerr // reported as not run
	}
	var replicas [2]*rig.Server
	for i := range replicas {
		replica, err := l.serve(largeContainer)
		if err != nil {
			return err
		}
		replicas[i] = replica
	}
	balancer, err := l.rig.Nginx(replicas[0].Addr, replicas[1].Addr)
	if err != nil {
		return err
	}
	tally, err := rig.RestartUnderLoad(balancer.Client, l.duration/12, replicas[:]...)
	l.row(tally.Only(http.StatusOK), what, "only 200", tally.String())
	return err
}
