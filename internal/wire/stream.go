package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stream cuts a batch of any size into lines of text, which end in LF, CRLF or CR.
type Stream struct {
	// Pause is called between the trials that decide the layout, so that they can give way to other work.
	Pause func()
	// raw is the source's bytes. In decoded, UTF-16 has become UTF-8, so that line ends can be found.
	raw, decoded *bufio.Reader
	mayStall     bool
	// ahead is the lines that were read, and not yet dropped.
	ahead     []text
	count     int
	isAfterCR bool
	hasEnds   bool
	// needsMark says that what has been read had a byte-order mark, or was not UTF-8. The program
	// that saved it so, as Excel does, knows a file to be UTF-8 only by such a mark.
	needsMark bool
	err       error
}

// text is a line without its end. Of one that is too long for a request, it is only enough to show that.
type text struct {
	// number counts from 1, empty lines included, as an editor does.
	number  int
	content []byte
}

func joined(texts []text) []byte {
	if len(texts) == 1 {
		return texts[0].content
	}
	var all []byte
	for _, t := range texts {
		all = append(append(all, t.content...), '\n')
	}
	return all
}

// NewStream reads nothing yet. A source may stall if its writer may be waiting for an answer, as at a pipe.
func NewStream(source io.Reader, mayStall bool) *Stream {
	const rawBytes = 16 << 10
	raw := bufio.NewReaderSize(source, rawBytes)
	decoded := bufio.NewReader(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)))
	return &Stream{Pause: func() {}, raw: raw, decoded: decoded, mayStall: mayStall}
}

// Err is why the lines ended early, if they did.
func (s *Stream) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// peek waits for the line that is so many ahead.
func (s *Stream) peek(index int) (text, bool) {
	for len(s.ahead) <= index {
		if !s.read() {
			return text{}, false
		}
	}
	return s.ahead[index], true
}

// isReady reports that peek will not have to wait for the writer.
func (s *Stream) isReady(index int) bool {
	if !s.mayStall || index < len(s.ahead) || s.err != nil || s.raw.Buffered() > 0 {
		return true
	}
	return bytes.ContainsAny(s.buffered(), "\r\n")
}

func (s *Stream) drop(count int) {
	if count == len(s.ahead) {
		s.ahead = s.ahead[:0]
	} else {
		s.ahead = s.ahead[count:]
	}
}

// buffered is what has been decoded, without the LF of a line that ended in CRLF.
func (s *Stream) buffered() []byte {
	if s.isAfterCR && s.decoded.Buffered() > 0 {
		if next, _ := s.decoded.ReadByte(); next != '\n' {
			_ = s.decoded.UnreadByte()
		}
		s.isAfterCR = false
	}
	buffered, _ := s.decoded.Peek(s.decoded.Buffered())
	return buffered
}

// read adds the next line to those ahead, if there is one.
func (s *Stream) read() bool {
	if s.count == 0 && s.err == nil {
		_, s.err = s.raw.Peek(1)
		start, _ := s.raw.Peek(s.raw.Buffered())
		s.needsMark = bytes.HasPrefix(start, []byte(byteOrderMark)) || bytes.HasPrefix(start, []byte("\xff\xfe")) // UTF-16, as Windows writes it
	}
	content, isEnded := s.cutLine()
	if !isEnded && (content == nil || s.Err() != nil) { // the part of a line before a failure may be another board
		return false
	}
	line := ToUTF8(content) // files that were joined with cat have a byte-order mark in the middle
	s.count, s.needsMark = s.count+1, s.needsMark || len(line) > len(content)
	s.ahead = append(s.ahead, text{s.count, line})
	return true
}

// cutLine takes all up to the next line end, or else to the end of the source.
func (s *Stream) cutLine() (content []byte, isEnded bool) {
	for !isEnded && s.err == nil {
		_, s.err = s.decoded.Peek(1)
		piece := s.buffered()
		length := len(piece)
		if end := slices.IndexFunc(piece, func(char byte) bool { return char == '\n' || char == '\r' }); end >= 0 {
			isEnded, s.hasEnds, s.isAfterCR = true, true, piece[end] == '\r'
			piece, length = piece[:end], end+1
		}
		if len(content) <= MaxBody {
			content = append(content, piece...)
		}
		_, _ = s.decoded.Discard(length)
	}
	return content, isEnded
}
