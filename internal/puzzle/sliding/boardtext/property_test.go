package boardtext_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/puzzle/sliding/boardtext"
)

// style is one way to write a board down.
type style struct{ open, rowOpen, between, rowClose, betweenRows, end string }

func styles() []style {
	return []style{
		{between: " ", betweenRows: "\n"},
		{between: " ", betweenRows: " / "},
		{between: " ", betweenRows: "; "},
		{between: ",", betweenRows: "\r\n"},
		{between: ";", rowClose: ";", betweenRows: "\n"},
		{between: "\t", betweenRows: "\n\n", open: "Level 1\n"},
		{rowOpen: "| ", between: " | ", rowClose: " |", betweenRows: "\n+--+--+\n"},
		{open: "b = [", rowOpen: "[", between: ", ", rowClose: "]", betweenRows: ",\n", end: "]"},
	}
}

func (s style) write(rows [][]string) string {
	lines := make([]string, len(rows))
	for at, row := range rows {
		lines[at] = s.rowOpen + strings.Join(row, s.between) + s.rowClose
	}
	return s.open + strings.Join(lines, s.betweenRows) + s.end
}

func cellsOf(board sliding.Board, blank string) [][]string {
	cells := strings.Fields(strings.ReplaceAll(board.String(), "/", " "))
	cells[board.BlankCell()] = blank
	return slices.Collect(slices.Chunk(cells, board.Width))
}

func randomBoard(seed uint64, width, height int) sliding.Board {
	return sliding.NewShuffler(seed).Solvable(sliding.BlankLast.Board(sliding.Shape{Width: width, Height: height}))
}

func TestEveryStyleRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(500) {
		board := randomBoard(seed, 2+random.IntN(5), 2+random.IntN(5))
		if seed == 0 {
			board = randomBoard(seed, 100, 100)
		}
		for _, s := range styles() {
			blanks := []string{"0", "00", "_", "x", "-", ".", "*", "-1", "null"}
			if s.between != " " {
				blanks = append(blanks, "", "", "")
			}
			text := s.write(cellsOf(board, blanks[random.IntN(len(blanks))]))
			if got, err := boardtext.Read(text, boardtext.Hint{}); err != nil || !got.Board.Equal(board) {
				t.Fatalf("Read(%.200q) = %.200v, %v", text, got.Board, err)
			}
		}
	}
}

// A slip in one cell must never turn a board into another.
func TestSlipsAreNotMisread(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for seed := range uint64(3000) {
		board := randomBoard(seed, 2+random.IntN(2), 3)
		rows := cellsOf(board, "0")
		row, column := random.IntN(board.Height), random.IntN(board.Width)
		switch cell := &rows[row][column]; random.IntN(4) {
		case 0:
			*cell += "q"
		case 1:
			*cell = "?"
		case 2:
			*cell = fmt.Sprint(random.IntN(board.Cells()))
		case 3:
			rows[row] = slices.Delete(rows[row], column, column+1)
		}
		for _, s := range styles() {
			text := s.write(rows)
			if got, err := boardtext.Read(text, boardtext.Hint{}); err == nil && !got.Board.Equal(board) && !isSizedSquare(rows, got.Board) {
				t.Errorf("Read(%q) = %v, but it was %v", text, got.Board, board)
			}
		}
	}
}

// isSizedSquare spots the slips that leave a true size line above a true board.
func isSizedSquare(rows [][]string, got sliding.Board) bool {
	return got.Cells() == 4 && !slices.ContainsFunc(rows[0], func(cell string) bool { return cell != "2" })
}

func junk() map[string]string {
	texts := map[string]string{}
	for _, unit := range []string{
		"1", "1 ", "1\n", "1,", ",", "1/", "1 2;", "\t1", "a", "a\n", "a(", "a{", "new{", "[", "[]", "[1]\n", "\"", "a=", "1.5 ",
		"\xff", "│1", "1 ==> 1\n", "1   1\n", `1\n`, "int8(", "1x1 ",
	} {
		texts[unit] = strings.Repeat(unit, 1<<20/len(unit))
	}
	return texts
}

func TestJunkTakesModestMemory(t *testing.T) {
	for unit, text := range junk() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := boardtext.Read(text, boardtext.Hint{})
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || len(err.Error()) > 300 || allocated > 16<<20 {
			t.Errorf("1 MiB of %q allocated %d MiB and gave %.400v", unit, allocated>>20, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range styles() {
		f.Add([]byte(s.write(cellsOf(randomBoard(1, 3, 2), "_"))), 0)
	}
	for _, text := range []string{
		"3\n812043765", "0xfe169b4c0a73d852", "1 2 ==> 1 2\n3 0     0 3", "1\t2\t==>\t1\t2\n3\t\t\t\t3", "1 2\n  3",
		"new int[]{np.int8(1), 0}", "array([1, 0], dtype=int8)", "[1][ ]", "\xff\xfe0\x00", ",0,1\n0,1,2\n1,3,0",
	} {
		f.Add([]byte(text), 2)
	}
	f.Fuzz(func(t *testing.T, data []byte, width int) {
		got, err := boardtext.Read(string(data), boardtext.Hint{Width: width})
		if err != nil {
			return
		}
		if width != 0 && got.Board.Width != width {
			t.Errorf("width %d gave %v", width, got.Board)
		}
		for _, board := range []*sliding.Board{&got.Board, got.Goal} {
			if board != nil && !slices.Equal(slices.Sorted(slices.Values(board.Tiles)), sliding.BlankFirst.Board(got.Board.Shape).Tiles) {
				t.Errorf("%v does not have each tile once", board)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	texts := junk()
	texts["4x4"] = randomBoard(1, 4, 4).String()
	texts["100x100"] = randomBoard(1, 100, 100).String()
	for name, text := range texts {
		b.Run(fmt.Sprintf("%q", name), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = boardtext.Read(text, boardtext.Hint{})
			}
		})
	}
}
