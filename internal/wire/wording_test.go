package wire

import (
	"slices"
	"testing"

	"slidesolver/internal/phrase"
)

func TestMentionsCountTheCodePointsShown(t *testing.T) {
	problem := Errorf(InvalidOption, "%s: give %s to %s", "é\x1b width", phrase.Field("goal").The(), phrase.Route("/batch")).Problem()
	want := []Mention{{"field", "goal", 20, 28}, {"route", "/batch", 32, 38}}
	if problem.Detail != `é\u001b width: give the goal to /batch` || !slices.Equal(problem.Mentions, want) {
		t.Errorf("got %+v", problem)
	}
}

func TestCommandsNameOnlyTheFlagsAtFault(t *testing.T) {
	flags := Wording{phrase.Field("max_nodes"): "--max-nodes", phrase.Field("width"): "--width", phrase.Field("notation"): "--notation"}
	for _, c := range []struct {
		body  string
		flags []Flag
		want  string
	}{
		{"1 2 / 3 0", []Flag{{Name: "max_nodes", Value: "max_nodes"}}, `--max-nodes must be a number, but is "max_nodes"`},
		{`{"board": "1 2 / 3 0", "max_nodes": 0}`, nil, "max_nodes must be at least 1, but is 0"},
		{`{"board": "1 2 3 4 5 0", "id": "width"}`, nil, "6 cells do not make a square; write the board in rows, or give --width"},
		{"1 2 / 3 0", []Flag{{Name: "notation", Value: "x"}}, `--notation: unknown notation "x"; use blank, tile or number`},
	} {
		input := Input{Body: []byte(c.body), Flags: c.flags}
		if _, err := Sliding.Read(input, roomy); err == nil || flags.Error(err, input).Error() != c.want {
			t.Errorf("%s: got %v, want %s", c.body, flags.Error(err, input), c.want)
		}
	}
}
