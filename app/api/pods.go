package api

import (
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/view"
)

// addPodRoutes adds the routes of the decision panel. With the parameter `whatif`, which names a side of the last
// what-if, the first three answer for the pod as it fared there.
func addPodRoutes(routes router) {
	const pod = "pods/{namespace}/{name}"
	routes.get(pod, func(r *request) (any, error) {
		if !r.isSimulated() {
			return r.open.Queries.PodDetail(r.selection())
		}
		views, err := r.podViews()
		if err != nil {
			return nil, err
		}
		return views.Pod(r.selection())
	})
	routes.get(pod+"/events", func(r *request) (any, error) {
		views, err := r.podViews()
		if err != nil || r.isSimulated() {
			return []model.PodEvent{}, err
		}
		return views.Events(r.selection())
	})
	routes.get(pod+"/nodes/{node}", func(r *request) (any, error) {
		views, err := r.podViews()
		if err != nil {
			return nil, err
		}
		return views.WhyNot(r.selection(), r.PathValue("node"))
	})
	routes.get(pod+"/fixes", func(r *request) (any, error) {
		return r.open.Fixes(r.Context(), r.PathValue("namespace"), r.PathValue("name"), r.flag("noAutoscale"))
	})
	// The list of Pending pods asks here, so that it does not cancel the decision panel's search.
	routes.get(pod+"/fixes/queued", func(r *request) (any, error) {
		return r.open.Queries.Fixes(r.Context(), r.PathValue("namespace"), r.PathValue("name"), false)
	})
	routes.post("fixes/cancel", func(r *request) (any, error) {
		r.open.CancelFixes()
		return nil, nil
	})
	routes.get(pod+"/timings", func(r *request) (any, error) {
		answered, err := r.open.Queries.Timings(r.Context(), r.PathValue("namespace"), r.PathValue("name"))
		if err != nil {
			return nil, err
		}
		return answered.Timings, nil
	})
}

// selection returns the pod in the request's path, and the attempt in its parameters.
func (r *request) selection() view.Selection {
	return r.selectionOf(r.PathValue("namespace"), r.PathValue("name"))
}

func (r *request) selectionOf(namespace, name string) view.Selection {
	return view.Selection{Namespace: namespace, Name: name, UID: r.text("uid"), Attempt: r.number("attempt")}
}

func (r *request) isSimulated() bool {
	return r.text("whatif") != ""
}

// podViews returns the views that know the request's pod: the cluster's, or those of the last what-if.
func (r *request) podViews() (view.Views, error) {
	if !r.isSimulated() {
		return r.open.Queries.Views(), nil
	}
	pod := query.SimulatedPod{Namespace: r.PathValue("namespace"), Name: r.PathValue("name"), Side: r.text("whatif")}
	return r.open.SimulatedViews(r.Context(), pod)
}
