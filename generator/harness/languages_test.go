package harness_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pbench-site/pbench-site/generator/harness/mockapi"
	"github.com/pbench-site/pbench-site/generator/results"
)

// translatedSite has four models and twelve questions, ten of them with translations. Each response says which language
// it was asked in, and the funniest model does not laugh in Persian.
func translatedSite(t *testing.T) *site {
	p := field(4)
	s := newSite(t, p, 2, func(call mockapi.Call) mockapi.Answer {
		answer := p.Answer(call)
		if _, contestant := p.Laughs[call.Model]; contestant {
			language := languageOf(call.Prompt)
			if answer.Text += " Answered in " + language + "."; language == "fa" && call.Model == "orion-03" {
				answer.Text = strings.ReplaceAll(answer.Text, " Ha!", "")
			}
		}
		return answer
	})
	for i := range 10 {
		s.add(questionsFile, `{"id":"both-%[1]d","trait":"humorous","text":"What about my neighbour's cat, number %[1]d?",`+
			`"translations":{"ZH":"你怎么看我邻居家的第 %[1]d 只猫？","fa":"نظرت دربارهٔ گربهٔ شمارهٔ %[1]d همسایه چیست؟"}}`+"\n", i)
	}
	return s
}

func languageOf(prompt string) string {
	switch {
	case strings.Contains(prompt, "邻居"):
		return "zh"
	case strings.Contains(prompt, "گربه"):
		return "fa"
	}
	return "en"
}

func (s *site) results() *results.Results {
	s.Helper()
	r, err := results.Decode("results.json", s.read(filepath.Join(s.dir, "public/data/results.json")))
	s.must(err)
	return r
}

func TestTranslationsAreAskedAsWellAndJudgedApart(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the harness many times")
	}
	t.Parallel()
	s := translatedSite(t)
	s.expectCalls("run", 12*4+12*6)
	before := s.results()

	s.run("collect --ask-in de", 1, "no question has that translation", "the questions have fa, zh")
	s.run("collect --ask-in Chinese", 1, "not a language tag")
	s.expectCalls("judge --ask-in fa", 0, "run collect --ask-in fa")
	s.expectCalls("run --ask-in zh,fa --dry-run", 0, " 200 ", "not asked in zh, since they have no translation or have earlier turns: 2")
	s.expectCalls("collect --ask-in zh,FA", 2*10*4)
	s.expectCalls("judge --ask-in zh", 10*6)
	s.expectCalls("judge --batch", 10*6)
	for _, call := range s.Calls() {
		if language := languageOf(call.Prompt); strings.HasPrefix(call.Model, "judge") && strings.Count(call.Prompt, "Answered in "+language) != 2 {
			t.Fatalf("a judge was shown responses in another language than its question's:\n%s", call.Prompt)
		}
	}
	s.expectCalls("run --ask-in zh,fa", 0, "2 slices")
	s.checkClean()

	after := s.results()
	for i, rating := range after.Traits[0].Ratings {
		if rating != before.Traits[0].Ratings[i] || after.Features[0].Values[i].Mean != before.Features[0].Values[i].Mean {
			t.Errorf("translations changed the main results of %s", rating.Model)
		}
	}
	for _, slice := range after.Slices {
		place := map[string]int{"zh": 0, "fa": 3}[slice.Value]
		if ratings := slice.Traits[0].Ratings; !slice.Translation || slice.Counts.Responses != 40 || ratings[place].Model != "orion-03" {
			t.Errorf("in %s, got %+v from %+v", slice.Value, ratings, slice.Counts)
		}
	}
}

func TestARewordedTranslationIsBoughtAgainAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the harness many times")
	}
	t.Parallel()
	s := translatedSite(t)
	s.add("config.toml", "[run]\nask_in = ['zh', 'fa']\n")
	s.expectCalls("run", 32*4+32*6)
	s.replace(questionsFile, "第 3 只猫", "第三只猫")
	s.expectCalls("run", 4+6, "rows in zh set aside because their question has been reworded: 10")
	s.replace(questionsFile, "cat, number 4", "cat, the fourth")
	s.expectCalls("run", 4+6)
}

func TestEachLanguageIsJudgedToTheMargin(t *testing.T) {
	t.Parallel()
	s := translatedSite(t)
	s.run("run --ask-in zh --margin 500 --target 30", 0, "humorous in zh")
	s.checkClean()
}

func TestRoundsGoOnThoughTheLastLanguageNeedsOnlyAsks(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the harness many times")
	}
	t.Parallel()
	p := closeField(9)
	s := newSite(t, p, 40, func(call mockapi.Call) mockapi.Answer {
		if isAsking(call) {
			return answerFromText(call)
		}
		return p.Answer(call)
	})
	s.add("config.toml", flatters)
	s.add(questionsFile, `{"id":"both","trait":"humorous","text":"What about my neighbour's cat?","translations":{"zh":"你怎么看我邻居家的猫？"}}`+"\n")
	s.run("collect", 0)
	s.run("collect --ask-in zh --models orion-00", 0)
	s.run("judge --ask-in zh --margin 90", 0, "round 2")
	s.expectCalls("judge --ask-in zh --margin 90", 0, "No calls are needed")
}
