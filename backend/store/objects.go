package store

import (
	"database/sql"
	"strings"

	"github.com/schedlab/schedlab/backend/timeline"
)

// PodPrefix begins the etcd key of every pod.
const PodPrefix = "/registry/pods/"

// now is SQL for the moment that is being written.
const now = `(SELECT max(id) FROM moments)`

// Object is one etcd key and its value. In a change, a nil Value deletes the key.
type Object struct {
	Key   string
	Value []byte
}

// SaveObjects applies the changes in order and adds their entries, all or none. A deleted pod's last value is kept apart.
func (s *Store) SaveObjects(changes []Object, entries ...timeline.Entry) error {
	return s.write(func(tx *sql.Tx) error {
		prepared := map[string]*sql.Stmt{}
		var err error
		exec := func(query string, args ...any) {
			if err == nil && prepared[query] == nil {
				prepared[query], err = tx.Prepare(query)
			}
			if err == nil {
				_, err = prepared[query].Exec(args...)
			}
		}
		for _, c := range changes {
			if c.Value == nil && strings.HasPrefix(c.Key, PodPrefix) {
				exec(`INSERT INTO departed_pods (moment, value) SELECT `+now+`, value FROM objects WHERE key = ? AND until IS NULL`, c.Key)
			}
			// A version of an earlier moment is kept for its marks, and one of this moment is overwritten.
			exec(`UPDATE objects SET until = `+now+` WHERE key = ? AND until IS NULL AND since < `+now, c.Key)
			if c.Value == nil {
				exec(`DELETE FROM objects WHERE key = ? AND until IS NULL`, c.Key)
			} else {
				exec(`INSERT INTO objects (key, since, value) VALUES (?, `+now+`, ?)
					ON CONFLICT (key) WHERE until IS NULL DO UPDATE SET value = excluded.value`, c.Key, c.Value)
			}
		}
		for _, entry := range entries {
			exec(insertEntry, entryValues(entry, 0)...)
		}
		return err
	})
}

// Objects calls yield with every current object, as of one instant.
func (s *Store) Objects(yield func(Object) error) error {
	return s.objects(yield, `SELECT key, value FROM objects WHERE until IS NULL`)
}

// ObjectsUnder calls yield with the current objects whose key begins with prefix, in order of key.
func (s *Store) ObjectsUnder(prefix string, yield func(Object) error) error {
	return s.objects(yield, `SELECT key, value FROM objects WHERE until IS NULL AND key >= ?1 AND key < ?1 || char(0x10ffff) ORDER BY key`, prefix)
}

// ObjectsAt calls yield with every object as it was at a mark's moment.
func (s *Store) ObjectsAt(moment int64, yield func(Object) error) error {
	return s.objects(yield, `SELECT key, value FROM objects WHERE since <= ?1 AND (until IS NULL OR until > ?1)`, moment)
}

// DepartedPods calls yield with the last state of each deleted pod, in the order they went.
func (s *Store) DepartedPods(yield func(Object) error) error {
	return s.objects(yield, `SELECT ?, value FROM departed_pods WHERE live ORDER BY id`, PodPrefix)
}

func (s *Store) objects(yield func(Object) error, query string, args ...any) error {
	return s.each(func(rows *sql.Rows) error {
		var o Object
		if err := rows.Scan(&o.Key, &o.Value); err != nil {
			return err
		}
		return yield(o)
	}, query, args...)
}
