package phrase

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

var flags = Wording{Field("width"): "--width", Field("goal"): "--goal", Route("/batch"): "batch", Value("b"): "B", Body: "input"}

func TestEachInterfaceGetsItsOwnNames(t *testing.T) {
	const width = Field("width")
	for _, c := range []struct {
		text         Text
		api, command string
	}{
		{Sprintf("100%% of %3d: give %s, %.1f%%", 7, width, 0.25), "100% of   7: give width, 0.2%", "100% of   7: give --width, 0.2%"},
		{Sprintf("%s is %q, or %s", width, "width", "width /batch %s"), `width is "width", or width /batch %s`, `--width is "width", or width /batch %s`},
		{Sprintf("try %s %s", Field("goal").The(), Choices([]string{"a", "b", "c"})), "try the goal a, b or c", "try --goal a, B or c"},
		{Sprintf("%v%v", Route("/batch"), Text(nil)), "/batch", "batch"},
		{Sprintf("the %s has %q", Body, Value("b")), `the body has "b"`, `the input has "b"`},
		{Sentences(nil, Plain("One."), Plain(""), Sprintf("%s.", width)), "One. width.", "One. --width."},
		{Of(fmt.Errorf("in the width, %w too", Errorf("give %s", width))), "in the width, give width too", "in the width, give --width too"},
		{Of(Errorf("%w; %w", Errorf("%s", width), Errorf("%s", Body))), "width; body", "--width; input"},
		{Of(Errorf("%s: %w", width, io.EOF)), "width: EOF", "--width: EOF"},
	} {
		if command := c.text.In(flags).String(); command != c.command || c.text.String() != c.api {
			t.Errorf("got %q and %q, want %q and %q", c.text, command, c.api, c.command)
		}
	}
}

func TestErrorsKeepTheirCause(t *testing.T) {
	if err := Errorf("%s: %w", Field("width"), io.EOF); !errors.Is(err, io.EOF) || err.Error() != "width: EOF" {
		t.Errorf("got %v", err)
	}
}
