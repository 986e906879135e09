package api

import (
	"bytes"
	"os"

	"github.com/schedlab/schedlab/backend/export"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/report"
)

// addFileRoutes adds the routes that save and choose files. The window posts, and gets a native dialog.
// A browser is told to get the same route, which is a download.
func (b Backend) addFileRoutes(routes router) {
	routes.get("files/session", func(r *request) (any, error) {
		return download{r.open.File}, nil
	})
	routes.post("files/session", func(r *request) (any, error) {
		// The system's dialog has asked before it returned the path of a file that exists.
		const overwrite = true
		write := func(path string) error { return r.open.File.Export(path, overwrite) }
		return b.save(export.SessionFileName(r.open.File.Reader), write)
	})
	routes.get("files/report", func(r *request) (any, error) {
		content, err := r.open.Render(r.Context(), r.reportOptions())
		return download{bytes.NewReader(content)}, err
	})
	routes.post("files/report", b.saveReport)
	routes.post("files/choose", withJSON(b.choose))
}

func (r *request) reportOptions() report.Options {
	return report.Options{
		Format:     report.Format(r.text("format")),
		Pseudonyms: r.flag("pseudonyms"),
		Fixes:      r.flag("fixes"),
		Summary:    r.flag("summary"),
		Scope:      report.Scope{Namespace: r.text("namespace"), Workload: r.text("workload"), Pod: r.text("pod")},
	}
}

// saveReport renders first, so that nobody picks a place for a report that cannot be made.
func (b Backend) saveReport(r *request) (any, error) {
	options := r.reportOptions()
	var content []byte
	if b.Dialogs != nil {
		var err error
		content, err = r.open.Render(r.Context(), options)
		if err != nil {
			return nil, err
		}
	}
	return b.save(export.FileName(r.open.File.Reader, options), func(path string) error {
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return problem.Invalid("the report was not saved: %v", err)
		}
		return nil
	})
}

// save asks where to save a file, and has it written there. In a browser it tells the page to download the file.
func (b Backend) save(name string, write func(path string) error) (model.Saved, error) {
	if b.Dialogs == nil {
		return model.Saved{Download: true, Name: name}, nil
	}
	path, err := b.Dialogs.ChooseFileToSave(name)
	if err == nil && path != "" {
		err = write(path)
	}
	return model.Saved{Path: path}, err
}

// choose shows the kind of dialog that the body names, and returns the chosen path.
func (b Backend) choose(_ *request, body model.Text) (any, error) {
	if b.Dialogs == nil {
		return nil, problem.Invalid("a browser cannot show the files of the machine that Schedlab runs on; type the path")
	}
	var path string
	var err error
	switch kind := model.DialogKind(body.Text); kind {
	case model.PickNewFile:
		path, err = b.Dialogs.ChooseFileToSave("recording.jsonl")
	case model.PickFile:
		path, err = b.Dialogs.ChooseFileToRead()
	case model.PickFolder:
		path, err = b.Dialogs.ChooseFolder()
	default:
		err = problem.Invalid("there is no dialog for picking %q", kind)
	}
	return model.Text{Text: path}, err
}
