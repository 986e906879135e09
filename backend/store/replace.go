package store

import (
	"bytes"
	"errors"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/timeline"
)

// Replacement is a cluster that takes the place of a session's.
type Replacement struct {
	Objects []Object
	// Entry begins the new history, and the attempts follow it.
	Entry    timeline.Entry
	Attempts []wire.Attempt
	Settings map[string]any
}

// Replace sets the history aside, as a return to the Beginning does, and makes the objects those given, all or none.
// One that stays the same is still stored once.
func (s *Store) Replace(r Replacement) error {
	fresh := make(map[string][]byte, len(r.Objects))
	for _, o := range r.Objects {
		fresh[o.Key] = o.Value
	}
	var outdated []string
	err := s.Objects(func(o Object) error {
		if bytes.Equal(o.Value, fresh[o.Key]) {
			delete(fresh, o.Key)
		} else {
			outdated = append(outdated, o.Key)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.writeBatch(0, func(b *batch) {
		b.exec(`INSERT INTO moments (parent) VALUES (NULL)`)
		for _, table := range historyTables {
			b.exec(`UPDATE ` + table + ` SET live = 0 WHERE live`)
		}
		for _, key := range outdated {
			b.exec(`UPDATE objects SET until = `+now+` WHERE key = ? AND until IS NULL`, key)
		}
		for _, o := range r.Objects {
			if fresh[o.Key] != nil {
				b.exec(`INSERT INTO objects (key, since, value) VALUES (?, `+now+`, ?)`, o.Key, o.Value)
			}
		}
		b.exec(insertEntry, entryValues(r.Entry, 0)...)
		for name, value := range r.Settings {
			b.err = errors.Join(b.err, setSetting(b.tx, name, value))
		}
		for _, a := range r.Attempts {
			b.saveAttempt(a, r.Entry.Position+1)
		}
	})
}
