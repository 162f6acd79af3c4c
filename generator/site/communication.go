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
	for id, features := range runsOf(e.Features, func(f *glossary.Feature) string { return f.Data.Group }) {
		groups = append(groups, featureGroup{id, e.Text("groups." + id), features})
	}
	return groups
}
