package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// outFolder is where a job or a peer writes a site.
const outFolder = "out"

// measurement is one run of a whole process. In the browser, only wall is set.
type measurement struct {
	wall, cpu time.Duration
	// peak is the memory of the largest process, and written and html the size of a site, in bytes.
	peak, written, html int64
	extrapolated        bool
	stdout, stderr      []byte
}

func (b *bench) measureJob(ctx context.Context, j job) (measurement, error) {
	if j.browse == nil {
		return b.median(func() (measurement, error) { return b.measure(ctx, append([]string{b.binary()}, j.arguments()...)) })
	}
	browser, stop, err := openChromium(ctx)
	defer stop()
	if err != nil {
		return measurement{}, err
	}
	return j.browse(browser, b, j)
}

func (b *bench) median(once func() (measurement, error)) (_ measurement, err error) {
	runs := make([]measurement, b.runs)
	for i := 0; i < b.runs && err == nil; i++ {
		runs[i], err = once()
	}
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) })
	return runs[len(runs)/2], err
}

func (b *bench) command(ctx context.Context, words []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	// Peers run a process on each core, and threads of their own on top of that make them many times slower.
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "OPENBLAS_NUM_THREADS=1")
	return cmd
}

func (b *bench) measure(ctx context.Context, words []string) (m measurement, err error) {
	if err := os.RemoveAll(b.path(outFolder)); err != nil {
		return m, err
	}
	var stdout, stderr bytes.Buffer
	cmd := b.command(ctx, words)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return m, fmt.Errorf("%w\n%s", err, &stderr)
	}
	state := cmd.ProcessState
	m = measurement{wall: time.Since(start), cpu: state.UserTime() + state.SystemTime(), peak: peakMemory(state), stdout: stdout.Bytes(), stderr: stderr.Bytes()}
	return m, filepath.Walk(b.path(outFolder), func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			if m.written += info.Size(); filepath.Ext(path) == ".html" {
				m.html += info.Size()
			}
		}
		if os.IsNotExist(err) {
			return nil
		}
		return err
	})
}

// cells gives the time, the CPU time and the peak memory.
func (m measurement) cells() string {
	return m.seconds(m.wall) + " | " + m.seconds(m.cpu) + " | " + megabytes(m.peak)
}

func (m measurement) seconds(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case m.extrapolated:
		return fmt.Sprintf("~%.0f s", d.Seconds())
	case d < time.Second/10:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func megabytes(size int64) string {
	if size == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f MB", float64(size)/1e6)
}

// size describes the site that was written, if one was.
func (m measurement) size() string {
	if m.html == 0 {
		return ""
	}
	return fmt.Sprintf("wrote %s; HTML at %s/s", megabytes(m.written), megabytes(int64(float64(m.html)/m.wall.Seconds())))
}
