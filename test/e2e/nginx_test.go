//go:build e2e

package e2e

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

// These tests are of nginx alone. They put an echo in the replicas' place, to see what it passes on.

// echo answers with the request's body and encoding, and with its Host and caller in headers.
func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // a short body fails the test that sent it
	w.Header().Set("Content-Type", "application/json")
	w.Header()["Content-Encoding"] = r.Header.Values("Content-Encoding")
	w.Header()["Seen-Caller"] = r.Header.Values("X-Caller")
	w.Header().Set("Seen-Host", r.Host)
	w.Header().Set("Seen-Accept-Encoding", r.Header.Get("Accept-Encoding"))
	_, _ = w.Write(body)
}

func nginxBeforeEcho(t *testing.T, changes ...string) (rig.Service, *httptest.Server) {
	t.Helper()
	upstream := httptest.NewServer(http.HandlerFunc(echo))
	t.Cleanup(upstream.Close)
	addr := upstream.Listener.Addr().String()
	nginx, err := rig.ForTest(t).Nginx(addr, addr, changes...)
	rig.Must(t, err)
	return nginx, upstream
}

// Two clients, told apart by their loopback addresses.
const oneClient, otherClient = "127.0.0.2", "127.0.0.3"

const (
	plainRequest = "GET /healthz HTTP/1.0\r\n\r\n"
	preflight    = "OPTIONS /solve HTTP/1.0\r\nOrigin: http://game.test\r\nAccess-Control-Request-Method: POST\r\n\r\n"
)

// sendFrom writes a request's text on a new connection from a client's address.
func sendFrom(t *testing.T, client string, nginx rig.Service, request string) net.Conn {
	t.Helper()
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(client)}}
	conn, err := dialer.DialContext(t.Context(), "tcp", nginx.Addr)
	rig.Must(t, err)
	t.Cleanup(func() { conn.Close() })
	_, err = io.WriteString(conn, request)
	rig.Must(t, err)
	return conn
}

// askFrom is sendFrom, and reads the answer.
func askFrom(t *testing.T, client string, nginx rig.Service, request string) rig.Reply {
	t.Helper()
	conn := sendFrom(t, client, nginx, request)
	defer conn.Close()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	rig.Must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	rig.Must(t, err)
	return rig.Reply{Status: response.StatusCode, Header: response.Header, Body: body}
}

func wantHeader(t *testing.T, reply rig.Reply, name, want string) {
	t.Helper()
	if got := strings.Join(reply.Header.Values(name), ", "); got != want {
		t.Errorf("HTTP %d has %s: %q, want %q", reply.Status, name, got, want)
	}
}

// wantRefusal checks for a problem that a page on another origin can read.
func wantRefusal(t *testing.T, reply rig.Reply, status int, code, retryAfter string) {
	t.Helper()
	wantStatus(t, reply, status, code)
	wantHeader(t, reply, "Retry-After", retryAfter)
	wantHeader(t, reply, "Access-Control-Allow-Origin", "*")
	wantHeader(t, reply, "Access-Control-Expose-Headers", "X-Request-Id, Retry-After")
}

func wantPreflightPasses(t *testing.T, nginx rig.Service) {
	t.Helper()
	reply := askFrom(t, oneClient, nginx, preflight)
	wantStatus(t, reply, http.StatusNoContent, "")
	wantHeader(t, reply, "Access-Control-Allow-Origin", "*")
	wantHeader(t, reply, "Access-Control-Allow-Headers", "*")
}

func TestNginxNamesTheHostAndTheCaller(t *testing.T) {
	nginx, _ := nginxBeforeEcho(t)
	reply := askFrom(t, oneClient, nginx, plainRequest)
	wantHeader(t, reply, "Seen-Host", "slidesolver")
	wantHeader(t, reply, "Seen-Caller", oneClient)
	// Which origins may read an answer is for the server to say.
	wantHeader(t, reply, "Access-Control-Allow-Origin", "")

	reply = askFrom(t, otherClient, nginx, "GET / HTTP/1.1\r\nHost: game.test:8080\r\nX-Caller: a\r\nx-caller: b\r\n\r\n")
	wantHeader(t, reply, "Seen-Host", "game.test:8080")
	wantHeader(t, reply, "Seen-Caller", otherClient)
}

