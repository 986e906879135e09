package importer

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/schedlab/schedlab/backend/model"
)

func TestABrokenListFailsTheImport(t *testing.T) {
	for _, broken := range brokenLists() {
		runOnFakeClock(t, broken.name, func(t *testing.T) {
			server := &fakeCluster{intercept: broken.intercept}
			_, err := server.source(t, model.ImportFilter{}).Read(t.Context())
			if err == nil || !strings.Contains(err.Error(), broken.wantError) {
				t.Errorf("got the error %v, want one with %q", err, broken.wantError)
			}
		})
	}
}

func TestAPageThatIsWrongOnceIsAskedForAgain(t *testing.T) {
	for name, body := range map[string]string{
		"empty object": `{}`,
		"expired":      `{"kind": "Status", "code": 410}`,
		"throttled":    `{"kind": "Status", "code": 429}`,
		"early end":    podPage("", 0),
	} {
		runOnFakeClock(t, name, func(t *testing.T) {
			server := &fakeCluster{}
			server.intercept = func(w http.ResponseWriter, r *http.Request) bool {
				if !onSecondPage(body)(w, r) {
					return false
				}
				server.setIntercept(nil)
				return true
			}
			if imported := server.mustImport(t, fakePods); imported.Origin.Partial {
				t.Errorf("the import is partial: %q", imported.Origin.Cautions)
			}
		})
	}
}

func TestAListThatIsShortTwiceIsImportedAsPartial(t *testing.T) {
	server := &fakeCluster{intercept: onSecondPage(podPage("4", 1, podItem(3)))}
	origin := server.mustImport(t, fakePods-1).Origin
	want := []string{"The server announced 5 pods but sent 4, also when it was asked again. Some may be missing."}
	if !origin.Partial || !slices.Equal(origin.Cautions, want) {
		t.Errorf("the origin is %+v", origin)
	}
}

func TestEmptyDiscoveryHidesNoKind(t *testing.T) {
	server := &fakeCluster{intercept: func(w http.ResponseWriter, r *http.Request) bool {
		return r.URL.Path == "/api/v1" && respond(w, `{}`)
	}}
	server.mustImport(t, fakePods)
}

func TestAPodThatOverflowsIsLeftOutOfAClustersImport(t *testing.T) {
	huge := strings.Replace(podItem(2), `"name": "c"`, `"name": "c", "resources": {"requests": {"cpu": "1e30"}}`, 1)
	server := &fakeCluster{intercept: onSecondPage(podPage("4", 1, huge, podItem(3)))}
	origin := server.mustImport(t, fakePods-1).Origin
	if !origin.Partial || !strings.Contains(origin.Cautions[0], "Pod shop/web-2") {
		t.Errorf("the origin is %+v", origin)
	}
}

func TestAnImportWithoutAutoscalersIsWhole(t *testing.T) {
	server := &fakeCluster{intercept: func(w http.ResponseWriter, r *http.Request) bool {
		isRefused := strings.HasSuffix(r.URL.Path, "/horizontalpodautoscalers")
		if isRefused {
			w.WriteHeader(http.StatusForbidden)
		}
		return isRefused || r.URL.Path == "/apis/autoscaling/v2" && respond(w, `{}`)
	}}
	imported := server.mustImport(t, fakePods)
	forbidden := model.KindCount{Kind: "HorizontalPodAutoscaler", State: model.KindForbidden}
	if !slices.Contains(imported.Kinds, forbidden) || imported.Origin.Partial {
		t.Errorf("the record is %+v", imported.ImportRecord)
	}
}

func TestALoginThatIsLimitedToItsNamespaceImportsThatOne(t *testing.T) {
	server := &fakeCluster{intercept: func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/api/v1/pods" {
			w.WriteHeader(http.StatusForbidden)
			return true
		}
		return r.URL.Path == "/api/v1/namespaces/shop/pods" && respond(w, podPage("", 0, podItem(0)))
	}}
	source := server.source(t, model.ImportFilter{})
	source.context.Namespace = "shop"
	imported, err := source.Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	origin := imported.Origin
	if !imported.HasPendingPods() || !origin.Partial || !slices.Equal(origin.Namespaces, []string{"shop"}) {
		t.Errorf("the record is %+v", imported.ImportRecord)
	}
	if !strings.Contains(imported.ClusterRole, "kind: ClusterRole") {
		t.Errorf("the role that would allow the rest is %q", imported.ClusterRole)
	}
}

func TestADelayedRequestIsReported(t *testing.T) {
	stall := func(http.ResponseWriter, *http.Request) bool {
		time.Sleep(12 * time.Second) // on the fake clock
		return false
	}
	throttle := func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Retry-After", "20")
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	}
	const tooBusy = "The server https://cluster.invalid is too busy to send %s (error 429). Try 2 of 12 follows in 20s."
	for _, test := range []struct {
		name string
		// The first request whose URL contains urlPart is delayed.
		urlPart string
		delay   interceptor
		want    []string
	}{
		{"slow page", "continue=2", stall, []string{
			"Waiting for pods from https://cluster.invalid: 5s so far.",
			"Waiting for pods from https://cluster.invalid: 10s so far.",
			"",
		}},
		{"throttled page", "continue=2", throttle, []string{fmt.Sprintf(tooBusy, "pods"), ""}},
		{"throttled version", "/version", throttle, []string{fmt.Sprintf(tooBusy, "the version"), ""}},
	} {
		runOnFakeClock(t, test.name, func(t *testing.T) {
			server := &fakeCluster{}
			server.intercept = func(w http.ResponseWriter, r *http.Request) bool {
				if !strings.Contains(r.URL.String(), test.urlPart) {
					return false
				}
				server.setIntercept(nil)
				return test.delay(w, r)
			}
			server.mustImport(t, fakePods)
			if !slices.Equal(server.delayNotes, test.want) {
				t.Errorf("the host was told %q, want %q", server.delayNotes, test.want)
			}
		})
	}
}

func TestAnImportWithoutNodePoolsIsWhole(t *testing.T) {
	for _, status := range []int{http.StatusForbidden, http.StatusNotFound, http.StatusInternalServerError} {
		runOnFakeClock(t, http.StatusText(status), func(t *testing.T) {
			server := &fakeCluster{intercept: func(w http.ResponseWriter, r *http.Request) bool {
				isRefused := strings.HasSuffix(r.URL.Path, "/nodepools")
				if isRefused {
					w.WriteHeader(status)
				}
				return isRefused || r.URL.Path == "/apis/karpenter.sh/v1" && respond(w, `{}`)
			}}
			imported := server.mustImport(t, fakePods)
			isExplained := strings.Contains(imported.ClusterRole, "[nodepools, nodeclaims]") &&
				strings.Contains(strings.Join(imported.Skipped, " "), "the login may not list")
			if imported.Origin.Partial || isExplained != (status == http.StatusForbidden) {
				t.Errorf("the record is %+v", imported.ImportRecord)
			}
		})
	}
}
