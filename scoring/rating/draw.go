package rating

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// sampler draws one resample, as each pair's games and score. It is safe for concurrent use.
type sampler interface {
	draw(source *rand.PCG, games, score []float64)
}

// verdictSampler draws N verdicts with replacement, in time that follows the number of pairs and not N.
// Independent Poisson counts of each pair's outcomes are, given their total, exactly multinomial. So it draws
// such counts with a total a little under N, starts again if they pass N, and draws the rest one by one.
type verdictSampler struct {
	// cells has each pair's tables, by Outcome.
	cells [][Win + 1]poisson
	slots []aliasSlot
	// ends has the running total of verdicts after each cell, pair by pair.
	ends []int
}

// poisson is an alias table (Walker 1977) of 2^bits slots for a Poisson count.
type poisson struct {
	first uint32
	bits  uint8
}

// aliasSlot gives counts[0] to a uniform draw below its threshold, and otherwise counts[1].
type aliasSlot struct {
	threshold uint32
	counts    [2]uint32
}

func newVerdictSampler(pairs []Pair) *verdictSampler {
	s := &verdictSampler{cells: make([][Win + 1]poisson, len(pairs)), ends: make([]int, 0, 3*len(pairs))}
	total := 0
	for _, p := range pairs {
		total += p.Games()
	}
	// Falling short by 1.5 standard deviations, about one try in fifteen passes N.
	share := max(0, 1-1.5/math.Sqrt(float64(total)))
	tables, end := map[int]poisson{}, 0
	for r, p := range pairs {
		for outcome, count := range [...]int{Loss: p.Losses, Tie: p.Ties, Win: p.Wins} {
			table, ok := tables[count]
			if !ok {
				table = s.addTable(share * float64(count))
				tables[count] = table
			}
			end += count
			s.cells[r][outcome], s.ends = table, append(s.ends, end)
		}
	}
	return s
}

// addTable covers the counts within seven standard deviations, beyond which lies less than a 32-bit draw can tell.
func (s *verdictSampler) addTable(mean float64) poisson {
	reach := 7*math.Sqrt(mean) + 7
	table := poisson{first: uint32(len(s.slots)), bits: uint8(bits.Len(uint(min(mean, reach) + reach)))}
	least, size := uint32(max(0, mean-reach)), 1<<table.bits
	mass, sum := make([]float64, size), 0.0
	for i, relative := 0, 1.0; i < size; i++ {
		mass[i], sum = relative, sum+relative
		relative *= mean / float64(int(least)+i+1)
	}
	var light, heavy []int
	for i := range mass {
		s.slots = append(s.slots, aliasSlot{counts: [2]uint32{least + uint32(i), least + uint32(i)}})
		if mass[i] *= float64(size) / sum; mass[i] < 1 {
			light = append(light, i)
		} else {
			heavy = append(heavy, i)
		}
	}
	slots := s.slots[table.first:]
	for len(light) > 0 && len(heavy) > 0 {
		taker, giver := light[0], heavy[0]
		slots[taker].threshold, slots[taker].counts[1] = uint32(mass[taker]*(1<<32)), least+uint32(giver)
		light = light[1:]
		if mass[giver] -= 1 - mass[taker]; mass[giver] < 1 {
			light, heavy = append(light, giver), heavy[1:]
		}
	}
	return table
}

// count turns 32 random bits into a count: the high bits choose a slot, and the rest choose within it.
func (p poisson) count(slots []aliasSlot, random uint32) int {
	scaled := uint64(random) << (p.bits & 31)
	slot := &slots[p.first+uint32(scaled>>32)]
	below := (uint64(uint32(scaled)) - uint64(slot.threshold)) >> 63
	return int(slot.counts[1-below])
}

func (s *verdictSampler) draw(source *rand.PCG, games, score []float64) {
	total := s.ends[len(s.ends)-1]
	drawn := s.drawCells(source, games, score)
	for drawn > total {
		drawn = s.drawCells(source, games, score)
	}
	random := rand.New(source)
	for range total - drawn {
		cell, _ := slices.BinarySearch(s.ends, random.IntN(total)+1)
		games[cell/3]++
		score[cell/3] += Outcome(cell % 3).Score()
	}
}

func (s *verdictSampler) drawCells(source *rand.PCG, games, score []float64) (drawn int) {
	games, score = games[:len(s.cells)], score[:len(s.cells)]
	for r := range s.cells {
		cell, random := &s.cells[r], source.Uint64()
		wins, losses := cell[Win].count(s.slots, uint32(random)), cell[Loss].count(s.slots, uint32(random>>32))
		ties := cell[Tie].count(s.slots, uint32(source.Uint64()))
		games[r], score[r] = float64(wins+ties+losses), float64(2*wins+ties)/2
		drawn += wins + ties + losses
	}
	return drawn
}
