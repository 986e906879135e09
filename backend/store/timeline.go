package store

import (
	"database/sql"
	"strings"
	"time"

	"github.com/schedlab/schedlab/backend/timeline"
)

// AddEntry appends to the timeline something that is neither a change to an object nor an attempt.
func (s *Store) AddEntry(e timeline.Entry) error {
	return s.SaveObjects(nil, e)
}

const insertEntry = `INSERT INTO timeline (moment, position, time, event, kind, namespace, name, uid, text, attempt_id) VALUES (` + now + `, ?, ?, ?, ?, ?, ?, ?, ?, ?)`

func entryValues(e timeline.Entry, attemptID int64) []any {
	return []any{e.Position, e.Time.UnixNano(), e.Event, e.Kind, e.Namespace, e.Name, e.UID, e.Text, attemptID}
}

// LastPosition is 0 for an empty timeline.
func (s *Store) LastPosition() (position int64, err error) {
	err = s.reader.QueryRow(`SELECT coalesce(max(position), 0) FROM timeline WHERE live`).Scan(&position)
	return position, err
}

// Timeline returns a stretch of the entries that match, newest first, and how many match. With no
// events all do. Search is part of NAMESPACE/NAME or of the text.
func (s *Store) Timeline(events []timeline.Event, search string, offset, limit int) (entries []timeline.Entry, total int, _ error) {
	where, args := ` FROM timeline t WHERE live`, []any{}
	if len(events) > 0 {
		where += ` AND event IN (?` + strings.Repeat(", ?", len(events)-1) + `)`
		for _, event := range events {
			args = append(args, event)
		}
	}
	if search != "" {
		where, args = where+` AND instr(lower(namespace || '/' || name || ' ' || text), lower(?))`, append(args, search)
	}
	if err := s.reader.QueryRow(`SELECT count(*)`+where, args...).Scan(&total); err != nil {
		return nil, 0, err
	}
	err := s.each(func(rows *sql.Rows) error {
		var e timeline.Entry
		var at int64
		err := rows.Scan(&e.Position, &at, &e.Event, &e.Kind, &e.Namespace, &e.Name, &e.UID, &e.Text, &e.Attempt)
		e.Time = time.Unix(0, at)
		entries = append(entries, e)
		return err
	}, `SELECT position, time, event, kind, namespace, name, uid, text,
		(SELECT count(*) FROM attempts a WHERE a.pod_uid = t.uid AND a.live AND a.id <= t.attempt_id)`+where+` ORDER BY position DESC, id DESC LIMIT ? OFFSET ?`,
		append(args, limit, offset)...)
	return entries, total, err
}
