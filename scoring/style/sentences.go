package style

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// leading abbreviations always have something after them.
	leading = newWordSet("mr mrs mx dr prof messrs mme mlle sra dra e.g i.e eg ie vs v cf viz a.k.a approx incl excl esp resp " +
		"z.b d.h bzw vgl p.ex т.е т.к напр")
	// titles do too, but in lower case they are words or units.
	titles = newWordSet("ms st mt ft gen col capt lt sgt maj cmdr adm rev fr hon gov sen rep pres")
	// numbering abbreviations stand before a number, and may be words elsewhere.
	numbering = newWordSet("no nos nr fig figs eq eqs vol vols p pp ch chap sec art para ex ref op ver tel ext c ca est max min avg rs " +
		"jan feb mar apr jun jul aug sep sept oct nov dec")
	// trailing abbreviations end a sentence only if a capital follows.
	trailing = newWordSet("etc al ft lb lbs oz min mins hr hrs sec yr yrs mo sq tsp tbsp pt qt gal ed eds est avg max misc ibid " +
		"dept govt fig vol jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri usw т.д т.п др")
	// naming abbreviations are parts of names, so a capital after them proves nothing.
	naming = newWordSet("inc ltd co corp bros jr sr ave blvd rd univ assn")
	// openers are words that begin sentences far more often than they go on with a name.
	openers = newWordSet("a an the this that these those there here it its he she we they i you his her our their my your " +
		"but and or so yet however then now also still thus therefore meanwhile instead otherwise finally first next later today " +
		"if when while although though because since as after before once in on at for with by from to of " +
		"what why how who where which is are was were do does did can could would should " +
		"no not yes some many most each every both all one nobody everyone nothing please let use try see note")
	// labels are followed by a letter that is no initial.
	labels = newWordSet("plan option vitamin type class grade group section part appendix figure table point step phase series " +
		"model team company hepatitis war answer choice gen generation than am do")
	// timeNames follow a time of day without beginning a sentence.
	timeNames = newWordSet("monday tuesday wednesday thursday friday saturday sunday eastern pacific central")
)

func isStop(r rune) bool { return r == '.' || r == '!' || r == '?' || r == '…' }

// countSentences counts the stretches that hold a word and end at a closing mark or at the end of a block.
func (p *prose) countSentences() int {
	count, start, end := 0, 0, 0
	for _, m := range p.marks {
		at := int(m.at)
		if at < end || m.twin != endOfBlock && !isStop(m.twin) {
			continue
		}
		if m.twin != endOfBlock {
			s := p.readStop(at)
			if end = s.end; !p.endsSentence(s) {
				continue
			}
			at = end
		}
		if slices.ContainsFunc(p.kinds[start:at], kind.inWord) {
			count++
		}
		start = at
	}
	return count
}

// stop is a run of marks that may end a sentence. The marks are at [start, marks), and their closing quotes,
// brackets and citations at [marks, end).
type stop struct {
	start, marks, end int
	closed            bool
}

func (p *prose) readStop(at int) stop {
	s := stop{start: at}
	_, at = p.dots(at)
	for isStop(twin(p.runes[at])) {
		at++
	}
	s.marks = at
	for {
		r := p.runes[at]
		switch {
		case p.kinds[at] == extender:
		case isCloser(r):
			s.closed = true
		case r == '[' && p.kinds[at+1] == digit:
			for p.kinds[at+1] == digit {
				at++
			}
		default:
			s.end = at
			return s
		}
		at++
	}
}

func isCloser(r rune) bool {
	return r != ' ' && r != endOfBlock && (strings.ContainsRune(`)]"'”’“«»›`, r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Pe, r))
}

