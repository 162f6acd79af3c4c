package results

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pbench-site/pbench-site/generator/diag"
)

const rewrite = "write the file again with `pbench-site score --format json --out FILE`"

// Decode reads results.json; file names it in errors. What a minimal file leaves out is worked out from the rest,
// and what does not hold together is refused, so a caller may trust every id, length and index in the result.
func Decode(file string, data []byte) (*Results, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, diag.At(diag.Place{File: file}, "%v", err)
	}
	r := new(Results)
	if err = json.Unmarshal(data, r); err != nil {
		// A newer format may have changed any other field, and is then the cause to name.
		var header struct {
			Format int `json:"format"`
		}
		if json.Unmarshal(data, &header) != nil || header.Format <= Format {
			offset, message := explain(err)
			return nil, diag.At(placeOf(file, data, offset), "%s", message).Suggest(rewrite)
		}
		r.Format = header.Format
	}
	if r.Format > Format {
		return nil, diag.At(diag.Place{File: file}, "these results are in format %d, and this version reads up to format %d", r.Format, Format).
			Suggest("install a newer pbench-site")
	}
	if r.Format < 1 {
		return nil, diag.At(diag.Place{File: file}, `this is not a results file: it lacks "format": %d`, Format).Suggest(rewrite)
	}
	if f := r.admit(); f != nil {
		return nil, diag.At(placeOf(file, data, offsetOf(data, f.pointer)), "%s: %s", f.pointer, f.message).Suggest(rewrite)
	}
	return r, nil
}

// Published gives any part of the results as it would be read from their file, and so with its numbers rounded.
func Published[T any](part T) (read T, err error) {
	// Through a pipe, one core writes while another reads, and the file is never held whole.
	// Its pieces are large, or the two would take turns on one core.
	const piece = 256 << 10
	from, to := io.Pipe()
	defer from.Close()
	go func() {
		buffered := bufio.NewWriterSize(to, piece)
		to.CloseWithError(cmp.Or(json.MarshalWrite(buffered, part, encoding), buffered.Flush()))
	}()
	if err := json.UnmarshalRead(bufio.NewReaderSize(from, piece), &read); err != nil {
		return read, fmt.Errorf("writing the results: %w", err)
	}
	return read, nil
}

// RoundTrip gives the results as [Decode] would read them from their own file. It spares laying that file out.
func (r *Results) RoundTrip(ctx context.Context) (*Results, error) {
	read, err := Published(r)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if f := read.admit(); f != nil {
		return nil, fmt.Errorf("the results do not hold together: %s: %s", f.pointer, f.message)
	}
	read.DroppedSamples = r.DroppedSamples
	return read, nil
}

// explain words a JSON error without Go's type names.
func explain(err error) (offset int64, message string) {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntax.ByteOffset, fmt.Sprintf("not valid JSON: %v", syntax.Err)
	}
	meaning, ok := errors.AsType[*json.SemanticError](err)
	if !ok || meaning.GoType == nil {
		return 0, err.Error()
	}
	expected := map[reflect.Kind]string{
		reflect.Bool: "true or false", reflect.String: "text", reflect.Float64: "a number",
		reflect.Slice: "a list", reflect.Struct: "an object", reflect.Map: "an object",
	}[meaning.GoType.Kind()]
	if expected == "" {
		expected = "a whole number"
	}
	if meaning.JSONPointer == "" {
		return meaning.ByteOffset, "this is not a results file: expected " + expected
	}
	return meaning.ByteOffset, fmt.Sprintf("%s: expected %s", meaning.JSONPointer, expected)
}

// offsetOf finds the value at a JSON pointer or, if it is absent, the nearest value that would hold it.
func offsetOf(data []byte, pointer string) (offset int64) {
	decoder := jsontext.NewDecoder(bytes.NewReader(data))
	for nearest := jsontext.Pointer(""); string(nearest) != pointer; {
		if _, err := decoder.ReadToken(); err != nil {
			break
		}
		if at := decoder.StackPointer(); len(at) > len(nearest) && at.Contains(jsontext.Pointer(pointer)) {
			nearest, offset = at, decoder.InputOffset()
		}
	}
	return offset
}

func placeOf(file string, data []byte, offset int64) diag.Place {
	return diag.Place{File: file, Line: 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))}
}
