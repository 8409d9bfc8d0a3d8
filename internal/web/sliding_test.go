//go:build e2e

package web_test

import (
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/test/rig"
)

const (
	// fourAway is solved by tiles 1, 2, 5 and 6.
	fourAway = "board=0,1,3/4,2,5/7,8,6"
	solved   = "1 2 3/4 5 6/7 8 blank"
)

// randomLink is the fragment for a seeded board.
func randomLink(side int) string {
	board := sliding.NewShuffler(1).Solvable(sliding.BlankLast.Board(sliding.Shape{Width: side, Height: side}))
	return "board=" + strings.ReplaceAll(board.String(), " ", ",")
}

func testShuffleAndSolve(p *tab) {
	p.open("")
	p.await(`document.querySelectorAll(".tile").length`, "16")
	p.set("#rows", "2")
	p.awaitRest()
	p.set("#goal", "spiral")
	p.awaitRest()
	p.set("#difficulty", "easy")
	p.awaitRest()
	p.set("#algorithm", "idastar")
	p.set("#heuristic", "manhattan")
	p.click("#solve")
	p.awaitText("#report", "Solved in 8 moves")
	p.awaitText("#detail", "No solution is shorter. (IDA*, Manhattan)")
	p.awaitBoard("1 2 3 4/blank 7 6 5")

	p.await("location.hash", "goal=spiral&algorithm=idastar&heuristic=manhattan&moves=")
	p.await("location.hash", "step=8")
	p.open(p.value("location.hash.slice(1)"))
	p.click("#solve")
	p.awaitText("#detail", "IDA*, Manhattan")
	p.awaitText("#headline", "Solved in 8 moves")
}

func testPlayback(p *tab) {
	p.open(fourAway)
	p.click("#solve")
	p.awaitText("#caption", "Move 4: tile 6 up. Solved!")
	p.click("#listing summary")
	p.awaitText("#moves", "tile 1 left\ntile 2 up\ntile 5 left\ntile 6 up")
	p.click("#first", "#forward")
	p.awaitBoard("1 blank 3/4 2 5/7 8 6")
	p.set("#scrub", "3")
	p.click("#back")
	p.awaitBoard("1 2 3/4 blank 5/7 8 6")
	p.awaitText("#caption", "Took back move 3: tile 5 right.\nNext: tile 5 left")
	p.awaitText("#position", "2 / 4")
	p.set("#speed", "60")
	p.click("#play")
	p.awaitBoard(solved)

	p.click("#solve") // from the start again, not from the goal on screen
	p.awaitRest()
	p.awaitText("#headline", "Solved in 4 moves")
}

func testMouseAndKeyboard(p *tab) {
	p.open("board=1,2,3/0,5,6/4,7,8")
	p.click(`[data-cell="1"]`) // not in line with the blank
	p.do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.ArrowUp))
	p.awaitBoard("1 2 3/4 5 6/blank 7 8")
	p.await("location.hash", "board=1,2,3/0,5,6/4,7,8&moves=D&hand=1&step=1")
	p.click(`[data-cell="8"]`) // pushes two tiles
	p.awaitBoard(solved)
	p.awaitText("#report", "That took 3 moves by hand.")
	p.click("#restart")
	p.awaitBoard("1 2 3/blank 5 6/4 7 8")
}

func testTouch(p *tab) {
	p.do(phone())
	p.open(fourAway)
	p.do(chromedp.Tap(chromedp.CSS(`[data-cell="1"]`)))
	p.awaitBoard("1 blank 3/4 2 5/7 8 6")
	p.swipe(`[data-cell="2"]`, 60, 0) // not towards the blank
	p.swipe(`[data-cell="0"]`, 60, 0)
	p.awaitBoard("blank 1 3/4 2 5/7 8 6")
	p.awaitText("#caption", "Move 2: tile 1 right.")

	p.swipe(`[data-cell="3"]`, 0, -90) // a scroll, though it is towards the blank
	p.await("scrollY > 0", "true")
	p.awaitBoard("blank 1 3/4 2 5/7 8 6")
}

