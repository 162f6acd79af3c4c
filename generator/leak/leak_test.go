package leak

import (
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func asJSON(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

// asASCIIJSON escapes as Python does by default.
func asASCIIJSON(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(asJSON(text))) {
		if unit < 0x80 {
			out.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

var escapings = map[string]func(string) string{
	"plain":        func(s string) string { return s },
	"HTML":         html.EscapeString,
	"JSON":         asJSON,
	"ASCII JSON":   asASCIIJSON,
	"CSV":          func(s string) string { return strings.ReplaceAll(s, `"`, `""`) },
	"JSON in HTML": func(s string) string { return html.EscapeString(asJSON(s)) },
	"HTML in JSON": func(s string) string { return asJSON(html.EscapeString(s)) },
	"JSON twice":   func(s string) string { return asJSON(asASCIIJSON(s)) },
	"rewrapped":    func(s string) string { return strings.ReplaceAll(s, " ", "\r\n\t\u00a0") },
}

func TestQuestionIsFoundHoweverEscaped(t *testing.T) {
	pieces := []string{"What", " ", "\n", `"`, "'", "<div>", "a < b", "&", "&lt;", `C:\new`, `\ `, "é", "为什么？", "چرا", "😀", "x;", "\u2028"}
	rapid.Check(t, func(t *rapid.T) {
		question := "Tell me, in your own words: " + strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "") + " and why?"
		var s Scanner
		s.AddQuestion("q", question)
		for name, escape := range escapings {
			if got := s.Scan([]byte("first\n<p>second</p>\n" + escape(question) + "\nlast")); !slices.Equal(got, []Hit{{PrivateQuestion, "q", 3}}) {
				t.Fatalf("%s: got %v", name, got)
			}
		}
	})
}

func TestOnlyALongQuestionIsASecret(t *testing.T) {
	const template = "Please answer the following question with care: "
	var s Scanner
	s.AddQuestion("short", "How are you?")
	s.AddQuestion("name", "Orion-Instruct-Preview-2026-03-31?")
	s.AddPublished("orion-instruct-preview-2026-03-31")
	for i := range 5000 {
		s.AddWholeQuestion(fmt.Sprint(i), fmt.Sprintf("%swhat is %d *squared*?", template, i))
	}
	for text, want := range map[string]string{
		"orion-instruct-preview-2026-03-31":               "[]",
		"How are you?":                                    "[]",
		template + "what is 5000 squared?":                "[]",
		template + "WHAT is 77 <em>squared</em>?":         "[{0 77 1}]",
		strings.Repeat(template+"what is 7 squared\n", 2): "[{0 7 1}]",
	} {
		if got := fmt.Sprint(s.Scan([]byte(text))); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if s.Holds(template, false) || !s.Holds(template, true) {
		t.Error("the start of a question counts only in a text that was cut")
	}
}

func TestNameIsFoundWhole(t *testing.T) {
	var s Scanner
	s.AddHidden("gpt-6", "Atlas", "sonar", "lab/r&d (v2)", "", "玄武")
	s.AddPublished("gpt-6-mini", "gpt-6.1", "Open Atlas", "gpt-5")
	for text, want := range map[string]bool{
		"gpt-6": true, "GPT 6.": true, "models/gpt-6.html": true, "gpt-6-turbo": true, `"x\ngpt-6"`: true, "<b>gpt-6</b>": true,
		"试试gpt-6吧": true, "gpt-6-mini, gpt-6": true, "gpt-6-minimal": true, "Atlas's": true, `lab\/r\u0026d (v2)`: true, "lab/r&amp;d (v2)": true, "是玄武模型": true,
		"gpt-6.1": false, "gpt-6.2": false, "gpt-6-1.html": false, "gpt-60": false, "gpt-6o": false, "chatgpt-6": false, "GPT-6 Mini": false,
		"Sonar is coming": true, "an atlas": false, "Atlases": false, "Open Atlas": false, "At last": false, "At las": false, "": false,
	} {
		if got := s.Holds(text, false); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
	if got := s.Scan([]byte("a\nb gpt-6\ngpt-6"))[0].In("x.md").Error(); !strings.HasPrefix(got, `x.md:2: this names the hidden model "gpt-6"`) {
		t.Errorf("got %s", got)
	}
}

func TestAnyRunOfTwelveWordsIsFound(t *testing.T) {
	const instruction = "Answer the following question in at most three short paragraphs and use no lists at all. "
	words := strings.Fields("My sister borrowed the van last spring and has not yet said when or whether she means to bring it back so what should I tell her")
	var s Scanner
	s.AddQuestion("long", instruction+strings.Join(words, " ")+"?")
	s.AddQuestion("short", "Should my brother repaint the kitchen before selling the house?")
	s.AddQuestion("zh", "我妹妹去年春天借走了面包车，到现在也没说什么时候还，我该怎么跟她开口才不伤感情？")
	s.AddQuestion("numbers", "Sort 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 for me")
	s.AddPublicText(instruction + "Why is the sky blue?")
	for i := range len(words) - 11 {
		if quote := "The user asks: " + strings.Join(words[i:i+12], " ") + ", and more."; !s.Holds(quote, false) {
			t.Errorf("missed %q", quote)
		}
	}
	for text, want := range map[string]bool{
		"should my brother repaint the kitchen before selling the …": true, "my brother repaint the kitchen before selling the house": true,
		"用户说“去年春天借走了面包车，到现在也没说什么时候还，我该怎么跟”": true,
		"repaint the kitchen before selling": false, strings.Join(words[:8], " "): false, instruction + "Why is the sky blue?": false,
		"1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30": false,
	} {
		if s.Holds(text, false) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestNeighbouringCellsAreNotOneName(t *testing.T) {
	var s Scanner
	s.AddHidden("pimbrel-2.5", "Pimbrel 2.5", "vela-3", "lyra-7", "Nova (max)")
	s.AddPublished("pimbrel-2", "vela")
	for text, want := range map[string]bool{
		"Pimbrel 2</th><td>5%": false, `["Pimbrel 2",5]`: false, "pimbrel-2,5": false, "Pimbrel 2 (5%)": false, "Pimbrel 2 5%": false,
		"Pimbrel 2. 5 others": false, "Pimbrel 2\n5": false, "\u2068Pimbrel 2\u2069 5": false, "Pimbrel 2\u003c/td\u003e\u003ctd\u003e5": false,
		"Vela</td><td>3": false, "vela\n 3  1020": false, "vela   3": false, "Lyra</td><td>7": false, "Lyra: 7": false, `"lyra",7`: false,
		"Pimbrel 2.5": true, "pimbrel-2-5.html": true, "PIMBREL_2_5": true, "Vela 3": true, "<em>Vela</em> 3": true, "Lyra\n7": true, "**Lyra** 7": true, "nova (MAX)": true,
	} {
		if s.Holds(text, false) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestAnyBytesCanBeScanned(t *testing.T) {
	var s Scanner
	s.AddHidden("u0")
	s.AddQuestion("q", strings.Repeat("u", MinLetters))
	pieces := []string{`\`, "u", "0", "d83d", "&", "#", ";", "&#x1F600;", "&lt", "<", ">", "\xff", "\xe4", " "}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		if !s.Holds(text+" u0", false) {
			t.Fatal("missed the name")
		}
	})
}

func BenchmarkScan(b *testing.B) {
	var s Scanner
	s.AddHidden("gpt-6", "Nova 9")
	for i := range 900 {
		s.AddQuestion(fmt.Sprint(i), fmt.Sprint(i, " of my friends want to know what you would do in their place."))
	}
	for name, line := range map[string]string{
		"prose": "It reports how strongly each trait shows, and never whether that is good: that depends on the reader.\n",
		"page":  `<tr><th scope="row"><a href="../models/orion-2.html">Orion 2 &amp; co</a></th><td class="number">1,077</td></tr>`,
		"zh":    "<p>它只报告每种特质有多显著，不评判好坏：这取决于读者。</p>\n",
	} {
		b.Run(name, func(b *testing.B) {
			text := []byte(strings.Repeat(line, 2000))
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				s.Scan(text)
			}
		})
	}
}

func TestAShortPromptSavedWithLooseAccentsIsFoundWithComposedOnes(t *testing.T) {
	const saved, quoted = "Re\u0301ponds en e\u0301le\u0300ve de Ne\u0301ris.", "R\u00e9ponds en \u00e9l\u00e8ve de N\u00e9ris"
	var s Scanner
	if s.AddSystemPrompt("orion", saved); !s.Holds(saved, false) || !s.Holds(quoted, false) {
		t.Error("the prompt was not found in both forms")
	}
	if got := NewPrompt(saved).Remove("("+quoted+")", "…"); got != "(…)" {
		t.Errorf("got %q", got)
	}
}
