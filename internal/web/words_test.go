//go:build e2e

package web_test

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func testASlideIsCountedOnce(p *tab) {
	p.open("board=0,2,3/1,5,6/4,7,8&metric=multi")
	p.press(kb.ArrowUp) // half of the best first slide
	p.solve("1")
	p.awaitText("#headline", "Solved in 1 more slide")
	p.awaitText("#position", "1 / 2")
	p.awaitText("#caption", "Slide 1, carried on by the solver: tile 4 up, pushing 1 more.")
}

func testALinkTellsAFriendOnlyWhatIsSo(p *tab) {
	p.open(fourAway)
	p.click("#hint", ".hinted")
	p.await(`location.hash + "."`, "&moves=R&hand=1&step=1.")
	p.reload()
	p.awaitText("#position", "1 / 4") // the player keeps the plan

	p.press(kb.ArrowUp + kb.ArrowLeft + kb.ArrowUp)
	p.await("location.hash", "step=4")
	p.reload()
	p.awaitText("#headline", "You solved it!")
	p.open(p.value("location.hash.slice(1)"))
	p.awaitText("#headline", "A game won in 4 moves")
}

func testWordsAreThePagesOwn(p *tab) {
	p.open("puzzle=black-white&algorithm=best_first")
	p.solve("0")
	p.awaitText("#headline", " moves, at a cost of ")
	p.awaitText("#detail", "but none costs less than")
	p.set("#row-text", "BB_R")
	p.awaitText("#detail", "The 4th cell is 'R'")
	p.do(chromedp.SendKeys(chromedp.CSS("#row-text"), kb.End+kb.Backspace+strings.Repeat("W", 67)+kb.Enter))
	p.awaitText("#detail", "The row has 70 cells")

	p.open("puzzle=missionaries&missionaries=3&cannibals=2")
	p.awaitText("#detail", `under the rule "Missionaries are never outnumbered".`)
	p.click("#remedies button")
	p.await(`document.querySelector("#rule").selectedOptions[0].text`, "Missionaries are never outnumbered")

	p.open("board=1,2/3,0&goal=🙂%20timeout_ms")
	p.awaitText("#detail", `Unknown goal "🙂 timeout_ms"; use Blank last, Blank first or Spiral, or give a board.`)
}

func testTwoSwappedTiles(p *tab) {
	p.open("board=2,1,3/4,5,6/7,0,8")
	p.awaitText("#detail", "check what you entered. If that is right, lift out tiles 1 and 2")
	if report := p.value(textOf("#report")); strings.Contains(report, "parity") {
		p.Errorf("the report says %q", report)
	}
	p.click("#why summary")
	p.awaitText("#proof", "parity")
	p.click("#remedies button:last-child")
	p.awaitBoard("1 2 3/4 5 6/7 blank 8")
}

func testAComparisonNamesWhatRan(p *tab) {
	p.open("board=%5B%5B1,0,2,3%5D%5D")
	p.click("#compare-algorithms")
	p.awaitText("#announcer", "finished")
	p.awaitText("#runs tr:last-child", "Beam search\nFound by Line by line")
}

func testTheTreeStressesWhatItsSearchDoes(p *tab) {
	p.open(textbookBoard + "&algorithm=best_first&heuristic=misplaced")
	p.watch()
	p.awaitAll(".node", "n0 h=4 2 8 3 1 6 4 7 · 5 g=0")
	p.awaitText("#tree-note", "The least h goes next, whatever its g. A tie goes to the oldest node.")
	p.set("#algorithm", "astar")
	p.awaitText("#tree-note", "A tie goes to the least h")
	p.awaitAll("#tree-threshold", "")
	p.set("#algorithm", "idastar")
	p.awaitAll("#tree-threshold", "Iteration 1, threshold 4")
	p.click("#tree-last")
	p.awaitAll("#tree-threshold", "Iteration 2, threshold 5")
	p.set("#weight", "1.5")
	p.awaitAll("#tree-threshold, .node span:nth-child(2)", "Iteration 1, threshold 6,f=6,h=4")
}

func testOpenNodesAreBlueInBothThemes(p *tab) {
	p.open(textbookBoard)
	p.watch()
	p.click("#tree-forward", "#tree-forward")
	defer p.setScheme("")
	for scheme, least := range map[string]int{"light": 25, "dark": 80} {
		p.setScheme(scheme)
		blueness := func(selector string) int {
			return p.number(`(([red, , blue]) => blue - red)(getComputedStyle(document.querySelector("` + selector + `")).backgroundColor.match(/\d+/g))`)
		}
		if open, closed := blueness(".node.open"), blueness(".node.closed"); open-closed < least {
			p.Errorf("%s: open nodes have %d more blue than red, and closed ones %d", scheme, open, closed)
		}
	}
}

func testTheReferenceShowsLinesAsLines(p *tab) {
	p.do(chromedp.Navigate(p.home + "docs"))
	p.click(`[data-path="/batch"]`, ".try-out__btn")
	for _, mediaType := range []string{"text/plain", "application/x-ndjson"} {
		p.set(".opblock-section-request-body select", mediaType)
		p.await(valueOf(".body-param__text"), `{"id": "a"`)
		p.click(".execute")
		p.awaitText(".curl-command", "Content-Type: "+mediaType)
		p.awaitText(".live-responses-table", `{"line":1,"id":"a","status":"solved"`)
		if shown := p.value(textOf(".opblock.is-open")); strings.Contains(shown, "can't parse") {
			p.Errorf("under %s the reference says %q", mediaType, shown)
		}
	}
}
