package config

import (
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText reads a file that a person may have saved with a byte-order mark or Windows line ends.
func ReadText(files fs.FS, path string) (string, error) {
	data, err := fs.ReadFile(files, path)
	if err != nil {
		return "", err
	}
	text, err := decodeText(data)
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}

func decodeText(data []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return text, err
}
