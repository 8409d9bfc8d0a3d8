package pdb

import (
	"slices"
	"strings"

	"slidesolver/internal/puzzle/sliding"
)

// split groups all tiles of a class into patterns.
type split []cellSet

// splitsOf lists ways to group a class's tiles into patterns of at most so many
// tiles, the most promising first.
func splitsOf(class Class, most int) []split {
	var splits []split
	add := func(s split) {
		slices.Sort(s)
		if !slices.ContainsFunc(splits, func(known split) bool { return slices.Equal(known, s) }) {
			splits = append(splits, s)
		}
	}
	for _, drawing := range drawingsOf(class.Shape, most) {
		for turn := range sliding.SymmetriesOf(class.Shape) {
			if s, fits := readDrawing(drawing, class, turn, most); fits {
				add(s)
			}
		}
	}
	if len(splits) == 0 {
		for _, turn := range sweepsOf(class) {
			add(sweep(class, turn, most))
		}
	}
	return splits
}

// readDrawing makes a pattern of each letter's cells, less the blank's. A drawing
// with a dot fits only if the blank is there.
func readDrawing(drawing string, class Class, turn sliding.Symmetry, most int) (s split, fits bool) {
	for cell, letter := range strings.ReplaceAll(drawing, " ", "") {
		if letter == '.' {
			if turn.Cell(class.Shape, cell) != class.Home {
				return nil, false
			}
			continue
		}
		for int(letter-'a') >= len(s) {
			s = append(s, 0)
		}
		s[letter-'a'] |= only(turn.Cell(class.Shape, cell)) &^ only(class.Home)
	}
	return s, !slices.ContainsFunc(s, func(tiles cellSet) bool { return tiles.size() > most })
}

// sweepsOf lists the corners and directions for sweep to start from. They lie far from
// the blank, so that the smallest pattern is the one beside it.
func sweepsOf(class Class) []sliding.Symmetry {
	const across = sliding.MirrorRows | sliding.MirrorColumns
	if class.Width == class.Height {
		return []sliding.Symmetry{across, across | sliding.Transpose}
	}
	return []sliding.Symmetry{across, 0}
}

// sweep is the split where no drawing fits. It fills one pattern after another, row by row of the turned board.
func sweep(class Class, turn sliding.Symmetry, most int) split {
	s := split{0}
	for place := range class.Cells() {
		cell := turn.Cell(class.Shape, place)
		if cell == class.Home {
			continue
		}
		if s[len(s)-1].size() == most {
			s = append(s, 0)
		}
		s[len(s)-1] |= only(cell)
	}
	return s
}

// drawingsOf gives splits that beat the sweeps, row by row with a letter for
// each pattern. Each also stands for its mirror images.
func drawingsOf(shape sliding.Shape, most int) []string {
	type size struct{ width, height, most int }
	switch (size{shape.Width, shape.Height, most}) {
	case size{4, 4, 8}:
		return []string{"aaaa aaaa bbbb bbbb"}
	case size{4, 4, 5}:
		return []string{"aaaa baac bbcc bbcc"}
	case size{4, 5, 7}:
		// Every class shares the two tables of seven tiles, which take most of a build.
		return []string{"aabb aabb aabb accc cccc", "cccc accb aabb aabb aabb"}
	case size{5, 5, 6}:
		return twentyFourPuzzleDrawings()
	}
	return nil
}

