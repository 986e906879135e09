package api

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Guard serves next under /TOKEN/, to requests that name this machine and come from no other site.
//
// The token is in the path and not in a cookie, which browsers would also send to every other port of localhost.
// Any port is accepted in Host, since SSH may forward from another.
func Guard(token string, next http.Handler) http.Handler {
	inner := http.StripPrefix("/"+token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case !isLoopback(r.Host):
			fail(w, http.StatusForbidden, "Schedlab answers only to localhost", nil)
		case origin != "" && origin != "http://"+r.Host:
			fail(w, http.StatusForbidden, "Schedlab does not answer other sites", nil)
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			fail(w, http.StatusUnauthorized, "open the whole URL that `schedlab serve` printed", nil)
		case !slash:
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
		default:
			inner.ServeHTTP(w, r)
		}
	})
}

// isLoopback tells a request for this machine from one for a name that a web page has pointed at it.
func isLoopback(host string) bool {
	return slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, (&url.URL{Host: host}).Hostname())
}
