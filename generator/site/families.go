package site

import (
	"cmp"
	"slices"

	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/results"
)

type familiesPage struct {
	Clusters  []cluster
	Strangers []stranger
	// Declared is how many of the models have a sibling that they could resemble.
	Declared int
}

// cluster is a group of models that write alike, with the traits that mark it out.
type cluster struct {
	Number     int
	Models     []*glossary.Model
	More, Less []string
}

// stranger is a model that has siblings, but is nearest to another maker's model.
type stranger struct {
	Model, Nearest *glossary.Model
	Distance       float64
}

func familyPages(e *edition) []page {
	if e.Results.Families == nil {
		return nil
	}
	return []page{e.listed(resultsMenu, "families", "families.html", func() any {
		return familiesPage{clusters(e), strangers(e), len(withSiblings(e))}
	})}
}

func clusters(e *edition) []cluster {
	var all []cluster
	for number, points := range runsOf(e.Results.Families.Points, func(p results.Point) int { return p.Cluster }) {
		c := cluster{Number: number}
		for _, point := range points {
			c.Models = append(c.Models, e.Model(point.Model))
		}
		c.More, c.Less = marks(e, c.Models)
		all = append(all, c)
	}
	return all
}

// marks names the traits on which some models, on average, are well above the field and well below it.
func marks(e *edition, models []*glossary.Model) (more, less []string) {
	const notable = 0.5 // standard deviations
	traits, mean := slices.Clone(e.Results.Families.Traits), map[string]float64{}
	for _, id := range traits {
		for _, model := range models {
			if r := e.Trait(id).Rating(model.ID); r != nil {
				mean[id] += r.Z / float64(len(models))
			}
		}
	}
	slices.SortStableFunc(traits, func(a, b string) int { return cmp.Compare(mean[b], mean[a]) })
	for i := range min(len(traits), mostStandouts) {
		if high := traits[i]; mean[high] > notable {
			more = append(more, e.Trait(high).Name)
		}
		if low := traits[len(traits)-1-i]; mean[low] < -notable {
			less = append(less, e.Trait(low).Name)
		}
	}
	return more, less
}

// withSiblings gives the mapped models whose maker has another on the map.
func withSiblings(e *edition) map[string]bool {
	points, sizes, found := e.Results.Families.Points, map[string]int{}, map[string]bool{}
	for _, point := range points {
		sizes[e.Model(point.Model).Group]++
	}
	for _, point := range points {
		if group := e.Model(point.Model).Group; group != "" && sizes[group] > 1 {
			found[point.Model] = true
		}
	}
	return found
}

func strangers(e *edition) []stranger {
	if e.Results.Families == nil {
		return nil
	}
	var found []stranger
	siblings := withSiblings(e)
	for _, point := range e.Results.Families.Points {
		if !siblings[point.Model] || len(point.Neighbours) == 0 {
			continue
		}
		model, nearest := e.Model(point.Model), e.Model(point.Neighbours[0].Model)
		if nearest.Group != "" && nearest.Group != model.Group {
			found = append(found, stranger{model, nearest, point.Neighbours[0].Distance})
		}
	}
	return found
}
