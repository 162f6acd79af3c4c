package diag

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate most like name, ignoring case, or "" if there are none.
func Closest(name string, candidates []string) string {
	best, least := "", -1
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if least < 0 || distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// SuggestClosest offers the candidate that the user most likely meant by name.
func (d Diagnostic) SuggestClosest(name string, candidates []string) Diagnostic {
	if closest := Closest(name, candidates); closest != "" {
		return d.Suggest("did you mean %q?", closest)
	}
	return d
}
