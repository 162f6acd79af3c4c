package main

import (
	"strings"
)

// job is one thing that users do.
type job struct {
	name string
	// command is what follows the binary's name. Each word that names an input has that input made.
	command string
	// input is what the job's peers are given.
	input string
	// browse, if set, measures in Chromium, and the command only prepares for it.
	browse browsing
}

func (j job) arguments() []string { return strings.Fields(j.command) }

func ratings(name, input string) job {
	return job{name: name, input: input, command: "score --format csv --table ratings --verdicts " + input}
}

func features(name, input string) job {
	return job{name: name, input: input, command: "score --format csv --table features --responses " + input}
}

func build(name, flags string) job {
	return job{name: name, command: "build --out " + outFolder + " " + flags}
}

func (j job) against(input string) job {
	j.input = input
	return j
}

func jobs() []job {
	all := []job{
		ratings("target/S", "S.csv"),
		ratings("target/L", "L.csv"),
		ratings("target/S-questions", "S.questions.csv"),
		ratings("target/L-questions", "L.questions.csv"),
		ratings("target/thin-200", "thin200.csv"),
		ratings("target/thin-500", "thin500.csv"),
		ratings("target/thin-2000", "thin2000.csv"),
		ratings("target/ladder", "ladder.csv"),
		features("target/R", "R.jsonl"),
		build("target/build", "--source SR").against("S.csv"),
		build("target/results", "--results SR.json").against("SR.json"),
		{name: "target/reload", command: "serve --port 0 --results SR.json --source preview", browse: timeReload},

		{name: "command/check", command: "check --source SR"},
		{name: "command/json", command: "score --source SR --out results.json"},
		{name: "command/report", command: "report --source SR --out report.html --model " + modelID(0)},
		{name: "command/compare", command: "compare --source SR --format json " + modelID(0) + " " + modelID(1)},
		{name: "command/phrases", command: "score --format csv --table phrases --responses R.jsonl"},
		{name: "command/adjusted", command: "score --format csv --table adjusted --source SR"},
		{name: "command/slices", command: "score --format csv --table shifts --slice judge --verdicts S.jsonl"},
		{name: "command/diff", command: "diff SR.json demo.json"},
		build("command/demo", "--demo"),

		ratings("shape/lopsided", "lopsided.csv"),
		build("shape/questions", "--verdicts questions.jsonl"),
		build("shape/arena", "--verdicts L.csv"),
		build("shape/wide", "--source wide"),
		features("shape/chinese", "chinese.jsonl"),
		features("shape/persian", "persian.jsonl"),
	}
	for _, page := range [][2]string{
		{"overview", "en/index.html"}, {"trait", "en/traits/humorous.html"}, {"persian", "fa/traits/humorous.html"}, {"features", "en/communication.html"},
	} {
		all = append(all,
			job{name: "target/draw-" + page[0], input: "pages", browse: onPage(page[1], untilDrawn)},
			job{name: "target/pick-" + page[0], input: "pages", browse: onPage(page[1], untilPicked)})
	}
	for _, ending := range []string{"jsonl", "json", "parquet", "csv.gz", "jsonl.zst"} {
		j := ratings("container/"+ending, "S."+ending)
		j.command += " --resamples 0"
		all = append(all, j)
	}
	return append(all, largeJobs...)
}

// largeJobs come last: what they print swells this process, whose peak memory Linux counts in that of later jobs.
var largeJobs = []job{
	ratings("tenfold/verdicts", "verdicts10.csv"),
	ratings("tenfold/models", "models10.csv"),
	ratings("tenfold/traits", "traits10.csv"),
	features("tenfold/responses", "R10.jsonl"),
	build("tenfold/build-verdicts", "--verdicts verdicts10.jsonl"),
	build("tenfold/build-models", "--verdicts models10.jsonl"),
	build("tenfold/build-traits", "--verdicts traits10.jsonl"),

	ratings("limit/models", "models2000.csv"),
	ratings("limit/traits", "traits1000.csv"),
	build("limit/build-models", "--verdicts models2000.csv"),
	build("limit/build-traits", "--verdicts traits1000.csv"),
}
