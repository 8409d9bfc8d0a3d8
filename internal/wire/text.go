package wire

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"strings"

	"slidesolver/internal/phrase"
	"slidesolver/internal/solver"
)

// WriteText draws each step with the move that led to it, and then the totals,
// or says why there are no steps.
func (a *Answer) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w) // it remembers a failed write
	if a.Trace != nil {
		a.writeTrace(out)
	}
	if a.statesFit() {
		a.drawSteps(out)
	}
	a.listMoves(out)
	put(out, a.verdict().In(a.Wording).String()+"\n")
	if a.Length() > 0 {
		put(out, a.Request.view.legend()+"\n")
	}
	if view, isSliding := a.Request.view.(*slidingView); isSliding {
		view.writeChoices(out, a.Result)
	}
	if message := a.message(true); message != nil {
		put(out, message.String()+"\n")
	}
	if len(a.Phases) > 0 {
		a.writePhases(out)
	}
	if a.Expanded > 0 {
		putf(out, "Algorithm %s, heuristic %s: %s expanded and %s generated in %.3f ms.\n",
			a.Algorithm, a.Heuristic, counted(a.Expanded, "node"), comma(a.Generated), Milliseconds(a.Elapsed))
	}
	if a.Expanded > 0 && a.hasOpenList() {
		putf(out, "The open list held at most %s.\n", counted(a.MaxFrontier, "state"))
	}
	return out.Flush()
}

func put(out *bufio.Writer, text string) { _, _ = out.WriteString(text) }

func putf(out *bufio.Writer, format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) }

func (a *Answer) drawSteps(out *bufio.Writer) {
	nextWord, stop := iter.Pull(a.Request.view.words(a.Result))
	defer stop()
	step := 0
	for state := range a.Request.view.states(a.Result) {
		if step == 0 {
			put(out, "Start\n")
		} else {
			word, _ := nextWord()
			putf(out, "Move %d: %s\n", step, word)
		}
		put(out, state.Draw())
		put(out, "\n\n")
		step++
	}
}

// listMoves gives the moves on one line, which can be pasted into a request to verify them.
func (a *Answer) listMoves(out *bufio.Writer) {
	if a.Length() == 0 {
		return
	}
	put(out, "Moves:")
	for word := range a.Request.view.words(a.Result) {
		put(out, " ")
		put(out, word)
	}
	put(out, "\n")
}

func (a *Answer) verdict() phrase.Text {
	switch a.Status {
	case solver.Unsolvable:
		return phrase.Plain("No solution: the puzzle is unsolvable.")
	case solver.LimitReached:
		return phrase.Sprintf("No solution found: limit reached (%s). None costs less than %s.", phrase.Field(a.StoppedBy), comma(a.LowerBound))
	case solver.Solved:
	}
	verdict := "Solved in " + counted(a.Length(), "move")
	if a.Request.Kind == BlackWhite || a.BestCost != a.Length() {
		verdict += " at a cost of " + comma(a.BestCost)
	}
	switch {
	case a.Optimal():
		return phrase.Plain(verdict + ", which is optimal.")
	case a.StoppedBy != "": // the message gives the bound
		return phrase.Plain(verdict + ".")
	default:
		return phrase.Sprintf("%s. There may be a better solution, but none costs less than %s.", verdict, comma(a.LowerBound))
	}
}

// WriteText says whether the moves solve the board, and otherwise draws where they lead.
func (v *Verdict) WriteText(out io.Writer) error {
	text := "Solved in " + counted(v.Length, "move") + ".\n"
	if !v.Solved {
		text = "Not solved. After " + counted(v.Length, "move") + " the board is:\n" + v.board.Draw() + "\n"
	}
	if v.Cost != v.Length {
		text += "They make " + counted(v.Cost, "slide") + ".\n"
	}
	if v.review != nil {
		text += v.review.text()
	}
	if v.Message != nil {
		text += v.Message.String() + "\n"
	}
	_, err := io.WriteString(out, text)
	return err
}

func (r *reviewJSON) text() string {
	text := []byte("Distances to the goal:")
	for distance := range r.Distances {
		if distance == nil {
			text = append(text, " ?"...)
		} else {
			text = fmt.Appendf(text, " %d", *distance)
		}
	}
	wasted := cmp.Or(strings.Trim(fmt.Sprint(r.Mistakes), "[]"), "none")
	return fmt.Sprintf("%s\nWasted moves, counting from 0: %s\n", text, wasted)
}