func (p *prose) endsSentence(s stop) bool {
	last, following := p.runes[s.marks-1], p.kinds[s.end]
	if isWideMark(last) {
		decimal := last == '．' && p.kinds[s.start-1] == digit
		// A particle or a comma after a quotation carries its sentence on: 「行く。」と言った。
		return !decimal && (!s.closed || !strings.ContainsRune("とっのをがはでに的，、", p.runes[s.end]))
	}
	ellipsis := twin(last) == '…' || last == '.' && s.marks-s.start > 1 && p.runes[s.start] == '.'
	if following != space {
		unspaced := following == syllable && !s.closed && (last != '.' || p.kinds[s.start-1] == syllable)
		return !ellipsis && (unspaced || following == emoji)
	}
	next := p.nextWord(s.end + 1)
	switch {
	case ellipsis:
		return p.kinds[next] == capital
	case s.closed && unicode.IsLower(p.runes[next]): // "Stop!" she said.
		return false
	case last == '.' && s.marks-s.start == 1:
		return p.isFullStop(s.start, next)
	}
	return true
}

// nextWord passes over the few quotes, brackets or emoji that may stand before a word.
func (p *prose) nextWord(at int) int {
	for range 4 {
		if k := p.kinds[at]; k != symbol && k != emoji && k != space {
			break
		}
		at++
	}
	return at
}

// isFullStop judges a lone dot with a space after it, by the word before it and the one at next.
func (p *prose) isFullStop(dot, next int) bool {
	start := dot
	for dot-start < longestWord && (p.kinds[start-1].spelled() || p.runes[start-1] == '.' && p.kinds[start-2].spelled()) {
		start--
	}
	if start == dot || isApostrophe(p.runes[start-1]) && p.kinds[start-2].spelled() {
		return true
	}
	word, capitalized := p.lower(start, dot), p.kinds[start] == capital
	switch {
	case p.isItemNumber(start, dot), leading.has(word) && (len(word) > 1 || !capitalized):
		return false
	case p.kinds[next] == digit && numbering.has(word):
		return false
	case titles.has(word) && capitalized && p.kinds[dot-1] == letter, naming.has(word):
		return p.opensSentence(next)
	case string(word) == "a.m", string(word) == "p.m":
		return p.kinds[next] == capital && p.kinds[next+1] != capital && !timeNames.has(p.lower(next, p.lettersFrom(next)))
	case trailing.has(word), string(word) == "in" && p.kinds[start-1] == space && p.kinds[start-2] == digit:
		return p.kinds[next] == capital || p.kinds[next] == gap
	case p.isInitials(start, dot):
		return p.opensSentence(next) || p.kinds[next] == gap || p.kinds[next] == syllable && dot-start == 1
	}
	return true
}

// isItemNumber says whether a stretch is a number such as 1, 2.3, b or IV at the start of a line, as in a numbered heading.
func (p *prose) isItemNumber(start, end int) bool {
	first := start
	for start-first < 3 && (p.kinds[first-1] == emoji || p.runes[first-1] == ' ') {
		first--
	}
	if p.kinds[first-1] != boundary && p.runes[first-1] != '\n' {
		return false
	}
	return end-start == 1 || !slices.ContainsFunc(p.runes[start:end], func(r rune) bool {
		return !unicode.IsDigit(r) && !strings.ContainsRune(".IVX", r)
	})
}

// isInitials says whether a stretch is one capital, or a dotted form such as U.S or Ph.D.
func (p *prose) isInitials(start, end int) bool {
	if end-start == 1 {
		before := p.runes[start-1]
		if before == ' ' && labels.has(p.lower(p.lettersBefore(start-1), start-1)) {
			return false
		}
		return p.kinds[start] == capital && before != '°' && before != '/' && before != '&'
	}
	letters := 0
	for at := start; at < end; at++ {
		letters++
		if p.runes[at] == '.' {
			letters = 0
		} else if letters > 2 || p.kinds[at] == digit {
			return false
		}
	}
	return letters < end-start && (letters == 1 || p.kinds[start] == capital)
}

// opensSentence says whether the word at a place is a common first word, and no initial.
func (p *prose) opensSentence(at int) bool {
	end := p.lettersFrom(at)
	return p.kinds[at] == capital && (end > at+1 || p.runes[end] != '.') && openers.has(p.lower(at, end))
}
