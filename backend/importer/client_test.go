package importer

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

func TestTheTransportSendsOnlyListsOfImportedKinds(t *testing.T) {
	var reached []string
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { reached = append(reached, r.Method+" "+r.URL.Path) }))
	defer server.Close()
	base, _ := url.Parse(server.URL + "/k8s/clusters/c-1")
	for request, allowed := range map[string]bool{
		"GET /version": true, "GET /apis/apps/v1": true, "GET /api/v1/pods": true, "GET /api/v1/namespaces": true, "GET /apis/apps/v1/namespaces/shop/deployments": true,
		"POST /api/v1/pods": false, "DELETE /api/v1/nodes": false, "PATCH /api/v1/pods": false, "PUT /api/v1/pods": false,
		"GET /api/v1/secrets": false, "GET /api/v1/namespaces/shop/configmaps": false, "GET /api/v1/namespaces/pods/secrets": false,
		"GET /api/v1/namespaces/shop/pods/web/exec": false, "GET /api/v1/namespaces/shop/secrets/pods": false,
	} {
		method, path, _ := strings.Cut(request, " ")
		reached = nil
		r, _ := http.NewRequestWithContext(t.Context(), method, base.String()+path, nil)
		response, err := readOnly{server.Client().Transport, base}.RoundTrip(r)
		if err == nil {
			err = response.Body.Close()
		}
		if allowed != (err == nil) || allowed != (len(reached) == 1) {
			t.Errorf("%s: %v, and the server got %v", request, err, reached)
		}
	}
}
