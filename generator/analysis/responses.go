package analysis

import (
	"encoding/binary"
	"math"
	"math/bits"
	"runtime"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/style"
)

// status says whether a response is counted and, if not, why.
type status uint8

// A row that marks a response outranks an equal one that does not, so these sort before counted.
const (
	truncated status = iota
	filtered
	blank
	counted
)

var leftOutAs = [...]string{truncated: results.TruncatedResponse, filtered: results.FilteredResponse, blank: results.BlankResponse}

func statusOf(s record.Status) status {
	switch s {
	case record.Truncated:
		return truncated
	case record.Filtered:
		return filtered
	case record.Empty:
		return blank
	default:
		return counted
	}
}

// job is a response on its way to being counted.
type job struct {
	model    *model
	question questionKey
	listed   *listedQuestion
	text     string
	status   status
}

// response is what is kept of one.
type response struct {
	model    *model
	question questionKey
	hash     uint64
	values   packed
	status   status
	plain    bool
}

// counters count features on all cores, however few goroutines send the rows.
type counters struct {
	jobs    chan job
	running sync.WaitGroup
	// done has a list for each goroutine.
	done [][]response
}

func startCounters(samples *sampler) *counters {
	// The queue is short because each place in it may hold a megabyte.
	c := &counters{jobs: make(chan job, 64), done: make([][]response, runtime.GOMAXPROCS(0))}
	for i := range c.done {
		c.running.Go(func() {
			var counter *style.Counter
			for j := range c.jobs {
				if counter == nil {
					counter = style.NewCounter()
				}
				r := j.count(counter)
				if c.done[i] = append(c.done[i], r); r.status == counted {
					samples.offerResponse(j, r.hash)
				}
			}
		})
	}
	return c
}

func (c *counters) wait() {
	close(c.jobs)
	c.running.Wait()
}

func (j job) count(counter *style.Counter) response {
	r := response{model: j.model, question: j.question, hash: xxhash.Sum64String(j.text), status: j.status}
	if r.status == counted {
		if result := counter.Count(j.text); result.Blank {
			r.status = blank
		} else {
			r.values, r.plain = pack(&result.Values), result.Plain
		}
	}
	return r
}

// packed is a feature vector, exact in about a quarter of the space: a small count's float is nearly all
// trailing zeros, so with its bytes reversed it makes a short varint.
type packed string

func pack(values *style.Vector) packed {
	buffer := make([]byte, 0, len(values)*binary.MaxVarintLen64)
	for _, value := range values {
		buffer = binary.AppendUvarint(buffer, bits.ReverseBytes64(math.Float64bits(value)))
	}
	return packed(buffer)
}

func (p packed) unpack() (values style.Vector) {
	rest := []byte(p)
	for i := range values {
		reversed, size := binary.Uvarint(rest)
		values[i], rest = math.Float64frombits(bits.ReverseBytes64(reversed)), rest[size:]
	}
	return values
}
