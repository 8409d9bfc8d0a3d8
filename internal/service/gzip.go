package service

import (
	"bytes"
	"cmp"
	"context"
	"io"

	"github.com/klauspost/compress/gzip"

	"slidesolver/internal/pool"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/wire"
)

// What one gzip stream holds, with its window and its tables.
const (
	compressorBytes   = 1 << 20
	decompressorBytes = 128 << 10
)

// Gunzip unpacks a body that has arrived whole, so that a sender who stalls holds
// only what it has sent. It reads it twice. The first time keeps nothing and finds
// the size, so a body that unpacks to more than most bytes costs no memory.
func (r *Request) Gunzip(ctx context.Context, packed []byte, most int64) ([]byte, *wire.Error) {
	heldForPacked := r.reserved.Load()
	if err := r.Reserve(decompressorBytes); err != nil {
		return nil, err
	}
	permit := r.openPermit(pool.Request)
	defer r.closePermit(permit)
	source := &yieldingReader{source: bytes.NewReader(packed), limiter: limit.New(ctx, limit.Limits{}, permit)}
	failure := func(cause error) *wire.Error {
		return cmp.Or(r.classify(source.stop), wire.Errorf(wire.InvalidJSON, "the body is not the gzip that its Content-Encoding says: %v", cause))
	}

	var size int64
	unpacker, err := gzip.NewReader(source)
	if err == nil {
		size, err = io.Copy(io.Discard, io.LimitReader(unpacker, most+1))
	}
	switch {
	case err != nil:
		return nil, failure(err)
	case size > most:
		return nil, wire.Errorf(wire.BodyTooLarge, "once unpacked, %s", wire.TooLarge(most).Detail)
	}
	permit.Idle() // a reservation may wait
	if err := r.Reserve(size); err != nil {
		return nil, err
	}
	body := make([]byte, size)
	source.source.Reset(packed)
	if err = unpacker.Reset(source); err == nil {
		_, err = io.ReadFull(unpacker, body)
	}
	if err != nil {
		return nil, failure(err)
	}
	r.Release(heldForPacked + decompressorBytes)
	return body, nil
}

// yieldingReader gives way to other work as it is read. It stands before the
// decompressor, which can spend any time on input that gives no output.
type yieldingReader struct {
	source  *bytes.Reader
	limiter *limit.Limiter
	stop    error
}

func (y *yieldingReader) Read(into []byte) (int, error) {
	const perYield = 1 << 10 // which unpacks to a megabyte at most
	if y.stop = cmp.Or(y.stop, y.limiter.Yield()); y.stop != nil {
		return 0, y.stop
	}
	return y.source.Read(into[:min(len(into), perYield)])
}

// ReserveCompressor reports whether there is memory to spare for compressing one
// more answer. If so, it is held until ReleaseCompressor.
func (s *Service) ReserveCompressor() bool {
	ledger := s.Config.Ledger
	if s.compressors.Add(compressorBytes) > ledger.CompressorShare() || ledger.ReserveTransfer(0, compressorBytes) != nil {
		s.compressors.Add(-compressorBytes)
		return false
	}
	return true
}

// ReleaseCompressor ends one reservation of ReserveCompressor.
func (s *Service) ReleaseCompressor() {
	s.Config.Ledger.Release(compressorBytes)
	s.compressors.Add(-compressorBytes)
}
