package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// A site is for a web server to read, so only the umask limits who may.
const (
	fileMode   = 0o666
	folderMode = 0o777
)

// writeError is the system's refusal to store one of the site's files.
type writeError struct {
	name  string
	cause error
}

func (e writeError) Error() string {
	cause := e.cause
	if failure, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = failure.Err
	}
	return fmt.Sprintf("cannot write %s: %v", e.name, cause)
}

func (e writeError) Unwrap() error { return e.cause }

// stager writes a site's files into a new folder.
type stager struct {
	dir     string
	mu      sync.Mutex
	files   manifest
	folders map[string]bool
}

// stage renders a site into dir, with its manifest.
func stage(ctx context.Context, dir string, render Render) (manifest, error) {
	s := &stager{dir: dir, files: manifest{}, folders: map[string]bool{}}
	err := render(func(name string, data []byte) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return s.write(name, data)
	})
	if err != nil {
		return nil, err
	}
	return s.files, s.write(manifestFile, s.files.encode())
}

func (s *stager) write(name string, data []byte) error {
	local, err := filepath.Localize(name)
	if err != nil || strings.ContainsAny(name, "\r\n") {
		return fmt.Errorf("%q cannot be the path of a file in the site", name)
	}
	if err = s.claim(name); err == nil {
		err = writeNew(filepath.Join(s.dir, local), data, fileMode)
	}
	if err != nil {
		return writeError{name, err}
	}
	return nil
}

// claim lists a file in the manifest, and makes its folder.
func (s *stager) claim(name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[name] = true
	folder := path.Dir(name)
	if s.folders[folder] {
		return nil
	}
	s.folders[folder] = true
	return os.MkdirAll(filepath.Join(s.dir, folder), folderMode)
}

// writeNew writes a file that must not exist yet.
func writeNew(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}
