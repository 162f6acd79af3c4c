package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress draws one bar after another on a terminal, and nothing elsewhere. Any goroutine may update it.
type progress struct {
	terminal *os.File
	mu       sync.Mutex
	step     string
	bar      *progressbar.ProgressBar
}

func (a *app) newProgress() *progress {
	if file, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progress{terminal: file}
	}
	return &progress{}
}

// update shows that done out of total units of a step are done.
func (p *progress) update(step string, done, total int64) {
	if p.terminal == nil || total <= 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil || step != p.step || total != p.bar.GetMax64() {
		p.step = step
		p.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription(step),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionFullWidth(),
			progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set64(min(done, total)) // A bar that cannot be drawn is no reason to stop.
}

// describe changes the words beside the bar, and leaves its clock running.
func (p *progress) describe(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		p.bar.Describe(text)
	}
}

// stepAside makes room for a line of text. The next update draws the same bar below it.
func (p *progress) stepAside() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// clear takes the bar off the screen. Call it before printing anything else.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Finish()
		p.bar = nil
	}
}
