// Package api is the one HTTP handler behind both the window and `schedlab serve`.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/session"
	"github.com/schedlab/schedlab/backend/view"
)

const (
	// longPoll bounds a wait for news. The window's requests are never cancelled, so each must end by itself.
	longPoll     = 10 * time.Second
	applyTimeout = 10 * time.Minute

	contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; frame-ancestors 'none'"
)

type routes struct{ session *session.Session }

// Handler serves the front end's files and the API under api/. It checks no credentials: see Guard.
func Handler(s *session.Session, assets fs.FS) http.Handler {
	r, mux := routes{s}, http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(assets))
	mux.Handle("GET /api/status", endpoint(http.StatusBadRequest, r.status))
	mux.Handle("GET /api/cluster", endpoint(http.StatusNotFound, r.cluster))
	mux.Handle("GET /api/pending", endpoint(http.StatusBadRequest, r.pending))
	mux.Handle("GET /api/pods/{namespace}/{name}", endpoint(http.StatusNotFound, r.pod))
	mux.Handle("GET /api/pods/{namespace}/{name}/nodes/{node}", endpoint(http.StatusNotFound, r.whyNot))
	mux.Handle("GET /api/logs", endpoint(http.StatusBadRequest, func(*request) (any, error) { return s.Logs(), nil }))
	mux.Handle("POST /api/apply", endpoint(http.StatusUnprocessableEntity, r.apply))
	mux.Handle("POST /api/text", endpoint(http.StatusUnprocessableEntity, r.text))
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, req)
	})
}

// request remembers the first malformed parameter, so that handlers can read them inline.
type request struct {
	*http.Request
	malformed string
}

func (r *request) number(name string) int {
	text := r.URL.Query().Get(name)
	n, err := strconv.Atoi(text)
	if text != "" && (err != nil || n < 0) {
		r.malformed = name
		return 0
	}
	return n
}

func (r *request) page() view.Page {
	return view.Page{Offset: r.number("offset"), Limit: r.number("limit")}
}

func (r *request) selection() view.Selection {
	return view.Selection{Namespace: r.PathValue("namespace"), Name: r.PathValue("name"), Attempt: r.number("attempt")}
}

// body reads one byte past the limit, so that the manifest reader refuses it in its own words.
func (r *request) body() ([]byte, error) {
	return io.ReadAll(io.LimitReader(r.Body, manifest.MaxBytes+1))
}

// endpoint answers bad input with the given status.
func endpoint(badInput int, handle func(*request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r := &request{Request: req}
		body, err := handle(r)
		var problems manifest.Problems
		switch {
		case r.malformed != "":
			fail(w, http.StatusBadRequest, r.malformed+" must be a whole number, 0 or more", nil)
		case errors.As(err, &problems):
			fail(w, badInput, err.Error(), problems)
		case err != nil:
			fail(w, http.StatusInternalServerError, err.Error(), nil)
		default:
			respond(w, http.StatusOK, body)
		}
	})
}

func fail(w http.ResponseWriter, status int, message string, problems manifest.Problems) {
	respond(w, status, view.Failure{Error: message, Problems: append([]manifest.Problem{}, problems...)})
}

func respond(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only when the client has gone
}

func (r routes) status(req *request) (any, error) {
	ctx, cancel := context.WithTimeout(req.Context(), longPoll)
	defer cancel()
	return r.session.Status(ctx, int64(req.number("after")))
}

func (r routes) cluster(req *request) (any, error) {
	params := req.URL.Query()
	query := view.ClusterQuery{Page: req.page(), Search: params.Get("search")}
	if params.Has("groupBy") {
		query.GroupBy = new(params.Get("groupBy"))
	}
	if namespace, name, ok := strings.Cut(params.Get("pod"), "/"); ok {
		query.Selected = &view.Selection{Namespace: namespace, Name: name, Attempt: req.number("attempt")}
	}
	return r.session.Views().Cluster(query)
}

func (r routes) pending(req *request) (any, error) { return r.session.Views().Pending(req.page()) }

func (r routes) pod(req *request) (any, error) { return r.session.Views().Pod(req.selection()) }

func (r routes) whyNot(req *request) (any, error) {
	return r.session.Views().WhyNot(req.selection(), req.PathValue("node"))
}

func (r routes) apply(req *request) (any, error) {
	data, err := req.body()
	if err != nil {
		return nil, err
	}
	step, err := manifest.ParseStep("editor", data)
	if err != nil {
		return nil, err
	}
	// A reload of the page must not leave a step half applied.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(req.Context()), applyTimeout)
	defer cancel()
	return r.session.Apply(ctx, step)
}

func (routes) text(req *request) (any, error) {
	data, err := req.body()
	if err != nil {
		return nil, err
	}
	text, err := manifest.Text(data)
	return view.Text{Text: text}, err
}
