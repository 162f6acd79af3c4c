package main

import (
	"bufio"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/simulate"
)

// shape is the size of a simulation. Questions and verdicts are for each trait.
type shape struct {
	models, traits, questions, verdicts int
	uneven                              bool
}

var shapes = map[string]shape{
	"S":          {36, 30, 30, 10_800, false},
	"L":          {200, 1, 30, 2_000_000, true},
	"lopsided":   {200, 30, 30, 10_800, true},
	"questions":  {60, 1, 100_000, 300_000, true},
	"verdicts10": {36, 30, 300, 108_000, false},
	"models10":   {360, 30, 30, 108_000, false},
	"traits10":   {36, 300, 30, 10_800, false},
	"models2000": {2000, 1, 30, 600_000, true},
	"traits1000": {36, 1000, 30, 10_800, false},
}

func (s shape) simulation(responses bool) (*simulate.Simulation, error) {
	builtin, err := config.BuiltinTraits(os.DirFS("."))
	if err != nil {
		return nil, err
	}
	return simulate.New(simulate.Options{
		Seed: 1, Models: s.models, Traits: simulate.Traits(builtin.Traits, s.traits), Indices: builtin.Indices,
		Questions: s.questions, Verdicts: s.verdicts, Judges: 3, Ties: 0.15, Uneven: s.uneven, Responses: responses,
	}), nil
}

// modelID gives the id of one of the first two models of every simulation.
func modelID(place int) string {
	return simulate.New(simulate.Options{Models: 2, Questions: 1, Judges: 1}).Models[place].ID
}

// verdict is a row of any container. CSV leaves out the question and the judge, which no peer reads,
// unless the file is named .questions.csv.
type verdict struct {
	Trait    string `json:"trait" parquet:"trait,dict"`
	Question string `json:"question" parquet:"question,dict"`
	ModelA   string `json:"model_a" parquet:"model_a,dict"`
	ModelB   string `json:"model_b" parquet:"model_b,dict"`
	Judge    string `json:"judge" parquet:"judge,dict"`
	Winner   string `json:"winner" parquet:"winner,dict"`
}

// rows keeps the rows that any goroutine sends it, in the order that they come.
type rows struct {
	mu       sync.Mutex
	verdicts []verdict
	texts    []string
}

func (r *rows) Verdict(v *record.Verdict) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.verdicts = append(r.verdicts, verdict{v.Trait, v.Question, v.ModelA, v.ModelB, v.Judge, string(v.Winner)})
	return nil
}

func (r *rows) Response(response *record.Response) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.texts = append(r.texts, strings.Clone(response.Text))
	return nil
}

func (*rows) Question(*record.Question) error { return nil }

func (s shape) rows(ctx context.Context, responses bool) (*rows, error) {
	simulation, err := s.simulation(responses)
	if err != nil {
		return nil, err
	}
	kept := &rows{}
	return kept, simulation.Send(ctx, kept)
}

// writeVerdicts chooses the container and the compression by the path's endings.
func (s shape) writeVerdicts(ctx context.Context, _ *bench, path string) error {
	kept, err := s.rows(ctx, false)
	if err != nil {
		return err
	}
	endings := strings.Split(filepath.Base(path), ".")[1:]
	return writeFile(path, func(w io.Writer) (err error) {
		var packer io.WriteCloser
		switch endings[len(endings)-1] {
		case "gz":
			packer = gzip.NewWriter(w)
		case "zst":
			if packer, err = zstd.NewWriter(w); err != nil {
				return err
			}
		default:
			return encode(w, endings[0], kept.verdicts)
		}
		return errors.Join(encode(packer, endings[0], kept.verdicts), packer.Close())
	})
}

func encode(w io.Writer, container string, verdicts []verdict) error {
	switch container {
	case "questions":
		table := [][]string{{"trait", "question", "model_a", "model_b", "winner"}}
		for _, v := range verdicts {
			table = append(table, []string{v.Trait, v.Question, v.ModelA, v.ModelB, v.Winner})
		}
		return csv.NewWriter(w).WriteAll(table)
	case "csv":
		table := [][]string{{"trait", "model_a", "model_b", "winner"}}
		for _, v := range verdicts {
			table = append(table, []string{v.Trait, v.ModelA, v.ModelB, v.Winner})
		}
		return csv.NewWriter(w).WriteAll(table)
	case "json":
		return json.MarshalWrite(w, verdicts)
	case "jsonl":
		lines := jsontext.NewEncoder(w)
		for _, v := range verdicts {
			if err := json.MarshalEncode(lines, v); err != nil {
				return err
			}
		}
		return nil
	case "parquet":
		return parquet.Write(w, verdicts, parquet.Compression(&parquet.Snappy))
	}
	return fmt.Errorf("there is no container %q", container)
}

func writeFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return errors.Join(write(buffered), buffered.Flush(), file.Close())
}
