package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// Client speaks HTTP to one loopback address.
type Client struct {
	Addr string
	http *http.Client
}

// NewClient returns a client that uses no proxy and keeps its connections.
func NewClient(addr string) Client {
	transport := &http.Transport{MaxIdleConnsPerHost: 128, IdleConnTimeout: 20 * time.Second}
	return Client{addr, &http.Client{Transport: transport, Timeout: 2 * Patience}}
}

// Hangup closes the connections that are not in use.
func (c Client) Hangup() { c.http.CloseIdleConnections() }

// Open sends a POST, or a GET if there is no body, and returns once the
// answer's headers have arrived. Headers are written as "Name: value".
func (c Client) Open(ctx context.Context, path, body string, headers ...string) (*http.Response, error) {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+c.Addr+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Add(name, value)
	}
	return c.http.Do(request)
}

// Reply is a whole HTTP answer.
type Reply struct {
	Status    int
	Header    http.Header
	Body      []byte
	FirstByte time.Duration // from sending to the arrival of the headers
}

// Send is Open, and reads the whole answer.
func (c Client) Send(ctx context.Context, path, body string, headers ...string) (Reply, error) {
	sent := time.Now()
	response, err := c.Open(ctx, path, body, headers...)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	reply := Reply{Status: response.StatusCode, Header: response.Header, FirstByte: time.Since(sent)}
	reply.Body, err = io.ReadAll(response.Body)
	return reply, err
}

// OK is Send, and fails unless the status is 200 or 202.
func (c Client) OK(ctx context.Context, path, body string, headers ...string) (Reply, error) {
	reply, err := c.Send(ctx, path, body, headers...)
	if err == nil && reply.Status != http.StatusOK && reply.Status != http.StatusAccepted {
		err = fmt.Errorf("%s answered %d: %.300s", path, reply.Status, reply.Body)
	}
	return reply, err
}

// Probe fails unless a GET of path answers 200.
func (c Client) Probe(path string) error {
	_, err := c.OK(context.Background(), path, "")
	return err
}

// Answer holds the fields of a solution that these tests look at.
type Answer struct {
	Status    string `json:"status"`
	Length    int    `json:"length"`
	Optimal   bool   `json:"optimal"`
	StoppedBy string `json:"stopped_by"`
	Expanded  int64  `json:"nodes_expanded"`
}

// Solve posts a search to /solve, and fails unless the status is 200.
func (c Client) Solve(ctx context.Context, search Search, headers ...string) (Answer, error) {
	var answer Answer
	reply, err := c.OK(ctx, "/solve", search.JSON(), headers...)
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(reply.Body, &answer)
	return answer, err
}
