package container

import (
	"bytes"

	"golang.org/x/text/transform"
)

// numberMender rewrites the NaN and Infinity that Python writes, which are not JSON, as an empty
// string. It works in place, on text that may come in parts.
type numberMender struct {
	inString, escaped bool
}

var pythonNumbers = [][]byte{[]byte("NaN"), []byte("Infinity"), []byte("-Infinity")}

// mend returns how much of text is settled. The rest may be the start of such a number, and must come again.
func (m *numberMender) mend(text []byte) int {
	for i, c := range text {
		switch {
		case m.escaped:
			m.escaped = false
		case c == '"':
			m.inString = !m.inString
		case m.inString:
			m.escaped = c == '\\'
		case c == 'N' || c == 'I' || c == '-':
			for _, number := range pythonNumbers {
				if bytes.HasPrefix(text[i:], number) {
					copy(text[i:i+len(number)], `""       `)
					m.inString = true
					break
				}
				if bytes.HasPrefix(number, text[i:]) {
					return i
				}
			}
		}
	}
	return len(text)
}

// Transform implements transform.Transformer.
func (m *numberMender) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	copied := copy(dst, src)
	settled := m.mend(dst[:copied])
	switch {
	case copied < len(src):
		return settled, settled, transform.ErrShortDst
	case settled < copied && !atEOF:
		return settled, settled, transform.ErrShortSrc
	}
	return copied, copied, nil
}

// Reset implements transform.Transformer.
func (m *numberMender) Reset() { *m = numberMender{} }
