package api

import (
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

func whatIfReads() map[string]handler {
	return map[string]handler{
		podRoute + "/fixes": func(r *request) (any, error) {
			return r.session.Fixes(r.Context(), r.PathValue("namespace"), r.PathValue("name"))
		},
		podRoute + "/timings": func(r *request) (any, error) {
			answered, err := r.session.Timings(r.Context(), r.PathValue("namespace"), r.PathValue("name"))
			if err != nil {
				return nil, err
			}
			return answered.Timings, nil
		},
		"whatif/progress": func(r *request) (any, error) { return r.session.Inquiry(), nil },
		"findings":        func(r *request) (any, error) { return r.session.Findings() },
	}
}

func whatIfWrites() map[string]handler {
	return map[string]handler{
		"whatif/start": withJSON(func(r *request, q whatif.Question) (any, error) { return nil, r.session.Inquire(q) }),
		"whatif/cancel": func(r *request) (any, error) {
			r.session.CancelInquiry()
			return nil, nil
		},
		"fixes/cancel": func(r *request) (any, error) {
			r.session.CancelFixes()
			return nil, nil
		},
		"whatif/keep": func(r *request) (any, error) {
			answered, err := r.session.LastAnswer()
			if err != nil {
				return nil, err
			}
			return nil, r.session.Keep(answered)
		},
		"findings/delete": withJSON(func(r *request, id int) (any, error) { return nil, r.session.Forget(id) }),
	}
}

// orImagined has a request that names a side of the last what-if answered from that.
func orImagined(stored handler, imagined func(*request, view.Views) (any, error)) handler {
	return func(r *request) (any, error) {
		if r.text("whatif") == "" {
			return stored(r)
		}
		views, err := r.session.ImaginedViews(r.text("whatif"), r.selection())
		if err != nil {
			return nil, err
		}
		return imagined(r, views)
	}
}
