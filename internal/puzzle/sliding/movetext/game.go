package movetext

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"slidesolver/internal/phrase"
	"slidesolver/internal/puzzle/sliding"
)

// game plays one list of moves. The words that say what moves may come after the
// directions, so those are played both ways, as the blank's and as the tiles'.
type game struct {
	*reading
	// byBlank also plays the moves that name their tile.
	byBlank, byTiles *sliding.Replay
	// count is the moves so far, a run by its length. bare of them are a tile's number alone, and paired a tile with its way.
	count, bare, paired int
	// greatest and sum are of the tiles' numbers.
	greatest, sum int
	// mover is what the text says moves: BlankNotation, TileNotation, or nothing.
	mover sliding.Notation
}

func (r *reading) newGame() *game {
	r.work += r.problem.Start.Cells() / 16
	return &game{reading: r, byBlank: sliding.NewReplay(r.problem, r.Keep), byTiles: sliding.NewReplay(r.problem, r.Keep)}
}

func (g *game) namesTiles() bool { return g.bare+g.paired > 0 }

func (g *game) playDirection(direction sliding.Move, times int) error {
	if g.namesTiles() {
		return g.mixError()
	}
	before := g.byBlank.Length + g.byTiles.Length
	g.byBlank.Go(direction, times, sliding.BlankNotation)
	g.byTiles.Go(direction, times, sliding.TileNotation)
	return g.played(times, times, g.byBlank.Length+g.byTiles.Length-before)
}

func (g *game) playTile(number int, way sliding.Move) error {
	if g.tiles == nil {
		g.tiles = slices.Sorted(slices.Values(g.problem.Start.Tiles))
	}
	if _, isTile := slices.BinarySearch(g.tiles, sliding.Tile(number)); g.count > 0 && !g.namesTiles() {
		return g.mixError()
	} else if !isTile || number == 0 {
		return fmt.Errorf("move %d is a number that no tile of this board has; a number names the tile that slides, and is never a code for a direction", g.count)
	}
	if g.greatest, g.sum = max(g.greatest, number), g.sum+number; way == sliding.AnyWay {
		g.bare++
	} else {
		g.paired++
	}
	before := g.byBlank.Length
	g.byBlank.Tap(sliding.Tile(number), way)
	steps := max(g.byBlank.Length-before, 1)
	return g.played(1, steps, steps)
}

func (g *game) played(moves, steps, work int) error {
	if g.count, g.steps = g.count+moves, g.steps+steps; g.steps > MaxMoves {
		g.stopped = ErrTooManyMoves
	}
	return g.spend(1 + work)
}

const howToWriteNumbers = `write "U5" for five moves up, "tile 5 up" for a tile and its way, or "5. up" for a list's item`

func (g *game) mixError() error {
	return fmt.Errorf("the moves mix directions with numbers, from move %d on; %s, and keep to one form", g.count, howToWriteNumbers)
}

// nameMover takes in words that say what moves, if there were any.
func (g *game) nameMover(mover sliding.Notation) error {
	if mover != "" && g.mover != "" && mover != g.mover {
		return errors.New("the text speaks both of the blank and of tiles, so it is unclear which of them moves; keep to one")
	}
	g.mover = cmp.Or(g.mover, mover)
	return nil
}

// contradiction says that the moves are in another notation than the caller has named.
func (g *game) contradiction(found sliding.Notation) error {
	meaning := map[sliding.Notation]string{
		sliding.BlankNotation: "the ways that the blank goes", sliding.TileNotation: "the ways that tiles slide", sliding.NumberNotation: "numbers",
	}[found]
	if g.mover == "" && !g.namesTiles() {
		meaning = "directions"
	}
	return phrase.Errorf("%s is %s, but the moves are %s; leave it out, or set it to %s", phrase.Field("notation"), phrase.Value(g.Notation), meaning, phrase.Value(found))
}

// settle decides what the moves mean, once all are read.
func (g *game) settle() (Game, error) {
	if g.namesTiles() {
		return g.settleTiles()
	}
	game, other := Game{Replay: g.byBlank, Notation: sliding.BlankNotation}, Game{Replay: g.byTiles, Notation: sliding.TileNotation}
	if cmp.Or(g.mover, g.Notation) == sliding.TileNotation {
		game, other = other, game
	}
	switch {
	case g.count == 0:
		game.Notation = cmp.Or(g.Notation, game.Notation)
	case g.Notation != "" && g.Notation != game.Notation:
		return Game{}, g.contradiction(game.Notation)
	case g.mover == "" && !game.IsSolved() && other.IsSolved():
		game.SolvedUnder = other.Notation
	}
	return game, nil
}

// settleTiles is for moves that name their tiles. Where no word says that the numbers are
// tiles, they may be codes, cells, counts or a list's items, so the board must bear the reading out.
func (g *game) settleTiles() (Game, error) {
	const greatestCode, tellingPairs = 4, 2
	replay, isSaid := g.byBlank, g.mover == sliding.TileNotation
	switch {
	case g.mover == sliding.BlankNotation:
		return Game{}, errors.New("the text speaks of the blank, but its moves are numbers; a number names the tile that slides")
	case g.bare == 0 && !isSaid && !replay.IsSolved() && replay.Played < tellingPairs:
		return Game{}, errors.New("it is unclear what the numbers before the directions are; " + howToWriteNumbers)
	case g.bare == 0: // which means the same under every notation
		return Game{Replay: replay, Notation: cmp.Or(g.Notation, sliding.TileNotation)}, nil
	case !replay.IsLegal() && g.isBoard():
		return Game{}, errors.New("the numbers are each of the board's tiles once, so they look like a board and not like moves")
	case g.Notation != "" && g.Notation != sliding.NumberNotation:
		return Game{}, g.contradiction(sliding.NumberNotation)
	case g.problem.Start.HasEqualTiles():
		return Game{}, errors.New("a number does not say which of several equal tiles moves; write directions")
	case g.Notation == "" && !isSaid && !replay.IsSolved() && (!replay.IsLegal() || g.greatest <= greatestCode):
		return Game{}, phrase.Errorf("it is unclear whether the numbers are tiles or codes for directions; set %s to %s for tiles, or write directions",
			phrase.Field("notation"), phrase.Value(sliding.NumberNotation))
	}
	return Game{Replay: replay, Notation: sliding.NumberNotation}, nil
}

func (g *game) isBoard() bool {
	sum := 0
	for _, tile := range g.tiles {
		sum += int(tile)
	}
	return g.bare == len(g.tiles)-1 && g.sum == sum
}
