package main

import "slidesolver/internal/solver/beam/learned"

// pairCosts holds the cost of each pair as a sum of parameters. Each of those
// stands for a coarser view of the pair, which it shares with similar pairs.
type pairCosts struct {
	formulas   []pairFormula
	parameters []parameter
}

// pairFormula makes the cost of a pair whose homes are in a row, and of its mirror image in a column.
type pairFormula struct {
	pairs [learned.Axes]learned.Pair
	parts []int
}

// member is a tile of a pair with its offset to home, or else the blank or a wall.
type member struct {
	kind   inputKind
	toHome learned.Offset
}

func (m member) code() learned.Code {
	switch m.kind {
	case wallInput:
		return learned.WallCode
	case blankInput:
		return learned.BlankCode
	}
	return learned.CodeOf(m.toHome)
}

func (m member) transposed() member {
	return member{m.kind, learned.Offset{Rows: m.toHome.Columns, Columns: m.toHome.Rows}}
}

// flipped multiplies the rows and the columns by a sign each.
func (m member) flipped(rows, columns int) member {
	return member{m.kind, learned.Offset{Rows: rows * m.toHome.Rows, Columns: columns * m.toHome.Columns}}
}

// pairView is what one parameter knows of a pair.
type pairView struct {
	// number tells the kinds of view apart.
	number      int
	left, right member
	// apart is the difference of the two offsets, and nearest is the length of the shorter.
	apart   learned.Offset
	nearest int
}

func viewsOf(left, right member) (views []pairView) {
	for _, sight := range []int{1, 2, 3} {
		views = append(views, pairView{
			number: len(views),
			left:   member{left.kind, left.toHome.Clamp(sight)}, right: member{right.kind, right.toHome.Clamp(sight)},
		})
	}
	kinds, apart := [2]member{{kind: left.kind}, {kind: right.kind}}, left.toHome.Minus(right.toHome)
	return append(views,
		pairView{len(views), kinds[0], kinds[1], apart, 0},
		pairView{len(views) + 1, kinds[0], kinds[1], apart.Clamp(3), min(left.toHome.Steps(), right.toHome.Steps(), 4)},
	)
}

func newPairCosts() pairCosts {
	members := []member{{kind: wallInput}, {kind: blankInput}}
	for _, toHome := range offsetsWithin(learned.Sight) {
		members = append(members, member{tileInput, toHome})
	}
	var c pairCosts
	numbers := map[pairView]int{}
	for _, left := range members {
		for _, right := range members {
			formula := pairFormula{pairs: [...]learned.Pair{
				{Axis: learned.InRow, First: left.code(), Second: right.code()},
				{Axis: learned.InColumn, First: left.transposed().code(), Second: right.transposed().code()},
			}}
			mirrorImages := [][]pairView{
				viewsOf(left, right), viewsOf(left.flipped(-1, 1), right.flipped(-1, 1)),
				viewsOf(right.flipped(1, -1), left.flipped(1, -1)), viewsOf(right.flipped(-1, -1), left.flipped(-1, -1)),
			}
			for i, view := range mirrorImages[0] {
				if _, isKnown := numbers[view]; !isKnown {
					for _, views := range mirrorImages {
						numbers[views[i]] = len(c.parameters)
					}
					c.parameters = append(c.parameters, parameter{})
				}
				formula.parts = append(formula.parts, numbers[view])
			}
			c.formulas = append(c.formulas, formula)
		}
	}
	return c
}

func (c *pairCosts) export(w *learned.Weights) {
	const factor, most = 0.5 * learned.ScoreUnit / learned.PairUnit, 1<<15 - 1
	for _, formula := range c.formulas {
		sum := float32(0)
		for _, part := range formula.parts {
			sum += c.parameters[part].value
		}
		for _, pair := range formula.pairs {
			w.Pairs[pair.Axis][pair.First][pair.Second] = int16(min(max(sum*factor, -most), most))
		}
	}
}

func (c *pairCosts) descend(g *gradient, rate float32) {
	for _, formula := range c.formulas {
		sum := int32(0)
		for _, pair := range formula.pairs {
			sum += g.pairs[pair.Axis][pair.First][pair.Second]
		}
		for _, part := range formula.parts {
			c.parameters[part].gradient += float32(sum)
		}
	}
	for i := range c.parameters {
		c.parameters[i].descend(rate)
	}
}
