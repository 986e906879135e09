package store

import (
	"database/sql"
	"time"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/timeline"
	"github.com/schedlab/schedlab/backend/trace"
)

// SaveAttempt appends an attempt. One that repeats its pod's latest only adds to that one's count.
// A new one that failed goes on the timeline at the position; a binding gets there as a change to its pod.
func (s *Store) SaveAttempt(a wire.Attempt, position int64) error {
	return s.SaveAttempts([]wire.Attempt{a}, position)
}

// SaveAttempts is SaveAttempt for many, all or none.
func (s *Store) SaveAttempts(attempts []wire.Attempt, position int64) error {
	return s.write(func(tx *sql.Tx) error { return saveAttempts(tx, attempts, position) })
}

func saveAttempts(tx *sql.Tx, attempts []wire.Attempt, position int64) (err error) {
	for i := 0; i < len(attempts) && err == nil; i++ {
		err = saveAttempt(tx, attempts[i], position)
	}
	return err
}

func saveAttempt(tx *sql.Tx, a wire.Attempt, position int64) error {
	digest := int64(a.Digest) // SQLite has no unsigned integers
	result, err := tx.Exec(`UPDATE attempts SET repeats = repeats + 1, last_time = ?
			WHERE id = (SELECT max(id) FROM attempts WHERE pod_uid = ? AND live) AND digest = ?`, a.UnixNano, a.PodUID, digest)
	if err != nil {
		return err
	}
	if folded, err := result.RowsAffected(); folded > 0 || err != nil {
		return err
	}
	result, err = tx.Exec(`INSERT INTO attempts (moment, pod_uid, outcome, first_time, last_time, repeats, digest, trace)
			VALUES (`+now+`, ?, ?, ?, ?, 1, ?, ?)`, a.PodUID, a.Outcome, a.UnixNano, a.UnixNano, digest, a.Blob)
	if err != nil || trace.Outcome(a.Outcome) == trace.Bound {
		return err
	}
	entry := timeline.Entry{Position: position, Time: time.Unix(0, a.UnixNano), Event: timeline.Attempted, Kind: "Pod", Namespace: a.Namespace, Name: a.Name, UID: a.PodUID}
	if trace.Outcome(a.Outcome) == trace.Preempting {
		entry.Event = timeline.Preempting
	}
	id, err := result.LastInsertId()
	if err != nil {
		return err
	}
	_, err = tx.Exec(insertEntry, entryValues(entry, id)...)
	return err
}

// Repeat adds one attempt to a run.
func (s *Store) Repeat(id, unixNano int64) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE attempts SET repeats = repeats + 1, last_time = ? WHERE id = ?`, unixNano, id)
		return err
	})
}

// Runs returns a pod's history, oldest first.
func (s *Store) Runs(podUID string) ([]trace.Run, error) {
	return s.runs(`pod_uid = ?`, podUID)
}

// Preemptions returns every run that nominated a node to be cleared, oldest first.
func (s *Store) Preemptions() ([]trace.Run, error) {
	return s.runs(`outcome = 'preempting'`)
}

func (s *Store) runs(where string, args ...any) ([]trace.Run, error) {
	var runs []trace.Run
	err := s.each(func(rows *sql.Rows) error {
		var r trace.Run
		var first, last int64
		err := rows.Scan(&r.ID, &r.Outcome, &first, &last, &r.Repeats)
		r.First, r.Last = time.Unix(0, first), time.Unix(0, last)
		runs = append(runs, r)
		return err
	}, `SELECT id, outcome, first_time, last_time, repeats FROM attempts WHERE live AND `+where+` ORDER BY id`, args...)
	return runs, err
}

// Trace returns the record of a run's first attempt.
func (s *Store) Trace(id int64) (*trace.Attempt, error) {
	var blob []byte
	if err := s.reader.QueryRow(`SELECT trace FROM attempts WHERE id = ?`, id).Scan(&blob); err != nil {
		return nil, err
	}
	return trace.Decode(blob)
}

// TriedPods returns the UIDs of the pods that have had an attempt, in the order of their first.
func (s *Store) TriedPods() (uids []string, _ error) {
	err := s.each(func(rows *sql.Rows) error {
		uids = append(uids, "")
		return rows.Scan(&uids[len(uids)-1])
	}, `SELECT pod_uid FROM attempts WHERE live GROUP BY pod_uid ORDER BY min(id)`)
	return uids, err
}

// AttemptCount counts all attempts, repeats included.
func (s *Store) AttemptCount() (count int, err error) {
	err = s.reader.QueryRow(`SELECT coalesce(sum(repeats), 0) FROM attempts WHERE live`).Scan(&count)
	return count, err
}
