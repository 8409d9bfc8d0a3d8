package memory

import (
	"errors"
	"testing"
)

func TestLargeHoldersLeaveRoomForSmallOnes(t *testing.T) {
	ledger := NewLedger(16 << 20)
	large, small := ledger.Open(), ledger.Open()
	values, err := Make[uint64](large, 14<<20/8)
	if err != nil || values[len(values)-1] != 0 {
		t.Fatalf("seven eighths of the ledger were refused, or not zeroed: %v", err)
	}
	if err := large.Open().Reserve(1); !errors.Is(err, ErrExhausted) {
		t.Errorf("a step of a large request got into the last eighth: %v", err)
	}
	if err := ledger.ReserveTransfer(0, 1<<20+1); !errors.Is(err, ErrExhausted) {
		t.Errorf("a body got into the last sixteenth: %v", err)
	}
	if err := small.Reserve(2 << 20); err != nil || ledger.HasRoomToQueue() {
		t.Errorf("a small search got %v, and room to queue is %v", err, ledger.HasRoomToQueue())
	}
	large.Close()
	small.Close()
	if used := ledger.Used(); used != 0 {
		t.Errorf("%d bytes are still reserved", used)
	}
}

func TestClosingAStepKeepsWhatItsRequestHolds(t *testing.T) {
	ledger := NewLedger(16 << 20)
	request := ledger.Open()
	request.Adopt(100)
	step := request.Open()
	freed, _ := Make[byte](step, 1<<20)
	if _, err := Make[byte](step, 3<<20); err != nil {
		t.Fatal(err)
	}
	if Free(step, freed); ledger.Used() != 3<<20+100 {
		t.Errorf("%d bytes are reserved after one array was freed", ledger.Used())
	}
	if step.Close(); ledger.Used() != 100 {
		t.Errorf("%d bytes are reserved after the step, want 100", ledger.Used())
	}
}