func TestNginxPassesGzipThrough(t *testing.T) {
	nginx, _ := nginxBeforeEcho(t)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	fmt.Fprint(packer, rig.RandomBatch(4, 1000)) // enough for nginx to compress, were it plain
	rig.Must(t, packer.Close())
	reply, err := nginx.OK(t.Context(), "/batch", packed.String(), "Content-Encoding: gzip", "Accept-Encoding: gzip")
	rig.Must(t, err)
	wantHeader(t, reply, "Seen-Accept-Encoding", "gzip")
	wantHeader(t, reply, "Content-Encoding", "gzip")
	if !bytes.Equal(reply.Body, packed.Bytes()) {
		t.Errorf("%d bytes came back as %d others", packed.Len(), len(reply.Body))
	}
}

func TestNginxRefusalsReachOtherOrigins(t *testing.T) {
	nginx, upstream := nginxBeforeEcho(t)
	wantRefusal(t, askFrom(t, oneClient, nginx, "GET /metrics HTTP/1.0\r\n\r\n"), http.StatusNotFound, "not_found", "")
	wantRefusal(t, askFrom(t, oneClient, nginx, "POST /batch HTTP/1.0\r\nContent-Length: 40000000\r\n\r\n"),
		http.StatusRequestEntityTooLarge, "body_too_large", "")
	upstream.Close()
	wantRefusal(t, askFrom(t, oneClient, nginx, plainRequest), http.StatusServiceUnavailable, "shutting_down", "1")
	wantPreflightPasses(t, nginx)
}

func TestNginxLimitsEachClientsOpenRequests(t *testing.T) {
	const limit = 128
	nginx, _ := nginxBeforeEcho(t)
	var last net.Conn
	for range limit {
		// nginx asks for the body once it has counted the request.
		last = sendFrom(t, oneClient, nginx, "POST /solve HTTP/1.1\r\nHost: game.test\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
		line, err := bufio.NewReader(last).ReadString('\n')
		rig.Must(t, err)
		if !strings.Contains(line, "100 Continue") {
			t.Fatalf("a request within the limit got %s", line)
		}
	}
	wantRefusal(t, askFrom(t, oneClient, nginx, plainRequest), http.StatusTooManyRequests, "overloaded", "1")
	wantPreflightPasses(t, nginx)
	wantHeader(t, askFrom(t, otherClient, nginx, plainRequest), "Seen-Caller", otherClient)

	last.Close()
	rig.Must(t, nginx.Await(func() error {
		if status := askFrom(t, oneClient, nginx, plainRequest).Status; status != http.StatusOK {
			return fmt.Errorf("back within the limit, the client gets %d", status)
		}
		return nil
	}))
}

func TestNginxLimitsEachClientsRate(t *testing.T) {
	// A busy machine cannot reach the shipped rate.
	nginx, _ := nginxBeforeEcho(t, "rate=5000r/s", "rate=1r/m", "burst=1100 delay=1000", "burst=2 delay=2")
	for range 3 {
		wantHeader(t, askFrom(t, oneClient, nginx, plainRequest), "Seen-Caller", oneClient)
	}
	wantRefusal(t, askFrom(t, oneClient, nginx, plainRequest), http.StatusTooManyRequests, "overloaded", "1")
	wantHeader(t, askFrom(t, otherClient, nginx, plainRequest), "Seen-Caller", otherClient)
}

// A crowd that waits for its answers is slowed down to the rate, however fast the machine is.
func TestNginxSlowsASteadyClientAndRefusesNothing(t *testing.T) {
	nginx, _ := nginxBeforeEcho(t, "rate=5000r/s", "rate=100r/s", "burst=1100 delay=1000", "burst=110 delay=10")
	const requests = 200 // well past the burst
	sent := make(chan struct{})
	crowd := nginx.Crowd(16, func(number uint64) rig.Request {
		if number == requests {
			close(sent)
		}
		return rig.Random(3, number).Request()
	})
	<-sent
	if tally := crowd.Stop(); !tally.Only(http.StatusOK) {
		t.Errorf("the crowd got %s", tally)
	}
}
