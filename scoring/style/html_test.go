package style

import (
	"regexp"
	"strings"
	"testing"
)

func TestHTML(t *testing.T) {
	const rel = `" rel="nofollow noopener ugc">`
	for response, want := range map[string]string{
		"<think>a</think>## *Hi*":               `<p class="heading"><em>Hi</em></p>`,
		"</script><img src=x onerror=alert(1)>": `<p>&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;</p>`,
		"![a <cat>](https://a.org/c.png)":       `<p>a &lt;cat&gt;</p>`,
		"[a](javascript:x) [b](/c) [d](//e.f)":  `<p>a b d</p>`,
		"[a](&#106;avascript:x) ftp://a.org":    `<p>a ftp://a.org</p>`,
		`[a](https://a.org/"x?y&amp;z "t")`:     `<p><a href="https://a.org/%22x?y&amp;z` + rel + `a</a></p>`,
		"[www.a.org](http://b.org)":             `<p><a href="http://b.org` + rel + `www.a.org</a></p>`,
		"[](http://b.org)":                      `<p><a href="http://b.org` + rel + `http://b.org</a></p>`,
		`a ** \* b`:                             `<p>a ** * b</p>`,
		"- # [x] a":                             `<ul><li><p class="heading">☑︎ a</p></li></ul>`,
		"www.a.org, <b@c.org>":                  `<p><a href="https://www.a.org` + rel + `www.a.org</a>, <a href="mailto:b@c.org` + rel + `b@c.org</a></p>`,
		`\(a_1 < b\) for $5`:                    `<p><code>\(a_1 &lt; b\)</code> for $5</p>`,
		"$$\n- a\n$$":                           `<pre tabindex="0"><code>$$- a$$</code></pre>`,
		"```\"><b>\n<b>\n```":                   `<pre tabindex="0"><code>&lt;b&gt;</code></pre>`,
		"3. [ ] a  \n   ~~b~~":                  `<ol start="3"><li>☐ a<br><del>b</del></li></ol>`,
		"> a[^1]\n\n[^1]: b":                    `<blockquote><p>a<sup>1</sup></p></blockquote><p><sup>1</sup> b</p>`,
		"| | b |\n|-|-:|\n| `x\\|y` |": `<div class="scroll" tabindex="0"><table><thead><tr><td></td><th class="align-right">b</th></tr></thead>` +
			`<tbody><tr><td><code>x|y</code></td><td class="align-right"></td></tr></tbody></table></div>`,
		strings.Repeat(">", 200) + "<b>": `<pre class="plain" tabindex="0">` + strings.Repeat("&gt;", 200) + `&lt;b&gt;</pre>`,
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			if got := strings.ReplaceAll(HTML(response), "\n", ""); got != want {
				t.Errorf("HTML(%q)\n got %s\nwant %s", response, got, want)
			}
		})
	}
}

var (
	anyTag  = regexp.MustCompile(`<[^>]*>?`)
	safeTag = regexp.MustCompile(`^<(/?)(p|blockquote|ul|ol|li|hr|br|pre|code|div|table|thead|tbody|tr|th|td|strong|em|del|sup|a)` +
		`( class="[a-z-]+"| tabindex="0"| start="\d+"| dir="(?:rtl|ltr)"| href="(?i:https?://|mailto:)[^"<]*" rel="nofollow noopener ugc")*>$`)
)

// checkSafe fails unless all tags are harmless and properly nested.
func checkSafe(t *testing.T, page string) {
	t.Helper()
	var open []string
	for _, tag := range anyTag.FindAllString(page, -1) {
		switch match := safeTag.FindStringSubmatch(tag); {
		case match == nil:
			t.Fatalf("unsafe tag %q in %q", tag, page)
		case match[2] == "hr" || match[2] == "br":
		case match[1] == "":
			open = append(open, match[2])
		case len(open) == 0 || open[len(open)-1] != match[2]:
			t.Fatalf("stray %q in %q", tag, page)
		default:
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		t.Fatalf("unclosed %v in %q", open, page)
	}
}

func TestEachBlockRunsAsMostOfItsLettersDo(t *testing.T) {
	for response, want := range map[string]string{
		"API یعنی رابط برنامه\n\nIt means رابط.": "<p dir=\"rtl\">API یعنی رابط برنامه</p>\n<p dir=\"ltr\">It means رابط.</p>\n",
		"`a long piece of code` است":             "<p dir=\"rtl\"><code>a long piece of code</code> است</p>\n",
		"۱. DNA مولکول است\n\n# ۱۲":              "<ol dir=\"rtl\">\n<li>DNA مولکول است</li>\n</ol>\n<p class=\"heading\" dir=\"rtl\">۱۲</p>\n",
		"```\n۱. یک\n———\n```":                   "<pre tabindex=\"0\"><code>۱. یک\n———\n</code></pre>\n",
	} {
		if got := HTML(response); got != want {
			t.Errorf("%q: got %q, want %q", response, got, want)
		}
	}
}
