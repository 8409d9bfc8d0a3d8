//go:build e2e

package web_test

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"slidesolver/test/rig"
)

// thirtyOneAway is as far from the goal as a 3x3 can be.
const thirtyOneAway = "board=6,4,7/8,5,0/3,2,1"

func testAGoalKeepsThePosition(p *tab) {
	p.open(fourAway)
	p.click(`[data-cell="3"]`)
	p.solve("6")
	p.awaitBoard(solved)
	p.set("#goal", "blank_first")
	p.awaitBoard("4 1 3/blank 2 5/7 8 6")
	p.await("location.hash", fourAway+"&goal=blank_first&moves=D&")

	p.set("#goal", "custom")
	p.set("#paste-goal", "4 1 3 / 2 _ 5 / 7 8 6")
	p.click("#paste-use")
	p.await("location.hash", fourAway+"&goal=4,1,3/2,0,5/7,8,6&moves=D&")
}

func testPasteKeepsTextAndGoal(p *tab) {
	const typed = "1 2 3\n4 5 _"
	p.open("board=1,2,3/4,0,5&goal=0,1,2/4,5,3")
	p.click("#paste")
	p.set("#paste-board", typed)
	p.click("#paste-cancel", "#paste")
	p.await(valueOf("#paste-board"), "<"+typed+">")
	p.click("#paste-use")
	p.await("location.hash", "board=1,2,3/4,5,0&goal=0,1,2/4,5,3")
	p.click("#paste")
	p.await(valueOf("#paste-goal"), "<_ 1 2\n4 5 3>")
	p.set("#paste-board", "1 2 / _ 3") // which the goal does not fit
	p.click("#paste-use")
	p.awaitBoard("1 2/blank 3")
	p.await(valueOf("#goal"), "<blank_last>")
}

func testUndo(p *tab) {
	const paused = "1 2 3/4 blank 5/7 8 6"
	p.open(fourAway)
	p.solve("2")
	for _, loss := range []string{"#shuffle", "#restart", `[data-cell="3"]`} {
		p.click(loss)
		p.awaitText("#headline", "Your move")
		p.click("#undo")
		p.awaitBoard(paused)
		p.awaitText("#report", "No solution is shorter.")
	}
	p.click("#redo")
	p.awaitBoard("1 2 3/blank 4 5/7 8 6")
	p.withRepliesHeld(func() { p.click("#shuffle", "#undo") })
	p.awaitRest()
	p.awaitBoard("1 2 3/blank 4 5/7 8 6")
}

func testReloadAndTabsKeepThePlace(p *tab) {
	p.open(fourAway + "&algorithm=idastar")
	p.click(`[data-cell="3"]`)
	p.solve("2")
	p.click("#forward")
	isInPlace := func() {
		p.Helper()
		p.awaitBoard("1 blank 3/4 2 5/7 8 6")
		p.awaitText("#position", "3 / 6")
		p.awaitText("#report", "Solved in 5 more moves")
		p.await(valueOf("#algorithm"), "<idastar>")
	}
	p.reload()
	isInPlace()
	p.click(`[data-tab="black-white"]`)
	p.awaitText("#detail", "white tile")
	p.click("#row button", `[data-tab="sliding"]`)
	isInPlace()
	p.reload()
	p.click(`[data-tab="black-white"]`)
	p.awaitText("#caption", "Move 1: black from 1 to 4. Cost so far: 2.")
	p.value("history.back()")
	isInPlace()
}

