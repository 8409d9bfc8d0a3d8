//go:build e2e

package web_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"slidesolver/internal/web"
	"slidesolver/test/rig"
)

const (
	// prefix is the path under which a proxy serves the page to every test.
	prefix = "/puzzles"
	// latency delays each call of the API, so that a reply comes after the user's next act.
	latency = 60 * time.Millisecond
	// blankPage is where the tab waits between tests.
	blankPage = "blank"
)

func TestInBrowser(t *testing.T) {
	p := openTab(t)
	for _, test := range []struct {
		name string
		run  func(*tab)
	}{
		{"shuffle and solve", testShuffleAndSolve},
		{"playback", testPlayback},
		{"mouse and keyboard", testMouseAndKeyboard},
		{"touch", testTouch},
		{"hints", testHintsKeepThePlan},
		{"paste", testPaste},
		{"errors", testErrorsAreSaidInWords},
		{"cancel", testCancel},
		{"large board", testLargeBoard},
		{"comparison", testComparison},
		{"river", testRiver},
		{"row", testRow},
		{"row by hand", testRowByHand},
		{"river by hand", testRiverByHand},
		{"river hints", testRiverHintsAreShortest},
		{"goal change", testAGoalKeepsThePosition},
		{"paste again", testPasteKeepsTextAndGoal},
		{"undo", testUndo},
		{"reload", testReloadAndTabsKeepThePlace},
		{"links", testLinks},
		{"cancel keeps", testCancelKeepsTheIncumbent},
		{"true words", testWordsFollowTheBoard},
		{"refusals", testARefusedPuzzleIsNotReplaced},
		{"compare options", testComparisonNamesItsOptions},
		{"typing", testALateReplyLeavesTyping},
		{"focus", testArrowKeysOutliveButtons},
		{"hang", testAHangIsReported},
		{"real puzzle", testARealPuzzleOnAPhone},
		{"tree", testTheTreeGrows},
		{"tree iterations", testTheTreeOfIDAStarStartsAgain},
		{"tree unsolved", testTheTreeOfAFruitlessSearch},
		{"tree large", testALargeTreeOnAPhone},
		{"tree layout", testNoNodesOverlap},
		{"slides", testSlides},
		{"masks", testMasks},
		{"heuristics", testOfferedHeuristicsAreThoseServed},
		{"review", testReview},
		{"review unproven", testAReviewClaimsOnlyWhatIsProven},
		{"never worse", testASolutionNeverGetsWorse},
		{"known solution", testASearchStartsFromTheSolutionShown},
		{"named search", testANamedSearchLeavesTheBetterSolution},
		{"long line", testALongLineOutlivesThePage},
		{"back", testBackAndForward},
		{"place", testThePlaceInASolutionIsKept},
		{"arrows", testArrowKeysLeaveASearchAlone},
		{"drafts", testTypingIsKept},
		{"paste pairs", testPasteReadsWhatTheAPIReads},
		{"paste forgets", testPasteForgetsWhatItUsed},
		{"keypad goal", testTheKeypadSolvesWhatItShows},
		{"server back", testAFailureLeavesTheButtonsAlive},
		{"shuffle goals", testShuffleSuitsEveryGoal},
		{"tap after edit", testATapThatEndsAnEdit},
		{"double taps", testDoubleTaps},
		{"keypad typing", testTheKeypadTakesTyping},
		{"small screens", testSmallScreens},
		{"slide once", testASlideIsCountedOnce},
		{"friend", testALinkTellsAFriendOnlyWhatIsSo},
		{"own words", testWordsAreThePagesOwn},
		{"swapped", testTwoSwappedTiles},
		{"what ran", testAComparisonNamesWhatRan},
		{"tree scores", testTheTreeStressesWhatItsSearchDoes},
		{"tree colours", testOpenNodesAreBlueInBothThemes},
		{"reference lines", testTheReferenceShowsLinesAsLines},
		{"screen reader", testScreenReader},
		{"reference", testReference},
		{"views", testViews},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(p.lendTo(t)) })
	}
}

// tab is a real server behind a proxy, and a Chromium that can reach nothing else.
// The tests take turns in it, as a new tab would cost more than most of them do.
type tab struct {
	*testing.T
	server *rig.Server
	ctx    context.Context
	home   string
	visits int
	// isHeld keeps the calls of the API waiting in the proxy.
	isHeld atomic.Bool
	// isDown has the proxy answer them as a balancer does that has lost its server.
	isDown atomic.Bool

	mutex            sync.Mutex
	requests, logged []string
}

func openTab(t *testing.T) *tab {
	r := rig.ForTest(t)
	binary, err := r.Install()
	rig.Must(t, err)
	// This little memory keeps the server from building its large tables.
	server, err := r.Serve(binary, "--cache-dir", r.Scratch, "--memory", "192MiB")
	rig.Must(t, err)

	p := &tab{T: t, server: server}
	proxy := httptest.NewServer(p.proxy())
	t.Cleanup(proxy.Close)
	p.ctx, p.home = rig.Browser(t), proxy.URL+prefix+"/"
	record := func(list *[]string, text string) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		*list = append(*list, text)
	}
	rig.Must(t, chromedp.Listen(p.ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			record(&p.requests, sent.Request.URL)
		}
	}))
	messages := chromedp.Console(p.ctx)
	go func() {
		for message, err := range messages {
			// The browser also logs each refusal that a test asks for.
			if err == nil && !strings.Contains(message.Text, "status of 400") && !strings.Contains(message.Text, "status of 502") &&
				(message.Type == chromedp.ConsoleException || message.Type == chromedp.ConsoleError) {
				record(&p.logged, message.Text)
			}
		}
	}()
	return p
}

