//go:build e2e

package bindings

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"slidesolver/test/rig"
)

var timeBrowser = flag.Bool("time-browser", false, "also time the solver in Chromium")

func TestJavaScript(t *testing.T) {
	p := newProject(t)
	p.write("package.json", `{"type": "module"}`)
	p.shell("export npm_config_audit=false npm_config_fund=false\n" + p.example("JavaScript", "sh") + "cp ../slidesolver/bindings/js/test/* .")
	for _, resolution := range []string{"--module nodenext", "--module esnext --moduleResolution bundler"} {
		p.shell("../slidesolver/node_modules/.bin/tsc --noEmit --strict --target es2022 " + resolution + " types.mts")
	}
	p.shell("rm -r ../slidesolver")
	server := p.askServer()

	const mostDownloaded = 3_000_000
	size, _ := strconv.Atoi(p.shell("cd node_modules/slidesolver/src; gzip -c *.js *.wasm | wc -c"))
	if t.Logf("the download is %d bytes, gzipped", size); size == 0 || size > mostDownloaded {
		t.Errorf("that should be at most %d", mostDownloaded)
	}

	for _, example := range []string{p.example("JavaScript", "js"), p.readmeExample("js")} {
		p.write("example.js", example)
		p.runExample(example, "timeout 60 node example.js")
	}
	inNode := func(call string) string {
		p.write("run.js", `import * as binding from "slidesolver"; import * as checks from "./checks.js"; console.log(JSON.stringify(await `+call+`));`)
		return p.shell("timeout 120 node run.js")
	}

	// A static host, which sends no special header. Under one path it knows no type for WebAssembly.
	files := http.FileServer(http.Dir(p.dir))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if filepath.Ext(r.URL.Path) == ".wasm" && strings.HasPrefix(r.URL.Path, "/untyped/") {
			w.Header().Set("Content-Type", "application/octet-stream")
		}
		files.ServeHTTP(w, r)
	}))
	defer site.Close()
	p.shell("cp -R node_modules/slidesolver untyped; cp -R untyped incomplete; rm incomplete/src/*.wasm")
	browser, cancel := context.WithTimeout(rig.Browser(t), 5*time.Minute)
	defer cancel()
	page := tab{t, browser}
	page.do(chromedp.Navigate(site.URL))
	inBrowser := func(call string) string {
		return page.await(`const binding = await import("/node_modules/slidesolver/src/browser.js"), checks = await import("/checks.js");
			return JSON.stringify(await ` + call + `)`)
	}

	for _, run := range []func(string) string{inNode, inBrowser} {
		server.compare(t, run("checks.answer(binding, "+server.json+")"))
		if got := run("checks.behave(binding)"); got != `"ok"` {
			t.Error(got)
		}
	}
	if *timeBrowser {
		t.Log(inBrowser("checks.time(binding)"))
	}
	page.do(chromedp.Navigate(site.URL + "/incomplete/example/"))
	page.awaitStatus("slidesolver.wasm answered 404")
	page.do(chromedp.Navigate(site.URL + "/untyped/example/"))
	page.playByHints()
}

type tab struct {
	*testing.T
	ctx context.Context
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	rig.Must(p.T, chromedp.Do(p.ctx, steps...))
}

// await runs the body of an async function that returns a string.
func (p tab) await(body string) string {
	p.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("(async () => {"+body+"})()", chromedp.EvalAwaitPromise))
	rig.Must(p.T, err)
	return text
}

func (p tab) awaitStatus(want string) {
	p.Helper()
	rig.Must(p.T, rig.Eventually(rig.Patience, func() error {
		if got := p.await(`return document.getElementById("status").textContent`); !strings.Contains(got, want) {
			return fmt.Errorf("the page says %q, not %q", got, want)
		}
		return nil
	}))
}

func (p tab) playByHints() {
	const par = 20
	for moves := range par {
		p.awaitStatus(fmt.Sprintf("Moves: %d, par %d.", moves, par))
		p.do(chromedp.Click(chromedp.CSS("#hint")))
		p.awaitStatus(fmt.Sprintf("You can finish in %d,", par))
		p.do(chromedp.Click(chromedp.CSS("#board .hint")))
	}
	p.awaitStatus(fmt.Sprintf("Solved in %d, par %d.", par, par))
}
