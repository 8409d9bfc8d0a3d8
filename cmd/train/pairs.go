package main

import "slidesolver/internal/solver/beam/learned"

// pairCosts holds the cost of each pair as a sum of parameters. It shares
// each of them with similar pairs, and with its mirror images.
type pairCosts struct {
	formulas   []pairFormula
	parameters []parameter
}

// pairFormula makes the cost of a pair whose homes are in a row, and of its mirror image in a column.
type pairFormula struct {
	pairs [learned.Axes]learned.Pair
	parts []int
}

// pairFeature is something that several pairs have in common, and that has a parameter.
type pairFeature struct {
	// kind is its place in the list that featuresOf gives.
	kind int
	// left and right are each a tile with its offset to home, the blank or a wall. They have no place.
	left, right input
	// difference is that of the two offsets, and shorter is the length of the shorter one.
	difference learned.Offset
	shorter    int
}

// featuresOf describes a pair in five ways: by both offsets, cut to 1, 2 and 3 steps each way;
// by their difference; and by that difference, cut short, with how near to home the pair is.
func featuresOf(left, right input) (features []pairFeature) {
	for _, sight := range []int{1, 2, 3} {
		features = append(features, pairFeature{
			kind:  len(features),
			left:  input{kind: left.kind, toHome: left.toHome.Clamp(sight)},
			right: input{kind: right.kind, toHome: right.toHome.Clamp(sight)},
		})
	}
	bare, difference := [2]input{{kind: left.kind}, {kind: right.kind}}, left.toHome.Minus(right.toHome)
	return append(features,
		pairFeature{len(features), bare[0], bare[1], difference, 0},
		pairFeature{len(features) + 1, bare[0], bare[1], difference.Clamp(3), min(left.toHome.Steps(), right.toHome.Steps(), 4)},
	)
}

func newPairCosts() pairCosts {
	members := []input{{kind: wallInput}, {kind: blankInput}}
	for _, toHome := range offsetsWithin(learned.Sight) {
		members = append(members, input{kind: tileInput, toHome: toHome})
	}
	var c pairCosts
	numbers := map[pairFeature]int{}
	for _, left := range members {
		for _, right := range members {
			formula := pairFormula{pairs: [...]learned.Pair{
				{Axis: learned.InRow, First: left.code(), Second: right.code()},
				{Axis: learned.InColumn, First: left.mirrored(transpose).code(), Second: right.mirrored(transpose).code()},
			}}
			mirrorImages := [][]pairFeature{
				featuresOf(left, right), featuresOf(left.mirrored(flipRows), right.mirrored(flipRows)),
				featuresOf(right.mirrored(flipColumns), left.mirrored(flipColumns)),
				featuresOf(right.mirrored(halfTurn), left.mirrored(halfTurn)),
			}
			for i, feature := range mirrorImages[0] {
				if _, isKnown := numbers[feature]; !isKnown {
					for _, features := range mirrorImages {
						numbers[features[i]] = len(c.parameters)
					}
					c.parameters = append(c.parameters, parameter{})
				}
				formula.parts = append(formula.parts, numbers[feature])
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
