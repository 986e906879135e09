package report

import (
	"strings"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/plaintext"
	"github.com/schedlab/schedlab/backend/whatif"
)

// UpgradeText returns the answer to an upgrade: whether it completes, each reason for which it sticks with its fixes,
// and the workloads that suffer. It shows at most maxRows reasons and workloads.
func UpgradeText(upgrade *whatif.UpgradeResult, maxRows int) string {
	var p plaintext.Page
	p.Line("%s\n", upgrade.Title)
	p.Paragraph(0, upgrade.Headline)
	if upgrade.Grown != nil {
		p.Paragraph(0, upgrade.Grown.Headline)
	}
	if len(upgrade.Pools) > 0 {
		p.Paragraph(0, upgrade.Services)
		p.Paragraph(0, upgrade.SurgeAdvice)
	}
	writeObstacles(&p, upgrade, maxRows)
	writeWorkloads(&p, upgrade.Workloads, maxRows)
	rest := whatif.UpgradeResult{AnswerSummary: withGrownNotes(upgrade.AnswerSummary), Waiting: upgrade.Waiting}
	writeTablesAndNotes(&p, (&whatif.Answer{Upgrade: &rest}).Layout(maxPodRows))
	return p.String()
}

func writeObstacles(p *plaintext.Page, upgrade *whatif.UpgradeResult, maxRows int) {
	for i, obstacle := range upgrade.Obstacles {
		if i == maxRows {
			p.Line("\n... and %d more reasons; whatif -o json has them all", len(upgrade.Obstacles)-i)
			break
		}
		writeObstacle(p, upgrade, obstacle)
	}
}

// writeObstacle writes one reason with the titles of its fixes. Only the best fix has its effects and its commands.
func writeObstacle(p *plaintext.Page, upgrade *whatif.UpgradeResult, obstacle whatif.UpgradeObstacle) {
	nodes := lists.Map(obstacle.Nodes, func(node string) string { return strings.TrimSuffix(node, upgrade.NodeSuffix) })
	p.Heading("STICKS AT %s", phrase.List(nodes))
	p.Paragraph(2, obstacle.Why)
	best := upgrade.BestFixOf(obstacle)
	for _, number := range obstacle.Fixes {
		fix := upgrade.Fixes[number-1]
		writeFixTitle(p, 0, number, fix)
		if number == best {
			p.Paragraph(5, phrase.Sentences(fix.Effects...))
			p.Verbatim(7, fix.Commands)
		}
	}
}
