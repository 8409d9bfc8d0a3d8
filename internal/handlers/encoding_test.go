package handlers

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"

	"slidesolver/internal/memory"
	"slidesolver/internal/wire"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = io.WriteString(packer, text)
	packer.Close()
	return packed.String()
}

func TestGzippedBodies(t *testing.T) {
	s := newSite(t)
	send := func(target, body string) reply { return s.post(target, body, "Content-Encoding", "GZip") }
	fullest := easy + strings.Repeat(" ", wire.MaxBody-len(easy))
	for _, body := range []string{gzipped(easy), gzipped(inUTF16(easy)), gzipped(easy[:9]) + gzipped(easy[9:]), gzipped(fullest)} {
		if got := s.answerOf(send("/solve", body)); len(got.Moves) != 2 {
			t.Errorf("got %+v", got)
		}
	}
	if lines := s.linesOf(send("/batch", gzipped(strings.Repeat(easy+"\n", 3)))); len(lines) != 3 || !lines[2].Optimal {
		t.Errorf("got %+v", lines)
	}
	wantIn(t, s.wantProblem(send("/generate", gzipped(fullest+" ")), wire.BodyTooLarge).Detail, "unpacked", "1 MiB")
	wantIn(t, s.wantProblem(send("/solve", gzipped(fullest+" ")), wire.BodyTooLarge).Detail, "1 MiB")

	whole := gzipped(easy)
	for _, broken := range []string{easy, whole[:len(whole)-1], whole[:len(whole)-8] + "checksum", whole + "and some more"} {
		wantIn(t, s.wantProblem(send("/solve", broken), wire.InvalidJSON).Detail, "gzip")
	}
	for _, encoding := range []string{"br", "deflate", "gzip, gzip"} {
		r := s.post("/solve", whole, "Content-Encoding", encoding)
		if s.wantProblem(r, wire.UnsupportedEncoding); r.header.Get("Accept-Encoding") != "gzip" {
			t.Errorf("the refusal of %s does not say what is taken", encoding)
		}
	}
	s.answerOf(s.post("/solve", easy, "Content-Encoding", "identity"))
}

func TestUnpackingKeepsToTheLedger(t *testing.T) {
	s := newSite(t, func(config *settings) { config.Ledger = memory.NewLedger(8 << 20) })
	megabyte := gzipped(strings.Repeat(" ", 1<<20))
	bomb := s.post("/batch", strings.Repeat(megabyte, 200), "Content-Encoding", "gzip")
	wantIn(t, s.wantProblem(bomb, wire.BodyTooLarge).Detail, "32 MiB")
	if peak := s.service.Config.Ledger.Peak(); peak > 1<<20 {
		t.Errorf("a body that was refused held %d bytes", peak)
	}
	large := s.post("/batch", strings.Repeat(megabyte, 9), "Content-Encoding", "gzip")
	wantIn(t, s.wantProblem(large, wire.BodyTooLarge).Detail, "--memory")
}

// fetch gives an answer's encoding, and its text once unpacked.
func (s *site) fetch(target, body, accepted string) (encoding string, text *bufio.Reader) {
	s.t.Helper()
	response, err := s.open(s.t.Context(), http.MethodPost, target, strings.NewReader(body), "Accept-Encoding", accepted) //nolint:bodyclose // it ends with the test
	if err != nil {
		s.t.Fatal(err)
	}
	var content io.Reader = response.Body
	if encoding = response.Header.Get("Content-Encoding"); encoding == "gzip" {
		if content, err = gzip.NewReader(content); err != nil {
			s.t.Fatal(err)
		}
	}
	return encoding, bufio.NewReader(content)
}

func TestLargeAnswersAreGzippedOnRequest(t *testing.T) {
	s, large := newSite(t), randomBoard(20, 1)
	for _, c := range []struct{ body, accepted, want string }{
		{large, "gzip", "gzip"}, {large, "br, GZIP;q=0.5", "gzip"}, {large, "*", "gzip"},
		{large, "identity", ""}, {large, "br", ""}, {large, "*, gzip; q=0", ""}, {easy, "gzip", ""},
	} {
		encoding, content := s.fetch("/solve?algorithm=construct", c.body, c.accepted)
		text, err := io.ReadAll(content)
		if err != nil || encoding != c.want || decode[answer](t, string(text)).Status != "solved" {
			t.Errorf("%q gave the encoding %q, and %v", c.accepted, encoding, err)
		}
	}
}

func TestGzippedBatchesStreamAndGoPlainWhenCompressorsRunOut(t *testing.T) {
	s := newSite(t, func(config *settings) { config.Ledger = memory.NewLedger(24 << 20) })
	for _, want := range []string{"gzip", "gzip", ""} {
		encoding, content := s.fetch("/batch", easy+"\n"+endless, "gzip")
		first, _ := content.ReadString('\n')
		if wantIn(t, first, `"line":1,"status":"solved"`); encoding != want {
			t.Errorf("the encoding is %q, want %q", encoding, want)
		}
	}
}
