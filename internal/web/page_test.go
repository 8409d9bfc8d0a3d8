//go:build e2e

package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"slidesolver/test/rig"
)

func testComparison(p *tab) {
	p.open(fourAway + "&timeout_ms=30000")
	p.click("#compare-algorithms")
	p.awaitText("#announcer", "The comparison is finished.")
	p.await(`[...document.querySelectorAll("#runs tr")].filter((run) => run.querySelectorAll(".bar").length >= 3).length`, "7")
	p.await(`[...document.querySelector("#runs").rows[1].cells].map((cell) => cell.textContent).filter((_, at) => at !== 3)`, "Optimal,4,6,4")

	p.open(randomLink(5) + "&algorithm=idastar&timeout_ms=120000")
	p.click("#compare-heuristics")
	p.awaitText("#comparison-heading", "Heuristics for IDA*")
	p.do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter)) // from the chart's heading to Stop
	p.awaitText("#runs tr:last-child", "Cancelled")
}

func testRiver(p *tab) {
	const picture = `document.querySelector("#river").ariaLabel`
	p.open(fourAway)
	p.click(`[data-tab="missionaries"]`)
	p.await(picture, "Near bank: 3 missionaries and 3 cannibals. Far bank: nobody.")
	p.click("#solve")
	p.awaitText("#headline", "Solved in 11 moves")
	p.click("#last")
	p.await(picture, "Near bank: nobody. Far bank: 3 missionaries and 3 cannibals. The boat is at the far bank.")
	p.await(`document.querySelectorAll("#far-bank use").length`, "6")

	p.open("puzzle=missionaries&missionaries=4&cannibals=4")
	p.click("#solve")
	p.awaitText("#headline", "cannot be solved")
	p.do(chromedp.SendKeys(chromedp.CSS("#seats"), kb.End+kb.Backspace+"3"))
	p.click("#solve") // the click itself ends the edit
	p.awaitText("#headline", "Solved in 9 moves")
}

func testRow(p *tab) {
	p.open("puzzle=black-white")
	p.click("#solve")
	p.awaitText("#figures", "Cost\n14")
	p.set("#row-text", "BW_")
	p.awaitRest()
	p.click("#hint")
	p.awaitText("#caption", "Hint: black from 1 to 3. 1 move to go, for a cost of 1.")
	p.click("#row .hinted")
	p.awaitText("#headline", "You solved it!")
	p.await("location.hash", "board=BW_&moves=0%3E2")
}

func testRowByHand(p *tab) {
	cell := func(number int) string { return fmt.Sprintf("#row button:nth-child(%d)", number) }
	p.open("puzzle=black-white&board=BBWW_")
	p.click(cell(1))
	p.awaitText("#caption", "That tile would hop over 3 tiles, and the most is 2.")
	p.click(cell(5))
	p.awaitText("#caption", "That is the gap.")
	p.click(cell(2))
	p.awaitText("#caption", "Move 1: black from 2 to 5. Cost so far: 2.")
	p.click(cell(4), cell(1))
	p.awaitText("#report", "That took 3 moves by hand, at a cost of 5.")
	p.reload()
	p.click("#restart")
	p.await(`[...document.querySelectorAll(".disc")].map((disc) => disc.classList[1])`, "black,black,white,white,empty")
}

func testRiverByHand(p *tab) {
	p.open("puzzle=missionaries&rule=eaten")
	p.click("#cross")
	p.awaitText("#caption", "someone has to row")
	p.click("#more-missionaries", "#cross")
	p.awaitText("#caption", "3 cannibals would outnumber 2 missionaries on the near bank.")
	p.click(`#near-bank [href="#cannibal"]`, "#more-cannibals")
	p.awaitText("#caption", "The boat has only 2 seats.")
	p.click("#cross")
	p.awaitText("#caption", "Move 1: 1 missionary and 1 cannibal across.")
	p.click("#more-cannibals", "#more-cannibals")
	p.awaitText("#caption", "There are no more cannibals on the boat's bank.")
	for left := 10; left > 0; left-- {
		p.click("#hint")
		p.awaitText("#caption", fmt.Sprintf(". %d move", left))
		p.click("#cross")
	}
	p.awaitText("#report", "That took 11 moves by hand.")
	p.awaitText("#par", "Par is 11 moves, and you made it.")

	p.open("puzzle=missionaries&moves=2M0C,1M0C&hand=1-2&step=2")
	p.click("#solve")
	p.awaitText("#headline", "Solved in 9 more moves")
	p.open("puzzle=missionaries&missionaries=2&cannibals=3&boat=3&moves=0M1C,0M1C,2M1C")
	p.awaitText("#detail", "2 missionaries would outnumber 1 cannibal on the far bank.")
}

// testRiverHintsAreShortest holds the page's own search to the server's breadth-first one.
func testRiverHintsAreShortest(p *tab) {
	p.open("puzzle=missionaries")
	p.value(`Promise.all(["river", "astar"].map((name) => import("./assets/river/" + name + ".js"))).then(async ([{River}, {searchFrom}]) => {
		const puzzles = [[3, 3], [4, 4], [5, 5], [6, 6], [2, 7], [7, 2], [0, 5], [1, 0], [30, 33]].flatMap(([missionaries, cannibals]) =>
			[1, 2, 3, 4].flatMap((boat) => ["eaten", "converted"].map((rule) => ({missionaries, cannibals, boat, rule}))));
		const wrong = [];
		await Promise.all(puzzles.filter((each) => !new River(each).unsafeBank()).map(async (puzzle) => {
			const want = await (await fetch("solve/missionaries?algorithm=bfs", {method: "POST", body: JSON.stringify(puzzle)})).json();
			const river = new River(puzzle);
			const {moves, status} = searchFrom(river);
			const isLegal = moves.every((move) => !river.whyIllegal(move) && !river.play(move));
			if (status !== want.status || moves.length !== want.moves.length || !isLegal) wrong.push(puzzle);
		}));
		globalThis.wrong = JSON.stringify(wrong);
	})`)
	p.await("globalThis.wrong", "[]")
}

