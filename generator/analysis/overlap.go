package analysis

import (
	"github.com/pbench-site/pbench-site/generator/dataset"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/rating"
	"github.com/pbench-site/pbench-site/scoring/runs"
)

// overlap says which questions the models' averages are over.
type overlap struct {
	questions int
	// ownPrompts is true where no model was meant to answer them all: in an arena or a log of chats,
	// most prompts go to one model or two.
	ownPrompts bool
}

// fewestOwnPrompts is the fewest that make an average sound where each model has its own.
const fewestOwnPrompts = 30

func overlapOf(d *dataset.Dataset) overlap {
	c, answers, most := overlap{questions: questionsAnswered(d)}, 0, 0
	for _, m := range d.Models {
		answers, most = answers+m.Answered, max(most, m.Answered)
	}
	c.ownPrompts = 10*most < 7*c.questions && 2*answers <= 5*c.questions
	return c
}

// lacks reports whether so many answers are too few to set beside the other models': under 90% of the questions, if those are shared.
func (c overlap) lacks(answered int) bool {
	if c.ownPrompts {
		return answered < fewestOwnPrompts
	}
	return results.LacksAnswers(answered, c.questions)
}

// questionsAnswered counts those that any model answered. Of responses that name no question,
// the model with most is taken to have answered them all.
func questionsAnswered(d *dataset.Dataset) int {
	seen, named, unnamed := make([]bool, len(d.Questions)), 0, 0
	for responses := range runs.Split(d.Responses, sameModel) {
		own := 0
		for _, r := range responses {
			if r.Question == rating.NoQuestion {
				own++
			} else if !seen[r.Question] {
				seen[r.Question] = true
				named++
			}
		}
		unnamed = max(unnamed, own)
	}
	return named + unnamed
}
