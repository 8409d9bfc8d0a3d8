package wire

import (
	"bufio"
	"fmt"
	"text/tabwriter"

	"slidesolver/internal/solver"
)

// This file shows what ran for an answer, step by step.

type phaseJSON struct {
	Algorithm solver.Algorithm `json:"algorithm"`
	Heuristic solver.Heuristic `json:"heuristic"`
	Threshold *int             `json:"threshold,omitzero"`
	progressJSON
	Generated int64 `json:"nodes_generated"`
}

func (a *Answer) phasesJSON() []phaseJSON {
	phases := make([]phaseJSON, len(a.Phases))
	for i, phase := range a.Phases {
		phases[i] = phaseJSON{phase.Algorithm, phase.Heuristic, nil, Progress(phase.Progress).json(), phase.Generated}
		if phase.Threshold >= 0 {
			phases[i].Threshold = &phase.Threshold
		}
	}
	return phases
}

func (a *Answer) writePhases(out *bufio.Writer) {
	orDash := func(number *int) string {
		if number == nil {
			return "-"
		}
		return comma(*number)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	// out remembers a failed write.
	_, _ = fmt.Fprintln(table, "Algorithm\tHeuristic\tThreshold\tExpanded\tGenerated\tms\tLower bound\tBest cost\t")
	for _, p := range a.phasesJSON() {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%.3f\t%s\t%s\t\n",
			p.Algorithm, p.Heuristic, orDash(p.Threshold), comma(p.Expanded), comma(p.Generated), p.ElapsedMS, comma(p.LowerBound), orDash(p.BestCost))
	}
	_ = table.Flush()
}
