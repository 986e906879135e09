package api

// addOverviewRoutes adds the routes of the Overview page's audit.
func addOverviewRoutes(routes router) {
	routes.get("audit/progress", func(r *request) (any, error) {
		return r.open.AuditStatus(r.text("namespace"), r.page()), nil
	})
	routes.post("audit/visit", func(r *request) (any, error) {
		return nil, r.open.StartAuditIfDue()
	})
	routes.post("audit/start", func(r *request) (any, error) {
		r.open.StartAudit(r.flag("noAutoscale"))
		return nil, nil
	})
	routes.post("audit/cancel", func(r *request) (any, error) {
		r.open.CancelAudit()
		return nil, nil
	})
	routes.post("audit/keep", func(r *request) (any, error) {
		return nil, r.open.KeepAudit()
	})
}
