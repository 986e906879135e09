package api

import (
	"encoding/json"
	"io"
	"net/http"
	"strconv"

	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/textfile"
	"github.com/schedlab/schedlab/backend/workspace"
)

// request is an HTTP request, with the session that was open when it came.
type request struct {
	*http.Request
	open *workspace.OpenSession
	// malformed names a parameter that should have been a number. It lets handlers read numbers without checks.
	malformed string
}

// text returns a query parameter.
func (r *request) text(name string) string {
	return r.URL.Query().Get(name)
}

// flag reports whether a query parameter is "true".
func (r *request) flag(name string) bool {
	return r.text(name) == "true"
}

// number returns a query parameter that is a whole number, or 0 if it is absent.
func (r *request) number(name string) int {
	if r.text(name) == "" {
		return 0
	}
	n, err := strconv.Atoi(r.text(name))
	if err != nil || n < 0 {
		r.malformed = name
		return 0
	}
	return n
}

func (r *request) page() model.Page {
	return model.Page{Offset: r.number("offset"), Limit: r.number("limit")}
}

// body reads one byte past the limit, so that the manifest reader refuses a large body in its own words.
func (r *request) body() ([]byte, error) {
	return io.ReadAll(io.LimitReader(r.Body, textfile.MaxBytes+1))
}

// withJSON makes a handler of one that takes a decoded body.
func withJSON[T any](handle func(*request, T) (any, error)) handler {
	return func(r *request) (any, error) {
		var body T
		if err := json.NewDecoder(io.LimitReader(r.Body, textfile.MaxBytes)).Decode(&body); err != nil {
			return nil, problem.Invalid("the request is not the JSON expected: %v", err)
		}
		return handle(r, body)
	}
}