// twentyFourPuzzleDrawings has a group for each class, with a dot for its blank. Twenty tables
// serve them all: ten for the corner, and at most 14 for any other. Tables and drawings were picked
// greedily from the ways to cover the board with compact patterns, by the nodes that random boards need.
func twentyFourPuzzleDrawings() []string {
	return []string{
		".aabb aaabb accbb ccddd ccddd",
		".aabb aabbb aacbd cccdd ccddd",
		".aabb aaabb acdbb ccddd cccdd",
		".aabb aaabb acbbd ccddd cccdd",
		".aaab aaabb ccbbb ccddd ccddd",
		".aabb aabbb caabd ccddd cccdd",
		".aabb aabbb caabd cccdd ccddd",
		".aaab aaabb ccdbb ccddb ccddd",
		".aabb aabbb caadb ccddd cccdd",
		".abbb aaabb acabd ccddd cccdd",
		".abbb aabbc aabcc addcc ddddc",

		"a.aab aaabb ccdbb ccddb ccddd",
		"a.abb aabbd aabbd cccdd cccdd",
		"a.abb aabbb aaddb ccddd ccccd",
		"a.aab aaabb ccbbb cccdd cdddd",
		"a.abb aabbb aabdd cccdd cccdd",
		"a.abb aadbb aacbb cccdd ccddd",
		"a.bbb aaabb caadb ccddd cccdd",
		"a.abb aacbb aaddb ccddb cccdd",
		"a.aab aaabb cccbb ccddb cdddd",
		"a.aab aaabb ccbbb ccddd ccddd",
		"b.aaa bbaaa bbcdd bccdd cccdd",
		"a.abb aabbb aacbd cccdd ccddd",
		"a.bbb aaabb aaddd ccbdd ccccd",
		"a.bbb aaabb caadb cccdd ccddd",
		"a.abb aabbb aaddb cccdd cccdd",
		"b.aaa bbaaa bbbdd ccddd ccccd",
		"a.bbb aabbd aaabd cccdd cccdd",
		"b.aaa bbaaa bbbdd cccdd cccdd",
		"a.abb aabbb aabcd ccddd cccdd",
		"a.abb aacbb aadbb ccddd cccdd",
		"a.abb aadbb aabbd cccdd cccdd",
		"a.aab aaabb cdbbb cccdd ccddd",
		"b.aaa bbaaa bbddd bccdd ccccd",

		"ba.aa bbaaa bbbdd cccdd cccdd",
		"ba.aa bbaaa bbddd bccdd ccccd",
		"aa.bb aabbb aaddb ccddd ccccd",
		"aa.bb aabbd aabbd cccdd cccdd",
		"ba.aa bbaaa bbcdd bccdd cccdd",
		"ba.aa bbaaa bbbdd ccddd ccccd",
		"aa.bb aaabb acddb ccddb cccdd",
		"aa.bb aaabb cbadb ccddd cccdd",
		"aa.bb aaabb ccadb ccddb ccddd",
		"aa.bb aacbb caadb ccbdd ccddd",
		"aa.bb aaabb cadcb ccddb ccddd",
		"aa.bb aabbb caabd ccddd cccdd",

		"aaaab a.abb ccbbb ccddd ccddd",
		"aaabb a.abb accbb cccdd cdddd",
		"aaabb a.abb acddb ccddb cccdd",
		"aaaab a.abb cccbb ccddb cdddd",
		"aaaab a.abb ccdbb ccddb ccddd",
		"aaabb a.abb accbb ccddd ccddd",
		"aaabb a.abb abddb cccdd cccdd",
		"aaaab a.abb ccbbb cccdd cdddd",
		"aaabb a.abb acbbd cccdd ccddd",
		"aaabb a.abb accdb ccddb ccddd",
		"aaaab a.abb cdbbb cccdd ccddd",
		"aaabb a.abb abdcb ccddd cccdd",

		"baaaa bb.aa bbbdd cccdd cccdd",
		"aaabb aa.bb caddb ccddb cccdd",
		"aaabb aa.bb abddb ccddd ccccd",
		"baaaa bb.aa bbddd bccdd ccccd",
		"aabbb aa.bb caacb ccddd ccddd",
		"bbaaa bb.aa bacdd bccdd cccdd",
		"aabbb aa.bb caadd ccbdd cccdd",
		"baaaa bb.aa bbbdd ccddd ccccd",
		"aaabb aa.bb accdb ccbdd ccddd",
		"baaaa bb.aa bbcdd bccdd cccdd",
		"aabbb aa.bb caadb cccdd ccddd",
		"aabbb aa.bb aaddd ccbdd ccccd",

		"aaabb aaabb cc.bb cccdd cdddd",
		"aaabb aaabb cb.db ccddd cccdd",
		"aabbb aaabb ab.dd ccddd ccccd",
	}
}
