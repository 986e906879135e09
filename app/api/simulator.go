package api

import (
	"context"
	"encoding/json"
	"net/http"

	"k8s.io/client-go/rest"

	"github.com/schedlab/schedlab/backend/compat"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/workspace"
)

// simulatorRoute is one of kube-scheduler-simulator's routes, with the status codes that it has there.
type simulatorRoute struct {
	pattern        string
	doneStatus     int
	badInputStatus int
	// handle returns the response's JSON, or nil for none.
	handle func(*request) ([]byte, error)
}

// Simulator serves kube-scheduler-simulator's API for the workspace, whose sandboxes are reached with cluster.
// Scripts for that API have no token, so it answers whatever is on this machine and is not a web page.
func Simulator(sessions *workspace.Workspace, cluster *rest.Config) (http.Handler, error) {
	// As in the simulator, a reset returns to the settings that the server began with.
	settings, err := sessions.Current().Settings("")
	if err != nil {
		return nil, err
	}
	initial, err := launch.ParseSettings(settings, "")
	if err != nil {
		return nil, err
	}
	initial.Approximate = sessions.Current().File.State().Settings.Approximate
	reset := func(r *request) ([]byte, error) { return nil, r.open.Reset(r.Context(), initial) }

	mux := http.NewServeMux()
	for _, route := range []simulatorRoute{
		{"GET /api/v1/schedulerconfiguration", http.StatusOK, http.StatusBadRequest, getConfiguration},
		{"POST /api/v1/schedulerconfiguration", http.StatusAccepted, http.StatusInternalServerError, reconfigure},
		{"PUT /api/v1/reset", http.StatusAccepted, http.StatusInternalServerError, reset},
		{"GET /api/v1/export", http.StatusOK, http.StatusInternalServerError, getExport},
		{"POST /api/v1/import", http.StatusOK, http.StatusBadRequest, importExport},
	} {
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, req *http.Request) {
			route.serve(w, req, sessions.Current())
		})
	}
	mux.HandleFunc("GET /api/v1/listwatchresources", func(w http.ResponseWriter, req *http.Request) {
		watchResources(w, req, cluster)
	})
	return onlyLocalPrograms(mux), nil
}

func (route simulatorRoute) serve(w http.ResponseWriter, req *http.Request, open *workspace.OpenSession) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(req.Context()), writeTimeout)
	defer cancel()
	body, err := route.handle(&request{Request: req.WithContext(ctx), open: open})
	switch {
	case problem.IsBadInput(err):
		respondWithMessage(w, route.badInputStatus, err.Error())
	case err != nil:
		respondWithMessage(w, http.StatusInternalServerError, err.Error())
	case body != nil:
		respond(w, route.doneStatus, json.RawMessage(body))
	default:
		w.WriteHeader(route.doneStatus)
	}
}

func respondWithMessage(w http.ResponseWriter, status int, message string) {
	respond(w, status, map[string]string{"message": message})
}

// onlyLocalPrograms refuses requests from web pages, and those for a name that is not this machine's.
func onlyLocalPrograms(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		// A browser says "none" for an address that its user has typed.
		site := r.Header.Get("Sec-Fetch-Site")
		fromPage := r.Header.Get("Origin") != "" || site != "" && site != "none"
		if fromPage || !isLoopback(r.Host) {
			const message = "this API answers only to programs on this machine, and not to web pages"
			respondWithMessage(w, http.StatusForbidden, message)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func watchResources(w http.ResponseWriter, r *http.Request, cluster *rest.Config) {
	w.Header().Set("Content-Type", "application/json")
	controller := http.NewResponseController(w)
	encoder := json.NewEncoder(w)
	_ = controller.Flush() // the first event will meet the same failure
	// The stream has no way to tell of an error. It ends, and the client watches again.
	_ = compat.Watch(r.Context(), rest.CopyConfig(cluster), r.URL.Query(), func(event compat.Event) error {
		if err := encoder.Encode(event); err != nil {
			return err
		}
		return controller.Flush()
	})
}

func getConfiguration(r *request) ([]byte, error) {
	return r.open.File.State().Settings.ConfigJSON(), nil
}

func reconfigure(r *request) ([]byte, error) {
	posted, err := r.body()
	if err != nil {
		return nil, err
	}
	config, err := compat.MergeSchedulerConfig(r.open.File.State().Settings.ConfigJSON(), posted)
	if err != nil {
		return nil, err
	}
	running := r.open.Session
	return nil, running.Configure(r.Context(), launch.Changes{Config: config, Consent: running.Consent()})
}

func getExport(r *request) ([]byte, error) {
	return r.open.Render(r.Context(), report.Options{Format: report.SimulatorJSON})
}

// importExport takes only an export, and not the actions that a step could also have.
func importExport(r *request) ([]byte, error) {
	data, err := r.body()
	if err != nil {
		return nil, err
	}
	step, err := manifest.ParseExport("import", data)
	if err != nil {
		return nil, err
	}
	_, err = r.open.Session.Apply(r.Context(), step)
	return nil, err
}
