package browsertest

import "testing"

// The text is right whichever way Chromium sets it, so this looks at where each digit lands.
func TestPersianNumbersStayWholeInCharts(t *testing.T) {
	t.Parallel()
	b := newTab(t, served(t, smallSite(t)))
	b.open("fa/traits/humorous.html")
	ranges := eval[map[string]bool](b, `() => Object.fromEntries($$("#trait-humorous .canvas text").flatMap((text) => {
		const range = text.textContent.match(/([۰-۹]{3,}) تا ([۰-۹]+)/d);
		if (!range) return [];
		const [[from], [to, end]] = range.indices.slice(1);
		const x = (i) => text.getStartPositionOfChar(i).x;
		return [[range[0], x(to) < x(end - 1) && x(end - 1) < x(from) && x(from) < x(from + 1)]];
	}))`)
	if len(ranges) == 0 {
		t.Fatal("the chart shows no interval")
	}
	for text, inOrder := range ranges {
		if !inOrder {
			t.Errorf("the digits of %s are out of order", text)
		}
	}
}
