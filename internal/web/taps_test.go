//go:build e2e

package web_test

import (
	"fmt"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"slidesolver/test/rig"
)

// middleOf is where an element is on screen.
func (p *tab) middleOf(selector string) (x, y float64) {
	p.Helper()
	_, err := fmt.Sscanf(p.value(fmt.Sprintf(`((box) => [box.x + box.width/2, box.y + box.height/2])(
		document.querySelector(%q).getBoundingClientRect())`, selector)), "%f,%f", &x, &y)
	rig.Must(p.T, err)
	return x, y
}

// touch puts a finger down at the first point, and lifts it at the last. Unlike a click, it scrolls nothing into view.
func (p *tab) touch(points ...input.TouchPoint) {
	p.Helper()
	events := []input.DispatchTouchEventParams{{Type: "touchStart", TouchPoints: []*input.TouchPoint{&points[0]}}}
	for _, point := range points[1:] {
		events = append(events, input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: []*input.TouchPoint{&point}})
	}
	for _, event := range append(events, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}}) {
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event)
		rig.Must(p.T, err)
	}
}

func (p *tab) tap(selector string) {
	p.Helper()
	x, y := p.middleOf(selector)
	p.touch(input.TouchPoint{X: x, Y: y})
}

func (p *tab) swipe(selector string, right, down float64) {
	p.Helper()
	x, y := p.middleOf(selector)
	p.touch(input.TouchPoint{X: x, Y: y}, input.TouchPoint{X: x + right/2, Y: y + down/2}, input.TouchPoint{X: x + right, Y: y + down})
}

// outwaitDoubleTap makes the next tap one of its own.
func outwaitDoubleTap() { time.Sleep(500 * time.Millisecond) }

func testATapThatEndsAnEdit(p *tab) {
	p.do(phone())
	p.open("puzzle=black-white")
	p.value(`((field) => (field.focus(), field.select()))(document.querySelector("#row-text"))`)
	p.press("BW_")
	p.value(`scrollBy(0, document.querySelector("#solve").getBoundingClientRect().top - 20)`)
	p.tap("#solve")
	p.awaitText("#headline", "Solved in 1 move")
}

func testDoubleTaps(p *tab) {
	p.do(phone())
	p.open(fourAway)
	p.click("#enter")
	p.tapIn(0, 1, 1, 3, 4, 4, 2, 5, 7, 8)
	p.awaitAll("#keypad-grid button", ",1,3,4,2,5,7,8,6")

	// The second tap is sent by the page itself, the moment that the dialog is gone, so that no load can make it late.
	p.value(`document.querySelector("#keypad-use").addEventListener("click", ({clientX, clientY, timeStamp}) => {
		new MutationObserver(() => {
			const second = new MouseEvent("click", {bubbles: true, detail: 1, clientX, clientY});
			document.querySelector("#forward").dispatchEvent(Object.defineProperty(second, "timeStamp", {value: timeStamp + 250}));
		}).observe(document.querySelector("#listing"), {attributeFilter: ["hidden"]});
	})`)
	p.tap("#keypad-use")
	p.awaitText("#headline", "Solved in 4 moves")
	p.awaitText("#position", "0 / 4")
}

func testTheKeypadTakesTyping(p *tab) {
	p.open(randomLink(4))
	p.click("#enter")
	p.press("1 2 3 4 5 67 9" + kb.Backspace + "8,9 10111213141")
	p.awaitText("#keypad-prompt", "Type the next digit")
	p.press(kb.Backspace + "0 15" + kb.Enter)
	p.awaitText("#headline", "Solved in 1 move")
	p.awaitBoard("1 2 3 4/5 6 7 8/9 10 11 12/13 14 blank 15")
}

func testSmallScreens(p *tab) {
	for name, size := range map[string][2]int64{"narrow": {320, 568}, "landscape": {667, 320}, "wide": {915, 360}} {
		p.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		for _, view := range [][2]string{
			{"river", "puzzle=missionaries"}, {"row", "puzzle=black-white"}, {"large", randomLink(30) + "&timeout_ms=100"}, {"solved", randomLink(4)},
		} {
			p.open(view[1])
			p.awaitFit()
			p.solve("1")
			p.awaitInView(".scene:not([hidden]), #caption, #forward")
			p.awaitFit()
			p.photograph(view[0] + "-" + name)
		}
		p.click("#enter")
		p.awaitInView("#keypad-grid, #keypad-keys, #keypad-goal, #keypad-use")
		p.photograph("keypad-" + name)
	}
}
