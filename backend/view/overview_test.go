package view_test

import (
	"testing"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/model"
	ct "github.com/schedlab/schedlab/backend/testkit/clustertest"
	"github.com/schedlab/schedlab/backend/testkit/want"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

func TestNodesWithoutAPoolShareOneRow(t *testing.T) {
	v := viewsOf(ct.Sample(t))
	pools := v.Pools(autoscaling.Setup{}).Pools
	want.Equal(t, "the rows", len(pools), 1)
	want.Equal(t, "the nodes, and the closed ones", []int{pools[0].Nodes, pools[0].Closed}, []int{4, 1})
	want.Equal(t, "the CPU requested", pools[0].Bars[0].Percent, v.Summary().CPUPercent)
}

func TestAPageOfAnAuditIsOfOneNamespace(t *testing.T) {
	lossOf := func(namespace string, impact whatif.Impact) whatif.ZoneLossesOf {
		return whatif.ZoneLossesOf{Namespace: namespace, Losses: []whatif.ZoneLoss{{Zone: "east", Impact: impact}}}
	}
	audit := &whatif.AuditResult{
		Findings: []whatif.Finding{
			{Namespace: "shop", Severity: whatif.SeverityHigh},
			{Namespace: "tools", Severity: whatif.SeverityHigh},
			{Namespace: "shop", Severity: whatif.SeverityMedium},
			{Namespace: "shop", Severity: whatif.SeverityLow},
		},
		Zones: []string{"east"},
		ZoneLosses: []whatif.ZoneLossesOf{
			lossOf("tools", whatif.ImpactStaysDown),
			lossOf("shop", whatif.ImpactStaysDown),
			lossOf("shop", whatif.ImpactRecovers),
		},
	}
	page := view.PageOfAudit(audit, "shop", model.Page{Offset: 1, Limit: 1})
	want.Equal(t, "the findings", page.Findings, audit.Findings[2:3])
	want.Equal(t, "the severities", page.Severities, map[string]int{"high": 1, "medium": 1, "low": 1})
	want.Equal(t, "the harmed", page.Harmed, audit.ZoneLosses[1:2])
	want.Equal(t, "the recovering", page.Recovering, audit.ZoneLosses[2:])
	want.Equal(t, "the workloads that stay down", page.Zones[0].StayDown, 1)
}
