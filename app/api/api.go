// Package api is the one HTTP handler behind both the window and `schedlab serve`. It parses requests and writes
// responses; the work is the backend's.
package api

import (
	"io/fs"
	"net/http"

	"github.com/schedlab/schedlab/app/preferences"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/workspace"
)

const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
	"font-src 'self' data:; frame-ancestors 'none'"

// Dialogs are the system's own file dialogs. Each returns "" if it is cancelled.
type Dialogs interface {
	// ChooseFileToSave asks where to save a file.
	ChooseFileToSave(suggestedName string) (string, error)
	// ChooseFileToRead asks for a file that exists.
	ChooseFileToRead() (string, error)
	// ChooseFolder asks for a folder that exists.
	ChooseFolder() (string, error)
}

// Backend is what the page works with.
type Backend struct {
	Workspace *workspace.Workspace
	// Dialogs is nil in a browser.
	Dialogs Dialogs
	// Assets are the front end's files.
	Assets      fs.FS
	Preferences *preferences.File
	// Webview names the webview that the window uses, or says why there can be no window.
	Webview func() (string, error)
	// Schema describes a kind. It is passed in because it links Kubernetes' server packages.
	Schema func(apiVersion, kind string) (model.Schema, error)
}

// Handler serves the front end's files, and the API under api/. It checks no credentials: see Guard.
func (b Backend) Handler() http.Handler {
	routes := router{mux: http.NewServeMux(), workspace: b.Workspace}
	routes.mux.Handle("GET /", http.FileServerFS(b.Assets))
	b.addProgramRoutes(routes)
	b.addSessionRoutes(routes)
	b.addFileRoutes(routes)
	b.addImportRoutes(routes)
	addViewRoutes(routes)
	addPodRoutes(routes)
	addStepRoutes(routes)
	addSchedulerRoutes(routes)
	addHistoryRoutes(routes)
	addWhatIfRoutes(routes)
	addOverviewRoutes(routes)
	addPoolRoutes(routes)
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-store")
		routes.mux.ServeHTTP(w, req)
	})
}
