package style

import (
	"regexp"
	"strings"
)

// gpt-oss writes in the harmony format: its reasoning in the channels "analysis" and "commentary", and then its
// answer in the channel "final". A server that drops the special tokens leaves "analysis…assistantfinal…".

var (
	harmonyStart = regexp.MustCompile(`^(<\|start\|>assistant)?<\|channel\|>`)
	harmonyFinal = regexp.MustCompile(`<\|channel\|>final[^\n]{0,40}?<\|message\|>`)
	// Without the tokens or an answer, only the usual first words tell reasoning from a name such as analysisResult.
	unfinishedAnalysis = regexp.MustCompile(`^analysis(The|This|They|We|I|User|Need|Let|Okay|First|Question)[ :,'’]`)
)

// cutHarmony returns what follows the reasoning of gpt-oss, which is nothing if that never ends.
func cutHarmony(text string) (rest string, found bool) {
	const bareFinal = "assistantfinal"
	if strings.HasPrefix(text, "analysis") || strings.HasPrefix(text, "commentary") || strings.HasPrefix(text, bareFinal) {
		if _, rest, found = strings.Cut(text, bareFinal); found {
			return rest, true
		}
	}
	if !strings.Contains(text, "<|channel|>") {
		return "", strings.HasPrefix(text, "analysis") && unfinishedAnalysis.MatchString(text)
	}
	starts := harmonyStart.MatchString(text)
	final := harmonyFinal.FindStringIndex(text)
	if final == nil {
		return "", starts
	}
	// A chat template may open the first channel in the prompt.
	before, after := text[:final[0]], text[final[1]:]
	found = starts || strings.HasSuffix(before, "<|end|><|start|>assistant") && !strings.Contains(before, "<|channel|>") && !insideCode(before, after)
	return strings.TrimRightFunc(strings.TrimSuffix(strings.TrimSuffix(after, "<|return|>"), "<|end|>"), isBlank), found
}
