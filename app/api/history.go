package api

import (
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/model"
)

// addHistoryRoutes adds the routes for snapshots, undo and reset.
func addHistoryRoutes(routes router) {
	routes.get("snapshots", func(r *request) (any, error) {
		return r.open.File.Snapshots()
	})
	routes.post("snapshots/create", withJSON(func(r *request, change model.SessionChange) (any, error) {
		return nil, r.open.Session.CreateSnapshot(r.Context(), change.Snapshot)
	}))
	routes.post("snapshots/restore", withJSON(func(r *request, change model.SessionChange) (any, error) {
		return nil, r.open.Session.Restore(r.Context(), change.Snapshot)
	}))
	routes.post("snapshots/delete", withJSON(func(r *request, change model.SessionChange) (any, error) {
		return nil, r.open.Session.DeleteSnapshot(r.Context(), change.Snapshot)
	}))
	routes.get("comparison", func(r *request) (any, error) {
		return r.open.Queries.Compare(r.text("from"), r.text("to"))
	})
	routes.post("undo", func(r *request) (any, error) {
		change, err := r.open.Session.Undo(r.Context())
		return model.Text{Text: change}, err
	})
	routes.post("reset", func(r *request) (any, error) {
		return nil, r.open.Reset(r.Context(), launch.Changes{})
	})
}
