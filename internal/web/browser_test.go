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

	"slidesolver/test/rig"
)

const (
	// prefix is the path under which a proxy serves the page to every test.
	prefix = "/puzzles"
	// latency delays each call of the API, so that a reply comes after the user's next act.
	latency = 100 * time.Millisecond
)

// site is a real server, and a Chromium that can reach nothing else.
type site struct {
	server  *rig.Server
	browser context.Context
}

func TestInBrowser(t *testing.T) {
	s := openSite(t)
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
		{"screen reader", testScreenReader},
		{"reference", testReference},
		{"views", testViews},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(s.newTab(t)) })
	}
}

func openSite(t *testing.T) site {
	r := rig.ForTest(t)
	binary, err := r.Install()
	rig.Must(t, err)
	// This little memory keeps the server from building its large tables.
	server, err := r.Serve(binary, "--cache-dir", r.Scratch, "--memory", "192MiB")
	rig.Must(t, err)

	return site{server, rig.Browser(t)}
}

// tab is one test's page. The test fails if the page logs an error, breaks its
// content security policy, or asks for anything outside its prefix.
type tab struct {
	*testing.T
	site
	ctx  context.Context
	home string
	// isHeld keeps the calls of the API waiting in the proxy.
	isHeld atomic.Bool

	mutex    sync.Mutex
	requests []string
}

func (s site) newTab(t *testing.T) *tab {
	p := &tab{T: t, site: s}
	proxy := httptest.NewServer(p.proxy())
	t.Cleanup(proxy.Close)
	ctx, closeTab := chromedp.NewContext(s.browser)
	t.Cleanup(closeTab)
	p.ctx, p.home = ctx, proxy.URL+prefix+"/"
	rig.Must(t, chromedp.Listen(ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			p.mutex.Lock()
			defer p.mutex.Unlock()
			p.requests = append(p.requests, sent.Request.URL)
		}
	}))
	listening, stopListening := context.WithCancel(ctx)
	messages := chromedp.Console(listening)
	var console sync.WaitGroup
	console.Go(func() {
		for message, err := range messages {
			// The browser also logs each refusal that a test asks for.
			if err == nil && !strings.Contains(message.Text, "status of 400") &&
				(message.Type == chromedp.ConsoleException || message.Type == chromedp.ConsoleError) {
				t.Errorf("the page logged: %s", message.Text)
			}
		}
	})
	t.Cleanup(func() {
		stopListening()
		console.Wait()
		for _, target := range p.sent() {
			if !strings.HasPrefix(target, p.home) && !strings.HasPrefix(target, "data:") && target != "about:blank" {
				t.Errorf("the page asked for %s", target)
			}
		}
	})
	p.do(chromedp.EmulateViewport(1200, 800))
	return p
}

func (p *tab) proxy() http.Handler {
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: p.server.Addr})
	forward.ErrorLog = log.New(io.Discard, "", 0) // a cancelled search is no error
	return http.StripPrefix(prefix, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for waits := r.Method == http.MethodPost; waits; waits = p.isHeld.Load() {
			time.Sleep(latency)
		}
		forward.ServeHTTP(w, r)
	}))
}

// withRepliesHeld lets no call of the API through until act has returned.
func (p *tab) withRepliesHeld(act func()) {
	p.isHeld.Store(true)
	defer p.isHeld.Store(false)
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
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.home+"#"+fragment))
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
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	rig.Must(p.T, err)
	return text
}

// await waits until the expression's result contains want.
func (p *tab) await(expression, want string) {
	p.Helper()
	rig.Must(p.T, rig.Eventually(30*time.Second, func() error {
		if got := p.value(expression); !strings.Contains(got, want) {
			return fmt.Errorf("%s is %.300q, want %q; the report says %q", expression, got, want, p.value(textOf("#report")))
		}
		return nil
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
