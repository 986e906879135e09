package export

import (
	"context"

	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/whatif"
)

// findRisks returns what the report's summary says about risks, or nil if the report has no summary.
// A full report audits only a small cluster, and does without an audit that fails.
func findRisks(ctx context.Context, queries *query.Service, options report.Options) (*report.Risks, error) {
	if !options.HasSummary() {
		return nil, nil
	}
	risks := &report.Risks{Audit: options.Audit, Namespace: options.Namespace}
	if options.Namespace == "" {
		var err error
		if risks.Spending, err = findSpending(queries); err != nil {
			return nil, err
		}
	}
	if risks.Audit != nil || len(queries.File().State().Nodes().Nodes) == 0 {
		return risks, nil
	}
	if !options.Summary {
		if isQuick, err := queries.IsAuditQuick(); err != nil || !isQuick {
			return risks, err
		}
	}
	answered, err := queries.Ask(ctx, query.AskRequest{Question: whatif.Question{Topic: whatif.TopicAudit}})
	switch {
	case err == nil:
		risks.Audit = answered.Audit
	case options.Summary || ctx.Err() != nil:
		return nil, err
	default:
		risks.AuditFailed = true
	}
	return risks, nil
}
