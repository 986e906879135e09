package api_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schedlab/schedlab/app/api"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/library"
	"github.com/schedlab/schedlab/backend/manifest/schedulerconfig"
	"github.com/schedlab/schedlab/backend/session"
	"github.com/schedlab/schedlab/backend/testkit/fakesandbox"
	"github.com/schedlab/schedlab/backend/testkit/want"
	"github.com/schedlab/schedlab/backend/workspace"
)

// newWorkspace returns a workspace whose one session runs the preset on a fake sandbox.
func newWorkspace(t *testing.T, preset string) *workspace.Workspace {
	t.Helper()
	launcher := &fakesandbox.Launcher{}
	dir := library.Directory(t.TempDir())
	sessions := workspace.New(workspace.Options{Directory: dir, Launcher: launcher, OnFailure: func(error) {}})
	t.Cleanup(func() { want.NoError(t, sessions.Close()) })
	want.NoError(t, sessions.OpenFirst(""))
	config, err := schedulerconfig.ReadPreset(preset)
	want.NoError(t, err)
	options := session.StartOptions{Launcher: launcher, Changes: launch.Changes{Config: config}}
	want.NoError(t, sessions.Current().Session.Start(t.Context(), options))
	return sessions
}

// exchange is a request, as "METHOD PATH", and what its response must be.
type exchange struct {
	request, body string
	status        int
	// answer is a part of the response's body.
	answer string
}

func check(t *testing.T, handler http.Handler, exchanges []exchange) {
	t.Helper()
	for _, e := range exchanges {
		method, path, _ := strings.Cut(e.request, " ")
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(e.body)))
		if response.Code != e.status || !strings.Contains(response.Body.String(), e.answer) {
			t.Errorf("%s: %d %s, want %d with %q", e.request, response.Code, response.Body, e.status, e.answer)
		}
	}
}

func TestEachKindOfFailureHasItsStatus(t *testing.T) {
	existing := filepath.Join(t.TempDir(), "monday.jsonl")
	want.NoError(t, os.WriteFile(existing, []byte("kept"), 0o600))
	record := fmt.Sprintf(`{"sync": true, "recordTo": %q}`, existing)
	check(t, api.Backend{Workspace: newWorkspace(t, "default")}.Handler(), []exchange{
		{"POST /api/apply", fakesandbox.Node("a"), http.StatusOK, `"verb":"created"`},
		{"GET /api/nodes/a", "", http.StatusOK, `"name":"a"`},
		{"GET /api/nodes/b", "", http.StatusNotFound, "there is no node b"},
		{"GET /api/pending?limit=-1", "", http.StatusBadRequest, "limit must be a whole number"},
		{"POST /api/apply", "kind: [", http.StatusUnprocessableEntity, `"line":1`},
		{"POST /api/whatif/start", "not JSON", http.StatusUnprocessableEntity, "not the JSON expected"},
		{"GET /api/pods/default/web?whatif=a", "", http.StatusNotFound, "no what-if has been answered"},
		{"POST /api/import/start", record, http.StatusConflict, "exists"},
	})
}

func TestTheSimulatorsResetReturnsToTheSettingsThatItBeganWith(t *testing.T) {
	handler, err := api.Simulator(newWorkspace(t, "bin-packing"), nil)
	want.NoError(t, err)
	const configuration = "/api/v1/schedulerconfiguration"
	check(t, handler, []exchange{
		{"POST " + configuration, `{"profiles": [{"schedulerName": "second"}]}`, http.StatusAccepted, ""},
		{"GET " + configuration, "", http.StatusOK, "second"},
		{"PUT /api/v1/reset", "", http.StatusAccepted, ""},
		{"GET " + configuration, "", http.StatusOK, "MostAllocated"},
	})
}

func TestThePageGivesPoolsAndPrices(t *testing.T) {
	const gpu = `{"pools":[{"name":"gpu","max":2,"instanceType":"big","taints":[{"key":"a","effect":"NoSchedule"}]}]}`
	const prices = "type;vCPU;memory;price\nbig;8;32 GiB;1,50 €"
	check(t, api.Backend{Workspace: newWorkspace(t, "default")}.Handler(), []exchange{
		{"POST /api/apply", fakesandbox.Node("a"), http.StatusOK, ""},
		{"GET /api/pools/cost", "", http.StatusOK, `{"total":null,"note":"No node has a known price`},
		{"POST /api/pools/file", gpu, http.StatusUnprocessableEntity, `the size of \"big\" is not known`},
		{"POST /api/prices?name=ours.csv", "type,price\nbig,x", http.StatusUnprocessableEntity, `"ours.csv","line":2`},
		{"POST /api/prices?name=ours.csv&changed=2026-11-05T12:00:00Z", prices, http.StatusOK, `"date":"2026-11-0`},
		{"POST /api/pools/file", gpu, http.StatusOK, ""},
		{"GET /api/pools/file", "", http.StatusOK, gpu},
		{"GET /api/pools", "", http.StatusOK, `"limits":[{"resource":"nodes","used":"0","limit":"2"`},
		{"GET /api/prices", "", http.StatusOK, `"currency":"EUR"`},
		{"POST /api/prices/clear", "", http.StatusOK, ""},
		{"GET /api/prices", "", http.StatusOK, `"file":""`},
		{"POST /api/pools/file/clear", "", http.StatusOK, ""},
		{"GET /api/pools/file", "", http.StatusOK, `{"pools":[]}`},
	})
}
