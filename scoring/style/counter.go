package style

// Result is what a [Counter] found in one response.
type Result struct {
	Values Vector
	// Blank is true if nothing is left once the reasoning block is gone. Such a response belongs in no average.
	Blank bool
	// Plain is true if the response was too large or too tangled to parse, and was counted as plain text.
	Plain bool
}

// Counter counts features, reusing its buffers from one response to the next. Each goroutine needs its own.
type Counter struct {
	markdown *markdown
	document document
}

// NewCounter returns a Counter.
func NewCounter() *Counter {
	return &Counter{markdown: newMarkdown()}
}

// Count measures the [Answer] of a response.
func (c *Counter) Count(response string) Result {
	answer := Answer(response)
	if answer == "" {
		return Result{Blank: true}
	}
	root, err := c.markdown.parse(answer)
	result := Result{Plain: err != nil}
	if result.Plain {
		c.document.readPlain(c.markdown.source)
	} else {
		c.document.read(root, c.markdown.source)
	}
	for i := range Features {
		result.Values[i] = Features[i].measure(&c.document)
	}
	return result
}
