//go:build !linux && !darwin

package publish

import (
	"errors"
	"path/filepath"
)

// exchange would swap two folders in one step, which this system cannot do.
func exchange(_, _ string) error { return errors.ErrUnsupported }

func isMountPoint(dir string) bool { return filepath.Dir(dir) == dir }