func testLinks(p *tab) {
	// Links that people have kept must go on working.
	p.open("puzzle=sliding&board=%5B%5B1,0,2%5D%5D&goal=blank_first&algorithm=astar&heuristic=manhattan&weight=2&timeout_ms=5000")
	p.awaitBoard("1 blank 2")
	p.await(`["goal", "algorithm", "heuristic", "weight", "timeout"].map((id) => document.getElementById(id).value)`, "blank_first,astar,manhattan,2,5000")
	p.open("puzzle=missionaries&missionaries=5&cannibals=5&boat=3&rule=eaten")
	p.solve("0")
	p.awaitText("#headline", "11 moves")

	// Another person's solution is replayed, and nothing is claimed for it.
	p.open(fourAway + "&moves=DURDRD&step=3")
	p.awaitBoard("1 blank 3/4 2 5/7 8 6")
	p.awaitText("#report", "A solution in 6 moves")
	p.open(fourAway + "&moves=RU")
	p.awaitText("#detail", "Move 2 of the link cannot be made. No tile can slide down.")
}

func testCancelKeepsTheIncumbent(p *tab) {
	p.open(randomLink(8) + "&timeout_ms=120000")
	p.click("#solve")
	p.awaitText("#detail", "Cancel keeps the best solution so far.")
	p.click("#remedies button")
	p.awaitText("#detail", "The search was stopped early.")
	p.click("#last")
	p.awaitText("#caption", "Solved!")
	rig.Must(p.T, rig.AwaitBusy(0, p.server))
}

func testWordsFollowTheBoard(p *tab) {
	p.open(thirtyOneAway)
	p.solve("30")
	p.click(".hinted")
	p.awaitText("#report", "The solver made 30 moves and you made 1.")

	p.open("board=1,2/0,3")
	p.press(kb.ArrowLeft)
	p.awaitText("#headline", "You solved it!")
	p.click("#back")
	p.awaitText("#headline", "Your game, reviewed")

	p.open(fourAway + "&algorithm=dfs")
	p.click(`[data-cell="3"]`)
	p.solve("1")
	p.await(`document.querySelector("#scrub").max > 6`, "true")
	p.click("#hint")
	p.awaitText("#caption", "Hint: tile 4 down. 5 moves to go.")
}

func testARefusedPuzzleIsNotReplaced(p *tab) {
	solvesNothing := func(reason string) {
		p.Helper()
		p.click("#solve")
		p.awaitText("#detail", reason)
		p.await(`document.activeElement.parentElement.id`, "remedies")
		p.awaitText("#position", "0 / 0")
	}
	p.open("puzzle=black-white")
	p.do(chromedp.SendKeys(chromedp.CSS("#row-text"), "_"))
	solvesNothing("2 blanks")
	p.press(kb.Enter) // keeps the puzzle shown
	p.await(valueOf("#row-text"), "<BBB_WWW>")

	p.open(fourAway)
	p.set("#rows", "0")
	solvesNothing("Rows must be a whole number from 1 to 5000.")

	p.open("board=3,0/3,1&goal=spiral")
	solvesNothing("ile 3 appears twice")
	p.click("#paste")
	p.await(valueOf("#paste-board"), "<3,0/3,1>")
	p.await(valueOf("#paste-goal"), "<spiral>")
}

func testComparisonNamesItsOptions(p *tab) {
	const aStar = "#runs tr:nth-child(2)"
	compare := func() {
		p.click("#compare-algorithms")
		p.awaitText("#announcer", "finished")
	}
	p.open(thirtyOneAway + "&algorithm=astar&heuristic=manhattan&weight=3&timeout_ms=30000")
	compare()
	p.awaitText(aStar, "Manhattan, weight 3")
	p.set("#algorithm", "auto") // greys both out
	compare()
	p.awaitText(aStar, "Pattern database\nOptimal")
	p.awaitText(aStar+" td:last-child", "31")

	p.open("puzzle=black-white")
	compare()
	p.awaitText("#comparison-cost", "Cost")
	p.awaitText(aStar+" td:last-child", "14")
}

