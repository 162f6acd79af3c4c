package site

import "github.com/pbench-site/pbench-site/generator/glossary"

// featureGroup is one tab of the communication page.
type featureGroup struct {
	ID, Name string
	Features []*glossary.Feature
}

func communicationPages(e *edition) []page {
	if len(e.Features) == 0 {
		return nil
	}
	return []page{e.listed(resultsMenu, "communication", "communication.html", func() any { return e.FeatureGroups() })}
}

// FeatureGroups lists the features by group.
func (e *edition) FeatureGroups() []featureGroup {
	var groups []featureGroup
	for _, feature := range e.Features {
		if id := feature.Data.Group; len(groups) == 0 || groups[len(groups)-1].ID != id {
			groups = append(groups, featureGroup{ID: id, Name: e.Text("groups." + id)})
		}
		group := &groups[len(groups)-1]
		group.Features = append(group.Features, feature)
	}
	return groups
}
