package archive

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/pbench-site/pbench-site/generator/archive/container"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/scoring/parallel"
)

// A vote counts once, however many files hold it. So before several files are read, each row is reduced to
// a key of 8 bytes. The keys show which files are copies of others, and which rows repeat those of another file.

// survey is what a file's keys show.
type survey struct {
	in   *input
	keys []rowKey
	// batchStarts holds the index of each batch's first row.
	batchStarts []int
	sum         rowKey
	// distinct counts the different rows, up to manyRows.
	distinct int
	holds    kind
}

// manyRows is how many different rows two files must share for chance to be ruled out.
const manyRows = 20

// findCopies marks the files that are copies, and the rows that are repeats.
func (s *Source) findCopies(ctx context.Context) error {
	files := slices.DeleteFunc(slices.Clone(s.rowFiles), func(in *input) bool { return in.pipe })
	if len(files) < 2 {
		return nil
	}
	starts, err := s.surveyAll(ctx, files, 1)
	if err != nil {
		return err
	}
	// Responses are long, and one given twice changes no mean. Their files are compared only if they start alike.
	withVerdicts, firstRows := 0, map[rowKey]int{}
	for _, start := range starts {
		firstRows[start.keys[0]]++
		if start.holds&verdicts != 0 {
			withVerdicts++
		}
	}
	files = nil
	for _, start := range starts {
		if firstRows[start.keys[0]] > 1 || start.holds&verdicts != 0 && withVerdicts > 1 {
			files = append(files, start.in)
		}
	}
	surveys, err := s.surveyAll(ctx, files, MaxRows)
	if err == nil {
		s.markRepeats(s.markCopies(surveys))
	}
	return err
}

// surveyAll reads up to limit rows of each file. It leaves out files with no rows, and those that cannot be
// read, whose faults the main pass reports.
func (s *Source) surveyAll(ctx context.Context, files []*input, limit int) ([]*survey, error) {
	s.rowCount.Store(0)
	surveys := make([]*survey, len(files))
	err := parallel.Each(ctx, len(files), func(i int) error {
		found := &survey{in: files[i]}
		err := s.survey(ctx, found, limit)
		if (err == nil || errors.Is(err, errSeenEnough)) && found.holds != 0 {
			surveys[i] = found
		}
		return cmp.Or(ctx.Err(), s.countRows(0))
	})
	return slices.DeleteFunc(surveys, func(found *survey) bool { return found == nil }), err
}

var errSeenEnough = errors.New("seen enough")

func (s *Source) survey(ctx context.Context, found *survey, limit int) error {
	in, distinct := found.in, map[rowKey]bool{}
	var hasher *rowHasher
	hashers := map[*container.Header]*rowHasher{}
	reader := container.Reader{Name: in.path, Known: s.knows(in), Send: func(rows batch) error {
		start := len(found.keys)
		found.batchStarts = append(found.batchStarts, start)
		clear(hashers)
		for row := range rows {
			if len(found.keys) > limit {
				return errSeenEnough
			}
			var key rowKey
			if row.Err == nil {
				if hasher == nil || hasher.header != row.Header {
					if hasher = hashers[row.Header]; hasher == nil {
						l := s.bind(in, row.Header)
						hasher = newRowHasher(l)
						hashers[row.Header] = hasher
						found.holds |= l.holds & in.wanted
						in.needsAnswers = in.needsAnswers || l.needsAnswers
					}
				}
				key = hasher.key(row)
			}
			found.keys, found.sum = append(found.keys, key), found.sum+key
			if found.distinct < manyRows {
				distinct[key] = true
				found.distinct = len(distinct)
			}
		}
		return cmp.Or(ctx.Err(), s.countRows(len(found.keys)-start))
	}}
	return s.open(in, reader.Read)
}

// markCopies has one file read in place of its copies, and returns the surveys of the files that are left.
func (s *Source) markCopies(surveys []*survey) (originals []*survey) {
	slices.SortStableFunc(surveys, func(a, b *survey) int { return cmp.Compare(len(b.keys), len(a.keys)) })
	for _, found := range surveys {
		at := slices.IndexFunc(originals, found.isCopyOf)
		if at < 0 {
			originals = append(originals, found)
			continue
		}
		original, what := originals[at].in, "a copy"
		if len(found.keys) < len(originals[at].keys) {
			what = "a copy of part"
		}
		if found.in.wanted&original.wanted != 0 {
			s.options.Log.Warn(diag.At(found.in.place(0), "this is %s of %s, and counts once", what, original.path))
		}
		found.in.copyOf = original
		original.wanted |= found.in.wanted
	}
	return originals
}

// isCopyOf reports whether a file has the rows of other, or those at either end of it, as an earlier export has.
// The parts of a split file can be alike by chance, so one with few different rows must equal other row for
// row, and one whose rows are all the same is never a copy.
func (f *survey) isCopyOf(other *survey) bool {
	if f.distinct < manyRows {
		return f.distinct > 1 && slices.Equal(f.keys, other.keys)
	}
	extra := len(other.keys) - len(f.keys)
	return extra == 0 && f.sum == other.sum || slices.Equal(f.keys, other.keys[:len(f.keys)]) || slices.Equal(f.keys, other.keys[extra:])
}
