// Package learned scores boards for the beam: the lower the score, the fewer
// moves a board is likely to need. Scores only rank boards, and bound nothing.
//
// A score is the sum of a few linear terms and of one small network that looks
// at the 3x3 window round each cell. It sees each tile only as the offset to
// its home, so one set of weights serves every shape and goal, and a move
// changes just twelve windows. Where it sees all of a board, a table for pairs of tiles adds to it.
package learned

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"fmt"
	"io"
	"sync"
)

// Channels is the number of neurons in a window. The squares of the positive
// ones are summed: the first half add to the score, and the rest take from it.
const Channels = 64

// Weights are fixed-point numbers, in which these stand for 1.
const (
	RowUnit   = 256
	ScoreUnit = RowUnit * RowUnit
)

// Row is what one input adds to each neuron of a window.
type Row [Channels]int16

// A window has a slot for each of its cells, row by row, and then a row of
// zeros, which stands for any cell outside it.
const (
	Slots     = 9
	outside   = Slots
	CodeRows  = Slots + 1
	firstZone = Codes * CodeRows
	RowCount  = firstZone + Zones
)

// Reach is the longest offset, in rows or in columns, that has a cost.
const Reach = 31

// blankReach is the same for the blank, whose cost only matters near the end of a solution.
const blankReach = 10

// LineKinds counts the kinds of line: outer, next to an outer one, and inner.
const LineKinds = 3

// Weights is all that the trainer learns.
type Weights struct {
	// Rows holds the rows of each Code, then one for each Zone. The blank's are zero.
	Rows [RowCount]Row
	// Tile and Blank are the cost of being so many rows and columns from home.
	Tile, Blank [Reach + 1][Reach + 1]int32
	// Conflict is the cost of two tiles that are in their own line, in the wrong order.
	Conflict [LineKinds]int32
	// Pairs is the cost of two tiles whose homes are side by side, along each axis.
	Pairs [Axes]PairCosts
}

func (w *Weights) tileCost(away Offset) int32 {
	return w.Tile[min(away.Rows, Reach)&Reach][min(away.Columns, Reach)&Reach]
}

// stepCost is the cost of a tile's nth step from home along one axis, when it has a little way to go along the other.
func (w *Weights) stepCost(n int) int32 {
	const sideways = 2
	return w.tileCost(Offset{n, sideways}) - w.tileCost(Offset{n - 1, sideways})
}

var (
	//go:embed weights.bin
	trained []byte
	//go:embed slides.bin
	trainedBySlides []byte

	decodeTrained, decodeTrainedBySlides = decoderOf(trained), decoderOf(trainedBySlides)
)

func decoderOf(file []byte) func() *Weights {
	return sync.OnceValue(func() *Weights {
		weights, err := Read(bytes.NewReader(file))
		if err != nil {
			panic(err)
		}
		return weights
	})
}

// Trained returns the weights that `make weights` built. They must not be changed.
func Trained() *Weights { return decodeTrained() }

// TrainedBySlides is Trained for the multi-tile metric.
func TrainedBySlides() *Weights { return decodeTrainedBySlides() }

// Read decodes what Write wrote.
func Read(r io.Reader) (*Weights, error) {
	w := new(Weights)
	if err := binary.Read(r, binary.LittleEndian, w); err != nil {
		return nil, fmt.Errorf("read weights: %w", err)
	}
	return w, nil
}

// Write encodes the weights as little-endian integers.
func (w *Weights) Write(to io.Writer) error { return binary.Write(to, binary.LittleEndian, w) }
