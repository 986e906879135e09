package store

import (
	"strconv"

	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// History is bounded within the present moment. Earlier moments no longer grow, and belong to snapshots and to undo.
const (
	// KeptRuns is how many of a pod's latest runs stay, besides its first.
	KeptRuns = 30
	// KeptEntries is the timeline's length: more than a cluster of 150,000 pods makes in coming to be.
	KeptEntries = 500_000
	// sweepEvery is how many rows are written between two sweeps.
	sweepEvery = 10_000
)

// lastForgotten is SQL for the ID of the latest deleted pod that is too old to be remembered.
var lastForgotten = `coalesce((SELECT id FROM departed_pods WHERE live ORDER BY id DESC LIMIT 1 OFFSET ` + strconv.Itoa(cluster.MaxDeparted) + `), 0)`

const dropUnusedParts = `DELETE FROM parts WHERE NOT EXISTS (SELECT 1 FROM attempts WHERE roster = parts.id)
	AND NOT EXISTS (SELECT 1 FROM attempts WHERE survey = parts.id AND survey != 0)`

// thin drops the pod's second run if it has too many, and counts that run's attempts on the first.
func (b *batch) thin(podUID string) {
	ids := column[int64](b, `SELECT id FROM attempts WHERE pod_uid = ? AND moment = `+now+` ORDER BY id`, podUID)
	if len(ids) <= 1+KeptRuns {
		return
	}
	b.exec(`UPDATE attempts SET dropped = dropped + (SELECT repeats FROM attempts WHERE id = ?2) WHERE id = ?1`, ids[0], ids[1])
	b.exec(`DELETE FROM attempts WHERE id = ?`, ids[1])
	b.exec(`DELETE FROM timeline WHERE attempt_id = ? AND attempt_id != 0`, ids[1])
}

// sweep drops the oldest deleted pods with their attempts, and the oldest entries of the timeline.
func (b *batch) sweep() {
	for _, value := range column[[]byte](b, `DELETE FROM departed_pods WHERE id <= `+lastForgotten+` AND moment = `+now+` RETURNING value`) {
		if pod, err := cluster.Decode(value); err == nil { // a damaged one has no attempts that could be found
			b.exec(`DELETE FROM attempts WHERE pod_uid = ? AND moment = `+now, string(pod.GetUID()))
		}
	}
	b.exec(`DELETE FROM timeline WHERE id <= (SELECT max(id) FROM timeline) - ? AND moment = `+now, KeptEntries)
	b.exec(dropUnusedParts)
}
