package importer

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/outfile"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/textfile"
)

// Recorder writes a cluster and its changes to a recording, which ReadRecording and kube-scheduler-simulator can play.
type Recorder struct {
	file *os.File
}

// CheckRecordingPath returns an error if a recording at the path would replace a file, unless overwrite is set. The
// error matches fs.ErrExist.
func CheckRecordingPath(path string, overwrite bool) error {
	if !overwrite && outfile.HoldsData(textfile.ExpandHome(path)) {
		return outfile.ExistsError("%s exists, and a recording would replace it", path)
	}
	return nil
}

// NewRecorder creates a recording that begins with an Add for each object of the import. It refuses a path that
// CheckRecordingPath refuses.
func NewRecorder(path string, overwrite bool, start *Import) (*Recorder, error) {
	if err := CheckRecordingPath(path, overwrite); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(textfile.ExpandHome(path), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, problem.Invalid("cannot write the recording: %v", err)
	}
	if err := writeImport(file, start); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Recorder{file: file}, nil
}

// Write appends a change to the recording. The change is in the file when Write returns.
func (r *Recorder) Write(change Change) error {
	return writeChange(r.file, change, nil)
}

// Close closes the recording's file.
func (r *Recorder) Close() error {
	return r.file.Close()
}

// writeImport writes an Add for each object. The first line also has the import's origin.
func writeImport(file io.Writer, start *Import) error {
	buffered := bufio.NewWriter(file)
	taken := model.ParseTimestamp(start.Origin.Taken)
	firstOf := start
	for _, kind := range recordingOrder() {
		for _, o := range start.objects {
			if o.kind != kind {
				continue
			}
			if err := writeChange(buffered, Change{Time: taken, event: eventAdd, object: o}, firstOf); err != nil {
				return err
			}
			firstOf = nil
		}
	}
	return buffered.Flush()
}

// recordingOrder returns the imported kinds in an order that suits a player which applies the lines one by one: first
// the namespaces, and last the nodes, the pods and their events.
func recordingOrder() []*kinds.Kind {
	first := []*kinds.Kind{kinds.Namespace}
	last := []*kinds.Kind{kinds.Node, kinds.Pod, kinds.Event}
	between := slices.DeleteFunc(slices.Clone(importedKinds), func(kind *kinds.Kind) bool {
		return slices.Contains(first, kind) || slices.Contains(last, kind)
	})
	return slices.Concat(first, between, last)
}

// writeChange writes one line of a recording. FirstOf is the import that the line is the first of, or nil.
func writeChange(w io.Writer, change Change, firstOf *Import) error {
	resource, err := resourceOf(change)
	if err == nil {
		line := recordedLine[any]{Time: change.Time.UTC(), Event: change.event, Resource: resource}
		if firstOf != nil {
			line.Origin = &firstOf.Origin
			line.KeyID = firstOf.keyID
		}
		err = json.NewEncoder(w).Encode(line)
	}
	if err != nil {
		return fmt.Errorf("writing the recording: %w", err)
	}
	return nil
}

// resourceOf returns the object that a recording has for a change. For a deletion that is only its kind and name.
func resourceOf(change Change) (any, error) {
	o := change.object
	if change.event != eventDelete && o.kind.Has(kinds.OfKarpenter) {
		return json.RawMessage(o.value), nil
	}
	if change.event != eventDelete {
		return decodeStored(o.value)
	}
	return map[string]any{
		"apiVersion": o.kind.PreferredGVK().GroupVersion().String(),
		"kind":       o.kind.Name,
		"metadata":   map[string]string{"name": o.name, "namespace": o.namespace},
	}, nil
}
