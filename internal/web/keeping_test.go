//go:build e2e

package web_test

import (
	"strconv"

	"github.com/chromedp/chromedp/kb"
)

// These tests are of what must not be lost: a solution, a place in it, a game or a half-typed board.

const lineLength = `document.querySelector("#scrub").max`

func (p *tab) number(expression string) int {
	p.Helper()
	number, err := strconv.Atoi(p.value(expression))
	if err != nil {
		p.Fatal(err)
	}
	return number
}

func testASolutionNeverGetsWorse(p *tab) {
	p.open(randomLink(30) + "&timeout_ms=1000")
	p.solve("0")
	best := p.number(lineLength)
	isNoWorse := func(after string) {
		p.Helper()
		p.awaitRest()
		if length := p.number(lineLength); length > best || length == 0 {
			p.Errorf("%s, %d moves became %d", after, best, length)
		}
	}
	p.set("#timeout", "120000")
	p.click("#solve")
	p.await(`/[1-9]/.test(`+textOf("#nodes")+`)`, "true")
	p.click("#remedies button")
	isNoWorse("after a cancelled search")

	p.whileDown(func() {
		p.click("#solve")
		p.awaitText("#detail", "The best solution so far is kept.")
	})
	isNoWorse("after a lost server")

	p.set("#timeout", "100")
	p.click("#restart")
	p.solve("0")
	isNoWorse("after a restart and a shorter search")
}

func testASearchStartsFromTheSolutionShown(p *tab) {
	p.open(randomLink(20) + "&timeout_ms=1000")
	p.solve("0")
	// The address follows a moment later, and until then has an earlier round's solution.
	p.await(`new URLSearchParams(location.hash).get("moves")?.length === Number(document.getElementById("headline").textContent.replace(/\D/g, ""))`, "true")
	p.value(`((fetchAsUsual) => (globalThis.fetch = (route, request) => {
		globalThis.known ??= JSON.parse(request.body).known_solution;
		return fetchAsUsual(route, request);
	}))(fetch)`)
	shown := p.value(`new URLSearchParams(location.hash).get("moves")`)
	p.solve("0")
	p.await("globalThis.known", shown)
}

func testANamedSearchLeavesTheBetterSolution(p *tab) {
	p.open(thirtyOneAway)
	p.solve("0")
	p.set("#algorithm", "best_first")
	p.set("#heuristic", "misplaced")
	p.solve("0")
	p.awaitText("#detail", "(Best-first, Misplaced tiles)")
	p.awaitAll("#remedies button", "Back to the solution in 31 moves")
	p.click("#remedies button")
	p.awaitText("#report", "Solved in 31 moves\n\nNo solution is shorter.")
	p.awaitAll("#remedies button", "")
}

func testALongLineOutlivesThePage(p *tab) {
	p.open(randomLink(100))
	p.solve("123456")
	place := p.value(textOf("#position"))
	isInPlace := func() {
		p.Helper()
		p.awaitText("#position", place)
		p.awaitText("#headline", "Solved in")
	}
	p.reload()
	isInPlace()
	p.click(".reference")
	p.await(`location.pathname + " " + document.readyState`, "/docs complete")
	p.click("body > header a[href^='./']")
	isInPlace()

	p.open(p.value("location.hash.slice(1)")) // as another person would
	p.awaitText("#headline", "no room for all the moves")
}

func testBackAndForward(p *tab) {
	p.open(fourAway)
	p.click(`[data-cell="1"]`, "#shuffle")
	p.awaitText("#position", "0 / 0")
	shuffled := p.value("location.hash")
	p.value("history.back()")
	p.awaitBoard("1 blank 3/4 2 5/7 8 6")
	p.value("history.forward()")
	p.await("location.hash", shuffled)

	p.open(fourAway)
	p.click(`[data-tab="missionaries"]`)
	p.awaitText("#detail", "river")
	p.click(`[data-tab="sliding"]`, `[data-cell="1"]`, `[data-cell="4"]`)
	p.value("history.back()")
	p.awaitText("#detail", "river")
	p.value("history.back()")
	p.awaitText("#position", "2 / 2")
	p.awaitBoard("1 2 3/4 blank 5/7 8 6")
}

func testThePlaceInASolutionIsKept(p *tab) {
	p.open(thirtyOneAway)
	p.solve("4")
	p.click("#undo", "#undo", "#redo")
	p.awaitText("#position", "3 / 31")
	p.click("#redo")
	p.withRepliesHeld(func() {
		p.click("#solve")
		p.awaitText("#position", "4 / 31")
	})
	p.awaitText("#headline", "Solved in 27 more moves")

	p.open(thirtyOneAway + "&goal_mask=first_row")
	p.solve("99")
	afterFirstRow := p.value(textOf("#board"))
	p.set("#mask", "fringe")
	p.await("location.hash", "goal_mask=fringe")
	p.awaitText("#board", afterFirstRow)
	p.click("#solve")
	p.awaitText("#headline", "more move")
}

func testArrowKeysLeaveASearchAlone(p *tab) {
	p.open(fourAway)
	p.withRepliesHeld(func() {
		p.click("#solve")
		p.press(kb.ArrowUp)
		p.click(`[data-cell="3"]`)
		p.awaitText("#caption", "A search is running.")
	})
	p.awaitText("#headline", "Solved in 4 moves")

	p.set("#scrub", "0")
	p.watch()
	p.press(kb.ArrowUp)
	p.value("document.activeElement.blur()")
	p.press(kb.ArrowUp) // the board is out of sight
	p.awaitText("#position", "0 / 4")
	p.await(`document.querySelector("#tree").hidden`, "false")
}

func testTypingIsKept(p *tab) {
	p.open(fourAway)
	p.click("#paste")
	p.set("#paste-board", "1 2 / _ 3")
	p.click("#paste-cancel")
	p.set("#goal", "custom")
	p.await(valueOf("#paste-board"), "<1 2 / _ 3>")
	p.set("#paste-goal", "_ 2 / 1 3")
	p.click("#paste-use")
	p.await("location.hash", "board=1,2/0,3&goal=0,2/1,3")

	p.click("#enter")
	p.set("#keypad-columns", "4")
	p.set("#keypad-rows", "4")
	p.tapIn(5, 14, 2)
	p.set("#keypad-rows", "3")
	p.awaitAll("#keypad-grid .filled", "5,2")
	p.set("#keypad-rows", "5")
	p.awaitAll("#keypad-grid .filled", "5,14,2")
}
