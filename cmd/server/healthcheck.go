package main

import (
	"fmt"
	"net"
	"net/http"
	"time"
)

type healthcheckCommand struct{ address }

// Run asks for /readyz, and fails unless the answer is 200.
func (c *healthcheckCommand) Run() error {
	host, port, err := net.SplitHostPort(c.withPort())
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1" // a server on all interfaces is on this one too
	}
	// This transport ignores HTTP_PROXY, which a container may have for other reasons.
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	answer, err := client.Get("http://" + net.JoinHostPort(host, port) + "/readyz")
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return fmt.Errorf("/readyz answered %s", answer.Status)
	}
	return nil
}
