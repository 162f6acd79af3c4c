package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// watchPage runs before a page's own scripts. Its promises give milliseconds, up to the frame that shows the result.
const watchPage = `
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
window.drawn = (async () => {
	const waiting = (plot) => plot.checkVisibility() && !plot.querySelector("svg");
	do await painted();
	while (document.readyState === "loading" || [...document.querySelectorAll(".plot")].some(waiting));
	return performance.now();
})();
window.pick = async () => {
	await drawn;
	const picker = document.querySelector(".picker");
	picker.open = true;
	picker.scrollIntoView({ behavior: "instant" });
	await new Promise((resolve) => setTimeout(resolve, 500));
	const start = performance.now();
	picker.querySelector("[type=checkbox]").click();
	await painted();
	return performance.now() - start;
};`

// What can be timed on a page.
const (
	untilDrawn  = "drawn"
	untilPicked = "pick()"
)

func openChromium(ctx context.Context) (context.Context, func(), error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.WindowSize(1440, 900), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	ctx, _ = chromedp.NewContext(ctx)
	err := chromedp.Do(ctx)
	time.Sleep(time.Second) // Chromium goes on starting for a while.
	return ctx, func() { stop(); cancel() }, err
}

// visit opens an address in a tab with an empty cache.
func visit(browser context.Context, address string) (context.Context, func(), error) {
	tab, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	_, err := chromedp.Call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watchPage})
	if err == nil {
		err = chromedp.Do(tab, chromedp.Navigate(address))
	}
	return tab, closeTab, err
}

func milliseconds(tab context.Context, expression string) (measurement, error) {
	took, err := chromedp.Run(tab, chromedp.Evaluate[float64](expression, chromedp.EvalAwaitPromise))
	return measurement{wall: time.Duration(took * float64(time.Millisecond))}, err
}

// browsing measures a job in a browser that is open.
type browsing func(browser context.Context, b *bench, j job) (measurement, error)

// onPage times a first visit to a page of the job's input.
func onPage(path, until string) browsing {
	return func(browser context.Context, b *bench, j job) (measurement, error) {
		server := httptest.NewServer(http.FileServer(http.Dir(b.path(j.input))))
		defer server.Close()
		return b.median(func() (measurement, error) {
			tab, closeTab, err := visit(browser, server.URL+"/"+path)
			defer closeTab()
			if err != nil {
				return measurement{}, err
			}
			return milliseconds(tab, until)
		})
	}
}

// timeReload times how long a saved edit takes to show in an open tab.
func timeReload(browser context.Context, b *bench, j job) (measurement, error) {
	edit := func(text string) error {
		return os.WriteFile(b.path("preview/content/en/notes.md"), []byte("+++\ntitle = \"Notes\"\n+++\n"+text+"\n"), 0o666)
	}
	if err := edit("At first."); err != nil {
		return measurement{}, err
	}
	address, stopServing, err := b.serve(browser, j)
	if err != nil {
		return measurement{}, err
	}
	defer stopServing()
	tab, closeTab, err := visit(browser, address+"en/notes.html")
	defer closeTab()
	if err != nil {
		return measurement{}, err
	}
	return b.median(func() (measurement, error) {
		time.Sleep(2 * time.Second) // The rest of the site is still being made.
		saved := time.Now().UnixMilli()
		if err := edit(fmt.Sprint(saved)); err != nil {
			return measurement{}, err
		}
		for tab.Err() == nil {
			time.Sleep(time.Second / 2)
			shown, err := milliseconds(tab, fmt.Sprintf(`drawn.then((at) => document.body.textContent.includes("%d") ? performance.timeOrigin + at - %[1]d : 0)`, saved))
			if err == nil && shown.wall > 0 { // It fails while the page reloads.
				return shown, nil
			}
		}
		return measurement{}, tab.Err()
	})
}

var servedAt = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`)

// serve starts the job's preview, and returns its address.
func (b *bench) serve(ctx context.Context, j job) (address string, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	cmd := b.command(ctx, append([]string{b.binary()}, j.arguments()...))
	stop = func() {
		cancel()
		_ = cmd.Wait() // It was killed.
	}
	said, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		line, _ := bufio.NewReader(said).ReadString('\n')
		go func() { _, _ = io.Copy(io.Discard, said) }()
		if address = servedAt.FindString(line); address == "" {
			err = errors.New(line)
		}
	}
	if err != nil {
		stop()
	}
	return address, stop, err
}
