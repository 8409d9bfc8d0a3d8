package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/transform"
)

// Stream is a batch of any size, in any encoding that ToUTF8 reads.
type Stream struct {
	// Start is its first bytes as UTF-8, for CheckBatch.
	Start []byte

	text *bufio.Reader
	err  error
}

// NewStream reads the start of a batch. It waits for no more than it needs, so
// that a program may write one line and wait for its answer.
func NewStream(source io.Reader) *Stream {
	const bufferBytes = 64 << 10
	s := &Stream{text: bufio.NewReaderSize(transform.NewReader(source, decoder()), bufferBytes)}
	if bytes.HasPrefix(s.peek(1), []byte(`"`)) {
		s.peek(bufferBytes) // a quoted line is a board, but a quoted batch is a mistake
	}
	s.Start = bytes.Clone(bytes.TrimPrefix(s.peek(s.text.Buffered()), []byte(byteOrderMark)))
	return s
}

func (s *Stream) peek(length int) []byte {
	start, err := s.text.Peek(length)
	if s.err == nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
	return start
}

// Texts yields what Lines takes: a copy of each line, with its end. Of one that
// is too long for a request, it keeps only enough to show that.
func (s *Stream) Texts(yield func([]byte) bool) {
	var text []byte
	for s.err == nil {
		piece, err := s.text.ReadSlice('\n')
		if len(text) <= MaxBody+len(byteOrderMark) {
			text = append(text, piece...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil && !errors.Is(err, io.EOF):
			s.err = err // the part of a line that came before it may be another board
		case len(text) == 0 || !yield(text) || err != nil:
			return
		default:
			text = nil
		}
	}
}

// Err is why Texts ended early, if it did.
func (s *Stream) Err() error { return s.err }
