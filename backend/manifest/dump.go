package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The limits on what is imported. A YAML file keeps to MaxBytes, since reading one takes twenty times its size.
const (
	MaxDumpBytes   = 2 << 30
	MaxDumpObjects = 2_000_000
)

// Item is one object of a dump, which has not been looked into.
type Item struct {
	APIVersion, Kind string
	JSON             []byte
	// Config is set, in place of the rest, for the scheduler's configuration in an export of kube-scheduler-simulator. Notes go with it.
	Config *SchedulerConfig
	Notes  Problems
	file   string
	line   int
}

// Problem returns one at the item's first line.
func (i Item) Problem(format string, args ...any) Problem {
	p := Source{File: i.file}.At("", format, args...)
	p.Line = i.line
	return p
}

// ReadDump yields the objects in a file of kubectl's output, in "-" for stdin, or in all such files under a folder.
func ReadDump(path string, stdin io.Reader, yield func(Item) error) error {
	files := []string{path}
	if info, err := os.Stat(FromHome(path)); err == nil && info.IsDir() {
		if files, err = manifestsUnder(FromHome(path)); err != nil {
			return err
		}
	}
	count := 0
	for _, file := range files {
		items, err := itemsOf(file, stdin)
		if count += len(items); count > MaxDumpObjects {
			return Problems{{File: path, Message: "it has more than the limit of 2,000,000 objects"}}
		}
		for i := 0; err == nil && i < len(items); i++ {
			err = yield(items[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func manifestsUnder(dir string) (files []string, _ error) {
	err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return unreadable(path, err)
		case entry.IsDir() && strings.HasPrefix(entry.Name(), ".") && filepath.Clean(path) != filepath.Clean(dir):
			return fs.SkipDir
		case isManifest(entry):
			files = append(files, path)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = Problems{{File: dir, Message: "the folder has no .yaml, .yml or .json file"}}
	}
	return files, err
}

func itemsOf(file string, stdin io.Reader) ([]Item, error) {
	text, err := readLarge(file, stdin)
	if err != nil {
		return nil, err
	}
	d := &dump{file: file}
	jsonErr := d.readJSON(text)
	logs := bytes.Index(text, []byte("\n==== START logs for "))
	switch syntax, _ := errors.AsType[*json.SyntaxError](jsonErr); {
	case jsonErr == nil:
	case logs >= 0:
		return nil, Problems{{File: file, Line: d.lineAt(text, logs+1), Message: "containers' logs begin here; run `kubectl cluster-info dump` with --output-directory, and import that folder"}}
	case errors.Is(jsonErr, io.ErrUnexpectedEOF):
		return nil, Problems{{File: file, Line: d.lineAt(text, len(text)), Message: "the JSON ends too early; the file may have been cut short"}}
	case len(text) > MaxBytes && syntax != nil:
		return nil, Problems{{File: file, Line: d.lineAt(text, d.offset), Message: "invalid JSON in the object that begins here: " + syntax.Error()}}
	case len(text) > MaxBytes:
		return nil, Problems{{File: file, Message: "YAML is read up to 256 MiB; use `kubectl get -o json`, which is read up to 2 GiB"}}
	default:
		d = &dump{file: file}
		for _, doc := range d.documents(file, text) {
			d.addDocument(doc, Item{})
		}
	}
	return d.items, d.problems.Err()
}

// dump gathers the items of one file.
type dump struct {
	report
	file  string
	items []Item
	// lines counts the line ends before offset.
	offset, lines int
}

func (d *dump) lineAt(text []byte, offset int) int {
	if offset < d.offset {
		d.offset, d.lines = 0, 0
	}
	d.offset, d.lines = offset, d.lines+bytes.Count(text[d.offset:offset], []byte("\n"))
	return d.lines + 1
}

// add takes an item of the list. That of a typed list, such as a PodList, need not have a kind of its own.
func (d *dump) add(item, list Item) {
	if item.Kind == "" && list.Kind != "List" {
		item.APIVersion, item.Kind = cmp.Or(item.APIVersion, list.APIVersion), strings.TrimSuffix(list.Kind, "List")
	}
	if item.Kind == "" || item.APIVersion == "" {
		d.refuse(item.Problem("expected an object with apiVersion and kind, as `kubectl get -o yaml` or `-o json` prints"))
		return
	}
	d.items = append(d.items, item)
}

func (d *dump) addDocument(doc document, list Item) {
	fields, _ := doc.value.(map[string]any)
	if isExport(fields) {
		objects, config := d.exported(doc, fields)
		for _, object := range objects {
			d.addDocument(object, Item{})
		}
		if config != nil {
			d.items = append(d.items, Item{Config: config, Notes: d.warnings})
		}
		return
	}
	item := Item{file: d.file, line: doc.At("", "").Line}
	item.APIVersion, _ = fields["apiVersion"].(string)
	item.Kind, _ = fields["kind"].(string)
	if members, listed := fields["items"]; listed && strings.HasSuffix(item.Kind, "List") {
		values, _ := members.([]any)
		for i, value := range values {
			d.addDocument(document{doc.item("items", i), value}, item)
		}
		return
	}
	var err error
	if item.JSON, err = json.Marshal(doc.value); err != nil {
		d.refuse(item.Problem("%v", err))
	}
	d.add(item, list)
}