func testALateReplyLeavesTyping(p *tab) {
	typeOver := func(first, keys string) {
		p.value(fmt.Sprintf(`((field) => (field.focus(), field.select()))(document.querySelector(%q))`, first))
		p.withRepliesHeld(func() { p.press(keys) })
	}
	p.open("")
	typeOver("#columns", "3"+kb.Tab+"3")
	p.await("location.hash.match(/board=[^&]*/)?.[0].replace(/\\d+/g, 'n') + '.'", "board=n,n,n/n,n,n/n,n,n.")

	p.open("puzzle=missionaries&boat=3")
	typeOver("#missionaries", "4"+kb.Tab+"4")
	p.await("location.hash", "missionaries=4")
	p.press(kb.Tab + "2" + kb.Enter)
	p.await("location.hash", "missionaries=4&cannibals=4&boat=2")

	p.open("puzzle=black-white")
	typeOver("#row-text", "b_w"+kb.Enter+"wb")
	p.await("location.hash", "board=B_W")
	p.await(valueOf("#row-text"), "<b_wwb>")
}

func testArrowKeysOutliveButtons(p *tab) {
	p.open(fourAway)
	for _, buttons := range [][]string{{"#restart"}, {"#undo"}, {"#first"}, {"#restart", "#paste", "#paste-use"}, {"#restart", "#paste", "#paste-cancel"}} {
		p.click(buttons...)
		p.await(`document.querySelector("dialog[open]")`, "null")
		p.awaitBoard("blank 1 3/4 2 5/7 8 6")
		p.press(kb.ArrowLeft)
		p.awaitBoard("1 blank 3/4 2 5/7 8 6")
	}
}

func testAHangIsReported(p *tab) {
	p.open(fourAway + "&timeout_ms=100")
	// The page's long waits end when the test says.
	p.value(`((wait) => {
		globalThis.waits = [];
		globalThis.setTimeout = (act, delay) => (delay < 3000 ? wait(act, delay) : -waits.push({act, delay}));
	})(setTimeout)`)
	pass := func(milliseconds int) {
		p.value(fmt.Sprintf("waits.findLast(({delay}) => delay === %d).act()", milliseconds))
	}
	p.withRepliesHeld(func() {
		p.click("#solve")
		pass(3000)
		p.awaitText("#headline", "The server is not answering")
		pass(5100)
		p.awaitText("#detail", "The server has not answered for 5 seconds.")
	})
}

// tapIn presses the keypad's keys. The gap's is the last.
func (p *tab) tapIn(tiles ...int) {
	p.Helper()
	for _, tile := range tiles {
		p.click(strings.Replace(fmt.Sprintf("#keypad-keys :nth-child(%d)", tile), "nth-child(0)", "last-child", 1))
	}
}

func (p *tab) awaitInView(selectors string) {
	p.Helper()
	p.await(fmt.Sprintf(`((parts) => parts.length > 0 && parts.map((part) => part.getBoundingClientRect())
		.every((box) => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight && box.left >= 0 && box.right <= innerWidth)
	)([...document.querySelectorAll(%q)])`, selectors), "true")
}

func testARealPuzzleOnAPhone(p *tab) {
	p.do(phone())
	p.open(randomLink(4))
	p.awaitInView("#enter, #board, #forward")
	p.click("#enter")
	p.awaitInView("#keypad-grid, #keypad-keys, #keypad-use")
	p.set("#keypad-columns", "3")
	p.set("#keypad-rows", "3")
	p.tapIn(0, 1, 4)
	p.click("#keypad-erase")
	p.tapIn(3, 4, 2, 5, 8, 7) // 6 is all that is left
	p.click("#keypad-use")
	p.awaitText("#headline", "cannot be solved")

	outwaitDoubleTap()
	p.click("#remedies button", "#keypad-grid :nth-child(7)") // Check my tiles
	p.tapIn(7)                                                // changes places with 8
	p.click("#keypad-use")
	p.awaitText("#caption", "Next: tile 1 left")
	p.awaitInView("#board, #caption, #forward")
	outwaitDoubleTap()
	p.click("#forward")
	p.awaitText("#caption", "Move 1: tile 1 left.\nNext: tile 2 up")
	p.await(`document.querySelector("#play").ariaLabel`, "Play")
}
