package style

import "testing"

// A new feature such as each(';') relies on this, even for marks that none counts today.
func TestWideAndPersianMarksHaveLatinTwins(t *testing.T) {
	for latin, others := range map[rune]string{';': "；؛﹔", ',': "，،、", '?': "？؟﹖"} {
		for _, mark := range others {
			if got := twin(mark); got != latin {
				t.Errorf("the twin of %c is %c, want %c", mark, got, latin)
			}
		}
	}
}
