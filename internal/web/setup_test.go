//go:build e2e

package web_test

// These tests hold that a puzzle is set up from what is on screen, and from nothing else.

func (p *tab) paste(text string) {
	p.Helper()
	p.click("#paste")
	p.set("#paste-board", text)
	p.click("#paste-use")
	p.await(`document.querySelector("dialog[open]")?.innerText ?? "closed"`, "closed")
}

func testPasteReadsWhatTheAPIReads(p *tab) {
	for _, link := range []string{fourAway, fourAway + "&goal=spiral", "board=1,2,3/4,0,5&goal=1,0,2/3,4,5"} {
		for _, pair := range []string{"1 2 3 / 4 _ 5 -> _ 1 2 / 4 5 3", "start:\n1 2 3\n4 _ 5\n\ngoal:\n_ 1 2\n4 5 3"} {
			p.open(link)
			p.paste(pair)
			p.await("location.hash", "board=1,2,3/4,0,5&goal=0,1,2/4,5,3")
		}
	}
	p.click("#paste")
	p.set("#paste-goal", "Blank first")
	p.click("#paste-use")
	p.await(valueOf("#goal"), "<blank_first>")
	p.click("#paste")
	p.await(valueOf("#paste-goal"), "<Blank first>")
	p.set("#paste-board", "1 2 3 4 5 0 6")
	p.click("#paste-use")
	p.awaitText("#paste-error", "or give the number of columns")
}

func testPasteForgetsWhatItUsed(p *tab) {
	p.open(fourAway)
	p.click("#paste")
	p.set("#paste-board", "1 2 3 4 0 5")
	p.set("#paste-width", "2")
	p.click("#paste-use")
	p.awaitBoard("1 2/3 4/blank 5")
	p.click(`[data-cell="5"]`)
	p.awaitText("#par", "Par is 1 move") // the review's arrival may move the next button
	p.click("#paste")
	p.await(valueOf("#paste-board"), "<1 2\n3 4\n5 _>")
	p.click("#paste-cancel")
	p.paste("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15")
	p.awaitBoard("1 2 3 4/5 6 7 8/9 10 11 12/13 14 blank 15")

	// The browser tells of a dialog's closing late: here, after it is open again and has been sent.
	p.click("#paste")
	p.value(`(["#paste-cancel", "#paste"].forEach((button) => document.querySelector(button).click()),
		document.querySelector("#paste-board").value = "1 2 / 0 3", document.querySelector("#paste-use").click())`)
	p.awaitBoard("1 2/blank 3")
}

func testTheKeypadSolvesWhatItShows(p *tab) {
	p.open(textbookBoard + "&goal_mask=first_row&algorithm=dfs")
	p.click("#enter")
	p.await(valueOf("#keypad-goal"), "<blank_last>")
	p.tapIn(0, 1, 3, 4, 2, 5, 7, 8)
	p.click("#keypad-use")
	p.awaitText("#headline", "Solved in 4 moves")

	p.click("#enter")
	p.set("#keypad-goal", "spiral")
	p.click("#keypad-use")
	p.awaitText("#headline", "cannot be solved")
}

func testAFailureLeavesTheButtonsAlive(p *tab) {
	fail := func(act func()) {
		p.whileDown(func() {
			act()
			p.awaitText("#headline", "cannot be set up")
		})
	}
	p.open(fourAway)
	fail(func() { p.click("#shuffle") })
	p.click("#hint")
	p.awaitText("#caption", "Hint: tile 1 left.")

	p.open("puzzle=black-white")
	fail(func() { p.set("#row-text", "BW_") })
	p.click("#solve")
	p.awaitText("#headline", "Solved in 1 move")
}

func testShuffleSuitsEveryGoal(p *tab) {
	for _, link := range []string{
		"board=1,1,2/0,2,1/2,1,2&goal=1,1,1/1,2,2/2,2,0",
		"board=1,2,3/0,5,6/4,7,8&goal=3,2,1/0,0,0/0,0,0&goal_mask=first_row",
		randomLink(4) + "&goal_mask=first_row",
		randomLink(2) + "&goal_mask=first_column",
	} {
		p.open(link)
		for _, difficulty := range []string{"easy", "random", "easy", "random", "easy"} {
			p.set("#difficulty", difficulty)
			p.awaitRest()
			p.awaitText("#headline", "Your move")
		}
		if p.solve("0"); p.number(lineLength) > 10 {
			p.Errorf("%s: an easy board took %s moves", link, p.value(lineLength))
		}
	}
}