func testHintsKeepThePlan(p *tab) {
	p.open(fourAway)
	p.click("#hint")
	p.awaitText("#caption", "Hint: tile 1 left. 4 moves to go.")
	p.click(`[data-cell="3"]`, "#hint") // leaving the plan asks for a new one
	p.awaitText("#caption", "Hint: tile 4 down. 5 moves to go.")
	asked := len(p.sent())
	for range 5 {
		p.click("#hint", ".hinted")
	}
	p.awaitText("#par", "Par is 4 moves")
	if more := p.sent()[asked:]; !slices.Equal(more, []string{p.home + "verify"}) {
		p.Errorf("following the hints asked for %v, and not for the review alone", more)
	}
}

func testPaste(p *tab) {
	p.open(fourAway)
	p.click("#paste")
	p.set("#paste-board", "1\t2\t3\n4\t\t4")
	p.click("#paste-use")
	p.awaitText("#paste-error", "ile 4 appears twice")
	p.set("#paste-board", "1 2 3  ==>  _ 1 2\n4 _ 5       4 5 3")
	p.click("#paste-use")
	p.awaitBoard("1 2 3/4 blank 5")
	p.await("location.hash", "goal=0,1,2/4,5,3")
	p.click("#solve")
	p.awaitBoard("blank 1 2/4 5 3")

	p.click("#paste")
	p.set("#paste-board", `{"board": [[1, 0, 2, 3]]}`)
	p.click("#paste-use")
	p.awaitBoard("1 blank 2 3")
	p.await("decodeURIComponent(location.hash)", "[[1,0,2,3]]")
	p.open(p.value("location.hash.slice(1)"))
	p.awaitBoard("1 blank 2 3")
}

func testErrorsAreSaidInWords(p *tab) {
	p.open("board=2,8,3/1,6,4/7,0,5")
	p.awaitText("#headline", "cannot be solved")
	p.click(`[data-cell="4"]`, `[data-cell="7"]`)
	p.awaitText("#remedies", "Spiral") // moving tiles changes nothing about that
	p.click("#remedies button")
	p.awaitText("#headline", "Your move")
	p.click("#solve")
	p.awaitText("#headline", "Solved in 5 more moves")

	p.open("board=1,2/3,<b>")
	p.awaitText("#detail", `"<b>"`)
	p.click("#shuffle")
	p.await(`document.querySelectorAll(".tile").length`, "16")

	p.open(randomLink(5) + "&algorithm=idastar&heuristic=misplaced&timeout_ms=100")
	p.click("#solve")
	p.awaitText("#headline", "Stopped by the time limit")
	p.awaitText("#detail", "Try a longer time limit, or the algorithm Automatic.")

	p.open(fourAway + "&algorithm=dfs&max_depth=-1")
	p.click("#solve")
	p.awaitText("#detail", "The depth limit must be")
	p.open("board=1,2/3,0&goal=blank_first")
	p.awaitText("#detail", "the goal Blank last")
	p.open("board=1,2/3,blank_first")
	p.awaitText("#detail", `"blank_first"`) // the user's own text
}

func testCancel(p *tab) {
	p.open(randomLink(5) + "&algorithm=idastar&heuristic=misplaced&timeout_ms=120000")
	p.click("#solve")
	p.await(`/^[1-9]/.test(`+textOf("#nodes")+`)`, "true")
	p.click("#solve") // the second of a double click
	p.awaitText("#remedies", "Cancel")
	p.awaitText("#headline", "Searching")
	p.click("#remedies button")
	p.awaitText("#headline", "Cancelled")
	rig.Must(p.T, rig.AwaitBusy(0, p.server))
}

func testLargeBoard(p *tab) {
	p.open(randomLink(100))
	const picture = `document.querySelector("#board canvas").toDataURL()`
	p.solve("0")
	start := p.value(picture)
	p.click("#last")
	p.awaitText("#caption", "Solved!")
	if moves, _ := strconv.Atoi(p.value(`document.querySelector("#scrub").value`)); moves < 500_000 || p.value(picture) == start {
		p.Errorf("the picture did not follow %d moves", moves)
	}
	p.click("#first")
	p.await(picture, start)
}
