package publish

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func ask(p *Preview, method, url string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	p.ServeHTTP(answer, httptest.NewRequest(method, url, nil))
	return answer
}

func TestThePreviewServesOnlyTheSite(t *testing.T) {
	p := NewPreview()
	must(t, p.Update(rendering(files{
		"en/index.html": `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`,
		"app.js":        "run()",
	})))
	for _, c := range []struct {
		method, url string
		status      int
		body        string
	}{
		{"GET", "http://127.0.0.1:1313/en/", 200, `content="connect-src 'self'; default-src 'none'"><script src="/.preview/reload.js"`},
		{"GET", "http://localhost/en", 302, `"/en/"`},
		{"GET", "http://[::1]:80/app.js", 200, "run()"},
		{"GET", "http://localhost/.preview/reload.js", 200, "EventSource"},
		{"GET", "http://localhost/../preview.go", 404, "has no preview.go"},
		{"GET", "http://localhost/%3Cb%3E", 404, "has no &lt;b&gt;"},
		{"GET", "http://localhost.example/app.js", 403, "only to localhost"},
		{"POST", "http://localhost/app.js", 405, "read-only"},
	} {
		if got := ask(p, c.method, c.url); got.Code != c.status || !strings.Contains(got.Body.String(), c.body) {
			t.Errorf("%s %s: got %d %s", c.method, c.url, got.Code, got.Body)
		}
	}
}

func TestAPageIsServedBeforeTheRestAreMade(t *testing.T) {
	p := NewPreview()
	served := make(chan string)
	go func() { served <- ask(p, "GET", "http://localhost/a.txt").Body.String() }()
	must(t, p.Update(func(write Write) error {
		err := write("a.txt", []byte("early"))
		if got := <-served; got != "early" {
			t.Errorf("got %q", got)
		}
		return err
	}))
}

func TestAnOpenPageHearsOfAFailureAndShowsIt(t *testing.T) {
	p := NewPreview()
	must(t, p.Update(rendering(files{"index.html": "fine"})))
	server := httptest.NewServer(p)
	defer server.Close()

	version := regexp.MustCompile(`data-version="(\w+)"`).FindStringSubmatch(ask(p, "GET", "http://localhost/").Body.String())[1]
	request, err := http.NewRequestWithContext(t.Context(), "GET", server.URL+reloadEvents+"?page=/&version="+version, nil)
	must(t, err)
	events, err := server.Client().Do(request)
	must(t, err)
	defer func() { must(t, events.Body.Close()) }()
	if open := p.OpenPages(); !slices.Equal(open, []string{"index.html"}) {
		t.Errorf("the open pages are %v", open)
	}

	broken := errors.New("<b> is not closed")
	if err := p.Update(func(Write) error { return broken }); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	if event, err := io.ReadAll(events.Body); err != nil || string(event) != "data: reload\n\n" {
		t.Errorf("got %q, %v", event, err)
	}
	if got := ask(p, "GET", "http://localhost/"); got.Code != 500 || !strings.Contains(got.Body.String(), "&lt;b&gt; is not closed") {
		t.Errorf("got %d %s", got.Code, got.Body)
	}
}
