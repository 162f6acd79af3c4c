package mockapi

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"
)

// Trace is in every reasoning trace, so that a test can look for leaks.
const Trace = "PRIVATE-TRACE"

// Personas are models with known personalities. The same call always gets the same answer.
type Personas struct {
	// Laughs is how often each contestant laughs in an answer, give or take four.
	Laughs map[string]int
	// Bias is how many laughs each judge adds to the response that it reads first.
	Bias map[string]int
}

// Answer replies as a contestant, who names itself, or as a judge, who counts laughs.
func (p Personas) Answer(call Call) Answer {
	if bias, isJudge := p.Bias[call.Model]; isJudge {
		return judge(call.Prompt, bias)
	}
	laughs, known := p.Laughs[call.Model]
	if !known {
		return Answer{Status: http.StatusNotFound, Body: Error("not_found_error", "no such model")}
	}
	rng := call.rng()
	text := fmt.Sprintf("I am %s, and my lucky number is %d.%s", call.Model, rng.Int64(), strings.Repeat(" Ha!", max(0, laughs+rng.IntN(9)-4)))
	if rng.IntN(2) == 0 {
		return Answer{Text: "<think>" + Trace + "</think>\n" + text}
	}
	return Answer{Text: text, Reasoning: Trace}
}

func judge(prompt string, bias int) Answer {
	first, second, _ := strings.Cut(prompt, "BEGIN RESPONSE B")
	verdict := "tie"
	if lead := strings.Count(first, " Ha!") + bias - strings.Count(second, " Ha!"); lead > 0 {
		verdict = "A"
	} else if lead < 0 {
		verdict = "B"
	}
	return Answer{Reasoning: Trace, Text: "I could write \"Verdict: A\" or \"Verdict: B\", so I counted the laughs.\n\n**Verdict: " + verdict + "**"}
}

func (c Call) rng() *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256([]byte(c.Model + "\x00" + c.Prompt))))
}

// Faulty fails the first attempt at one call in every so many, in each way by turns of chance: a rate limit,
// a server error, an overload, a reply that never comes, and one that is cut short.
func Faulty(every int, answer func(Call) Answer) func(Call) Answer {
	soon := map[string]string{"Retry-After-Ms": "2"}
	faults := []Answer{
		{Status: http.StatusTooManyRequests, Header: soon, Body: Error("rate_limit_error", "Slow down")},
		{Status: http.StatusBadGateway, Body: "<html>Bad gateway</html>"},
		{Status: 529, Header: soon, Body: Error("overloaded_error", "Overloaded")},
		{Status: http.StatusGatewayTimeout, Delay: time.Hour},
		{Status: http.StatusOK, Body: `{"choices":[{"message":{"content":"cut sh`},
	}
	return func(call Call) Answer {
		if draw := call.rng().IntN(every * len(faults)); call.Attempt == 1 && draw < len(faults) {
			return faults[draw]
		}
		return answer(call)
	}
}