// lendTo gives a test the tab, as new. The test fails if the page logs an error,
// breaks its content security policy, or asks for anything outside its prefix.
func (p *tab) lendTo(t *testing.T) *tab {
	p.T = t
	p.do(chromedp.EmulateViewport(1200, 800))
	t.Cleanup(func() {
		// The page writes to the storage as it is left.
		p.do(chromedp.Navigate(p.home + blankPage))
		p.value("sessionStorage.clear()")
		p.mutex.Lock()
		defer p.mutex.Unlock()
		for _, text := range p.logged {
			t.Errorf("the page logged: %s", text)
		}
		for _, target := range p.requests {
			if !strings.HasPrefix(target, p.home) && !strings.HasPrefix(target, "data:") {
				t.Errorf("the page asked for %s", target)
			}
		}
		p.requests, p.logged = nil, nil
	})
	return p
}

func (p *tab) proxy() http.Handler {
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: p.server.Addr})
	forward.ErrorLog = log.New(io.Discard, "", 0) // a cancelled search is no error
	forward.ModifyResponse = func(response *http.Response) error {
		// Asking again for each script would be most of the cost of a visit.
		if strings.HasPrefix(response.Request.URL.Path, web.AssetPrefix) {
			response.Header.Set("Cache-Control", "max-age=3600")
		}
		return nil
	}
	return http.StripPrefix(prefix, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/"+blankPage {
			_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`)
			return
		}
		for waits := r.Method == http.MethodPost; waits; waits = p.isHeld.Load() {
			time.Sleep(latency)
		}
		if r.Method == http.MethodPost && p.isDown.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		// Otherwise the start of a streamed answer closes the body, which the proxy may not have read to its end.
		_ = http.NewResponseController(w).EnableFullDuplex()
		forward.ServeHTTP(w, r)
	}))
}

// withRepliesHeld lets no call of the API through until act has returned.
func (p *tab) withRepliesHeld(act func()) {
	p.isHeld.Store(true)
	defer p.isHeld.Store(false)
	act()
}

func (p *tab) whileDown(act func()) {
	p.isDown.Store(true)
	defer p.isDown.Store(false)
	act()
}

func (p *tab) sent() []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.requests)
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, rig.Patience)
	defer cancel()
	rig.Must(p.T, chromedp.Do(ctx, steps...))
}

// open loads the page afresh, and waits until it has a puzzle or an error to show.
func (p *tab) open(fragment string) {
	p.Helper()
	p.visits++ // a new fragment alone would load nothing
	p.do(chromedp.Navigate(fmt.Sprintf("%s?visit=%d#%s", p.home, p.visits, fragment)))
	p.awaitRest()
}

func (p *tab) reload() {
	p.Helper()
	p.value("globalThis.isBeforeReload = true")
	p.do(chromedp.Reload())
	p.await("globalThis.isBeforeReload", "undefined")
	p.awaitRest()
}

// solve leaves the solution paused at a step.
func (p *tab) solve(step string) {
	p.Helper()
	p.click("#solve")
	p.awaitRest()
	p.awaitText("#headline", "Solved in")
	p.set("#scrub", step)
}

func (p *tab) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

func (p *tab) awaitRest() {
	p.Helper()
	p.await(`(document.querySelector("#report")?.dataset.tone ?? "busy") !== "busy"`, "true")
	// A click would miss a button that is gliding past.
	p.value(`document.documentElement.style.scrollBehavior = "auto"`)
}

func (p *tab) click(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		p.do(chromedp.Click(chromedp.CSS(selector)))
	}
}

// set changes a field as typing or choosing would.
func (p *tab) set(selector, value string) {
	p.Helper()
	p.value(fmt.Sprintf(`((field) => {
		field.value = %q;
		return ["input", "change"].map((type) => field.dispatchEvent(new Event(type, {bubbles: true})));
	})(document.querySelector(%q))`, value, selector))
}

// value is the result of a JavaScript expression, as text.
func (p *tab) value(expression string) string {
	p.Helper()
	text, err := p.evaluate(expression)
	rig.Must(p.T, err)
	return text
}

func (p *tab) evaluate(expression string) (string, error) {
	return chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
}

// await waits until the expression's result contains want. It outwaits errors too, as none can be evaluated between two pages.
func (p *tab) await(expression, want string) {
	p.Helper()
	rig.Must(p.T, rig.Eventually(30*time.Second, func() error {
		got, err := p.evaluate(expression)
		if err != nil || strings.Contains(got, want) {
			return err
		}
		report, _ := p.evaluate(textOf("#report"))
		return fmt.Errorf("%s is %.300q, want %q; the report says %q", expression, got, want, report)
	}))
}

func (p *tab) awaitText(selector, want string) {
	p.Helper()
	p.await(textOf(selector), want)
}

func textOf(selector string) string {
	return fmt.Sprintf(`document.querySelector(%q)?.innerText`, selector)
}

func valueOf(selector string) string {
	return fmt.Sprintf(`"<" + document.querySelector(%q).value + ">"`, selector)
}

// awaitBoard waits for the tiles on screen, written as in "1 2/3 blank".
func (p *tab) awaitBoard(want string) {
	p.Helper()
	p.await(`"<" + [...document.querySelectorAll("#board [role=row]")]
		.map((row) => [...row.children].map((cell) => cell.textContent).join(" ")).join("/") + ">"`, "<"+want+">")
}
