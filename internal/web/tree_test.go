//go:build e2e

package web_test

import (
	"fmt"
	"strings"
)

// textbookBoard is five moves from its goal.
const textbookBoard = "board=2,8,3/1,6,4/7,0,5&goal=spiral"

// watch opens the tree of the chosen search.
func (p *tab) watch() {
	p.Helper()
	p.click("#trace")
	p.await("document.activeElement.id", "tree-heading")
}

// awaitAll waits until the elements that match hold just this text, with a comma between two.
func (p *tab) awaitAll(selector, want string) {
	p.Helper()
	p.await(fmt.Sprintf(`"<" + [...document.querySelectorAll(%q)].map((part) => part.innerText.replace(/\s+/g, " ")) + ">"`, selector), "<"+want+">")
}

func testTheTreeGrows(p *tab) {
	p.open(textbookBoard + "&algorithm=astar&heuristic=misplaced")
	p.watch()
	p.awaitText("#tree-heading", "A*, Misplaced tiles, from the start")
	p.awaitAll(".node", "n0 f=4 2 8 3 1 6 4 7 · 5 g=0 h=4")
	p.click("#tree-forward")
	p.awaitAll(`[data-node="1"]`, "n1 f=4 2 8 3 1 · 4 7 6 5 g=1 h=3")
	p.awaitAll("#open-list li", "n1 f=4,n2 f=6,n3 f=6")
	p.click("#tree-forward")
	p.awaitText("#tree-caption", "Expanded n1 (tile 6 down): 3 opened.")
	p.awaitAll("#closed-list li", "n1 f=4,n0 f=4")
	p.set("#tree-speed", "60")
	p.click("#tree-play")
	p.awaitText("#tree-caption", "is the goal, at a cost of 5.")
	p.awaitAll(".goal pre", "1 2 3 8 · 4 7 6 5")

	p.set("#weight", "2") // the tree follows the form
	p.awaitAll(".node", "n0 f=8 2 8 3 1 6 4 7 · 5 g=0 h=4")
	p.solve("0")
	if kept := p.value("location.hash + JSON.stringify(sessionStorage)"); strings.Contains(kept, "trace") {
		p.Errorf("the trace was kept: %.300s", kept)
	}
	p.click(`[data-cell="6"]`)
	p.await(`document.querySelector("#tree").hidden`, "true")
	p.watch()
	p.awaitText("#tree-heading", "after move 1")

	p.open("puzzle=black-white&board=B_W&algorithm=bfs")
	p.watch()
	p.click("#tree-last")
	p.awaitAll(".goal", "n3 WB_ g=2")
	p.click("#solve")
	p.awaitText("#figures", "Most open\n2")
}

func testTheTreeOfIDAStarStartsAgain(p *tab) {
	p.open("puzzle=black-white&board=B_W&algorithm=idastar&heuristic=none")
	p.watch()
	p.click("#tree-forward")
	p.awaitText("#tree-caption", "0 opened, 2 cut off.")
	p.set("#tree-scrub", "4")
	p.awaitAll("#closed-list li", "n2 g=1,n1 g=1,n0 g=0")
	p.click("#tree-forward")
	p.awaitText("#tree-caption", "Iteration 3 starts again at n0, with the threshold 2,")
	p.awaitAll("#closed-list li", "n0 g=0")
	p.awaitAll(".node pre", "_BW,BW_,B_W")
}

func testTheTreeOfAFruitlessSearch(p *tab) {
	p.open("puzzle=missionaries&missionaries=4&cannibals=4")
	p.watch()
	p.awaitAll(".node pre", "near 4M 4C far 0M 0C boat near")
	p.click("#tree-last")
	p.awaitText("#tree-caption", "there is no solution")
	p.awaitAll("#open-list li", "")

	p.open(textbookBoard + "&algorithm=dfs&max_depth=4")
	p.watch()
	p.click("#tree-last")
	p.awaitText("#tree-caption", "No solution has 4 moves or fewer.")
	p.click("#solve")
	p.awaitText("#detail", "Try a higher depth limit")
	p.set("#depth", "5")
	p.solve("0")
	p.awaitText("#report", "Solved in 5 moves")
	p.await("location.hash", "algorithm=dfs&max_depth=5")
	p.set("#algorithm", "bfs")
	p.await("location.hash", "algorithm=bfs&moves=")
}

func testALargeTreeOnAPhone(p *tab) {
	p.do(phone())
	for _, algorithm := range []string{"dfs", "bfs"} { // the deepest tree, and the widest
		p.open(randomLink(4) + "&algorithm=" + algorithm)
		p.watch()
		p.click("#tree-last", "#tree-back")
		p.awaitText("#tree-position", "499 / 500")
		p.click("#tree-forward")
		p.awaitText("#tree-caption", "only its first 500 steps are drawn")
		p.awaitInView(".node.current, #tree-forward")
		p.await(`document.querySelectorAll(".node").length < 100`, "true")
		p.click("#closed-list li:nth-child(30) button")
		p.awaitInView(".node.hinted")
		p.awaitFit()
	}
}

func testNoNodesOverlap(p *tab) {
	p.open("puzzle=black-white")
	p.value(`import("./assets/tree/layout.js").then(({layOut}) => {
		let seed = 1;
		const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
		const faults = [2, 5, 20, 400].flatMap((reach) => {
			const children = [[]];
			for (let node = 1; node < 400; node++) children[node - 1 - below(Math.min(node, reach))].push(children.push([]) - 1);
			const places = [...layOut((node) => children[node]).values()];
			const overlaps = (one) => places.some((other) => other !== one && other.depth === one.depth && Math.abs(other.x - one.x) < 0.999);
			return places.length === 400 ? places.filter((place) => place.x < 0 || overlaps(place)) : ["nodes are missing"];
		});
		globalThis.faults = JSON.stringify(faults);
	})`)
	p.await("globalThis.faults", "[]")
}