func testScreenReader(p *tab) {
	controls := []string{"button", "link", "combobox", "slider", "spinbutton", "textbox", "grid", "gridcell", "image"}
	for _, fragment := range []string{"puzzle=missionaries", "puzzle=black-white", fourAway} {
		p.open(fragment)
		p.watch()
		tree, err := chromedp.Call(p.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
		rig.Must(p.T, err)
		named := 0
		for _, node := range tree.Nodes {
			if node.Ignored || node.Role == nil || !slices.Contains(controls, strings.Trim(string(node.Role.Value), `"`)) {
				continue
			}
			if named++; node.Name == nil || string(node.Name.Value) == `""` {
				p.Errorf("%s: a %s has no name", fragment, node.Role.Value)
			}
		}
		if named < 15 {
			p.Errorf("%s: only %d controls can be reached", fragment, named)
		}
	}
	p.click(`[data-cell="1"]`)
	p.awaitText("#announcer", "Move 1: tile 1 left.")
}

func testReference(p *tab) {
	p.open(fourAway)
	p.click(".reference")
	p.click(`[data-path="/healthz"]`, ".try-out__btn", ".execute")
	p.awaitText(".request-url", p.home+"healthz")
	p.awaitText(".live-responses-table", `"ok"`)
	p.photograph("reference-desktop")

	p.do(phone(), chromedp.Navigate(p.home+"docs/"))
	p.click(`[data-path="/solve"]`)
	p.await(`document.querySelector(".responses-table .response-col_description:not(.col_header)")?.offsetWidth > 280`, "true")
	p.awaitFit()
	p.photograph("reference-phone")
}

func (p *tab) awaitFit() {
	p.Helper()
	p.await("document.documentElement.scrollWidth <= visualViewport.width && visualViewport.scale === 1", "true")
}

func phone() chromedp.Action[chromedp.Void] {
	return chromedp.EmulateViewport(360, 660, chromedp.EmulateMobile, chromedp.EmulateTouch)
}

// testViews checks that each view fits each screen.
func testViews(p *tab) {
	for screen, emulate := range map[string]chromedp.Action[chromedp.Void]{"phone": phone(), "desktop": chromedp.EmulateViewport(1120, 812)} {
		p.do(emulate)
		view := func(name string) {
			p.awaitFit()
			p.photograph(name + "-" + screen)
		}
		p.open(randomLink(4))
		p.solve("34")
		view("solved")
		p.click("#paste")
		view("paste")
		p.click("#paste-cancel", "#enter")
		p.tapIn(5, 1, 0, 7, 12, 3)
		view("keypad")
		p.open("board=3,0/3,1")
		view("broken")
		p.open("board=2,1,6/4,0,8/7,5,3&goal=spiral")
		p.click("#compare-algorithms")
		p.awaitText("#announcer", "finished")
		view("comparison")
		p.open(textbookBoard)
		p.watch()
		p.click("#tree-last")
		view("tree")
		p.open(randomLink(4) + "&metric=multi&goal_mask=fringe&algorithm=astar")
		p.watch()
		p.set("#tree-scrub", "300")
		view("fringe")
		p.open(fourAway + "&moves=DURDLRRD&hand=1-8&step=8")
		p.click("#review-game", "#wasted button")
		view("review")
		p.open("board=2,8,3/1,6,4/7,0,5")
		view("unsolvable")
		p.open(randomLink(30) + "&timeout_ms=100")
		p.solve("9000")
		view("large")
		p.open("puzzle=missionaries")
		p.solve("5")
		view("river")
		p.click("#restart", "#more-missionaries", "#more-missionaries", "#more-cannibals")
		view("boarding")
		p.watch()
		p.set("#tree-scrub", "4")
		view("river-tree")
		p.open("puzzle=black-white")
		p.click("#hint")
		p.awaitText("#caption", "Hint")
		view("row")
	}
}

// photograph saves the page, light and dark, if SCREENSHOTS names a directory.
func (p *tab) photograph(name string) {
	dir := os.Getenv("SCREENSHOTS")
	if dir == "" {
		return
	}
	defer p.setScheme("")
	for _, scheme := range []string{"dark", "light"} {
		p.setScheme(scheme)
		shoot := chromedp.FullScreenshot(100)
		if p.value(`document.querySelector("dialog[open]")`) != "null" {
			shoot = chromedp.CaptureScreenshot()
		}
		picture, err := chromedp.Run(p.ctx, shoot)
		rig.Must(p.T, err)
		rig.Must(p.T, os.WriteFile(filepath.Join(dir, name+"-"+scheme+".png"), picture, 0o644))
	}
}

// setScheme picks the light or the dark theme, with no transition to wait for. "" leaves both to the browser.
func (p *tab) setScheme(scheme string) {
	var features []*emulation.MediaFeature
	if scheme != "" {
		features = []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}}
	}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	rig.Must(p.T, err)
}
