//go:build e2e

package web_test

import (
	"github.com/chromedp/chromedp/kb"
)

const heuristicsOffered = `"<" + [...document.querySelector("#heuristic").options].map(({value}) => value) + ">"`

func testSlides(p *tab) {
	p.open("board=0,2,3/1,5,6/4,7,8&algorithm=astar&heuristic=linear_conflict")
	p.click(`[data-cell="6"]`)
	p.awaitText("#position", "2 / 2")
	p.set("#metric", "multi")
	p.awaitText("#caption", "Slide 1: tile 4 up, pushing 1 more.")
	p.await(heuristicsOffered, "<,none,misplaced,manhattan,pattern_db>")
	p.await("location.hash", "&metric=multi&algorithm=astar&moves=D2&hand=1&step=1")
	p.press(kb.ArrowLeft + kb.ArrowLeft) // two steps one way are one slide
	p.awaitText("#report", "That took 2 slides by hand.")
	p.awaitText("#par", "Par is 2 slides, and you made it.")

	p.reload()
	p.awaitText("#position", "2 / 2")
	p.click("#restart")
	p.solve("1")
	p.awaitText("#report", "Solved in 2 slides")
	p.awaitBoard("1 2 3/4 5 6/blank 7 8")
	p.awaitAll(".tile.hinted", "8")
	p.watch()
	p.click("#tree-last")
	p.awaitAll(".goal pre", "1 2 3 4 5 6 7 8 ·")
	p.click("#compare-heuristics")
	p.awaitText("#announcer", "finished")
	p.awaitAll("#comparison-cost, #runs td:last-child", "Slides,2,2,2,2")
}

func testMasks(p *tab) {
	p.open("board=0,1,3/4,2,5/7,6,8")
	p.awaitText("#headline", "cannot be solved")
	p.set("#mask", "first_row")
	p.awaitText("#detail", "the tiles of the first row")
	p.awaitAll(".spare", "4,5,7,6,8")
	p.await(heuristicsOffered+`.includes("linear_conflict")`, "false")
	p.click(`[data-cell="1"]`, `[data-cell="4"]`)
	p.awaitText("#headline", "You solved it!")
	p.awaitText("#par", "Par is 2 moves")
	p.await("location.hash", "goal_mask=first_row&moves=RD")

	p.open("board=1,2,3/0,5,6/4,8,7&goal_mask=fringe")
	p.awaitAll(".spare", "5,6,8")
	p.click("#shuffle")
	p.awaitRest()
	p.solve("0")
	p.click("#last")
	p.awaitAll(".home", "1,2,3,4,7")
	p.set("#mask", "")
	p.await(heuristicsOffered, "linear_conflict")

	p.open(fourAway + "&goal_mask=010/000/000")
	p.awaitText("#detail", "not at other cells")
}

func testOfferedHeuristicsAreThoseServed(p *tab) {
	for _, link := range []string{fourAway, fourAway + "&metric=multi", fourAway + "&goal_mask=fringe", "board=0,1,1/2,3,4&goal=1,0,1/2,3,4", randomLink(6)} {
		p.open(link + "&algorithm=astar")
		p.value(`Promise.all(["none", "misplaced", "manhattan", "reversals", "linear_conflict", "pattern_db"].map(async (heuristic) => {
			const body = JSON.stringify({...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), puzzle: undefined, heuristic, max_nodes: 1});
			return (await fetch("solve", {method: "POST", body})).ok ? "," + heuristic : "";
		})).then((served) => (globalThis.served = "<" + served.join("") + ">"))`)
		p.await("globalThis.served", p.value(heuristicsOffered))
	}
}

func testReview(p *tab) {
	p.open(fourAway)
	p.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowRight + kb.ArrowUp + kb.ArrowLeft + kb.ArrowUp)
	p.awaitText("#par", "Par is 4 moves: you were 2 over. 1 move was wasted.")
	p.awaitAll("#wasted li", "Move 2")
	p.click("#wasted button")
	p.awaitText("#caption", "Move 2: tile 3 left.\nWasted. 4 moves to go.")
	p.click("#forward")
	p.awaitAll("#next-move", "3 moves to go.")
	p.click(`[data-cell="0"]`) // another line
	p.await(`document.querySelector("#review").hidden`, "true")
	p.click("#undo")
	p.awaitText("#par", "Par is 4 moves")

	p.open(fourAway + "&metric=multi&moves=R2LDRD&hand=1-5&step=5")
	p.click("#review-game")
	p.awaitText("#par", "Par is 4 slides: the player was 1 over.")
	p.awaitAll("#wasted li", "Slide 1")

	p.open("puzzle=black-white&board=BW_&moves=1>2,2>1,0>2&hand=1-3&step=3")
	p.click("#review-game")
	p.awaitText("#par", "Par is a cost of 1: the player was 2 over.")
	p.awaitAll("#wasted li", "Move 1")
}

// The game is the solver's own on a board that is far too large for a proof.
func testAReviewClaimsOnlyWhatIsProven(p *tab) {
	p.open(randomLink(7) + "&timeout_ms=100")
	p.solve("0")
	p.await("location.hash", "moves=")
	p.open(p.value("location.hash.slice(1)") + "&hand=1-99999")
	p.click("#review-game")
	p.awaitText("#par", "The par is not proven, but it is at most")
	p.awaitText("#caption", "The distance is not proven.")
	p.awaitText("#review-game", "Review again")
}
