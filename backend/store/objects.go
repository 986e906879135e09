package store

import (
	"database/sql"
	"encoding/json"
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
		b := batch{tx: tx}
		for _, c := range changes {
			if c.Value == nil && strings.HasPrefix(c.Key, PodPrefix) {
				b.exec(`INSERT INTO departed_pods (moment, value) SELECT `+now+`, value FROM objects WHERE key = ? AND until IS NULL`, c.Key)
			}
			// A version of an earlier moment is kept for its marks, and one of this moment is overwritten.
			b.exec(`UPDATE objects SET until = `+now+` WHERE key = ? AND until IS NULL AND since < `+now, c.Key)
			if c.Value == nil {
				b.exec(`DELETE FROM objects WHERE key = ? AND until IS NULL`, c.Key)
			} else {
				b.exec(`INSERT INTO objects (key, since, value) VALUES (?, `+now+`, ?)
					ON CONFLICT (key) WHERE until IS NULL DO UPDATE SET value = excluded.value`, c.Key, c.Value)
			}
		}
		for _, entry := range entries {
			b.exec(insertEntry, entryValues(entry, 0)...)
		}
		return b.err
	})
}

// batch runs many statements in a transaction, each prepared once, and does nothing after its first error.
type batch struct {
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
	err      error
}

func (b *batch) exec(query string, args ...any) {
	if b.prepared == nil {
		b.prepared = map[string]*sql.Stmt{}
	}
	if b.err == nil && b.prepared[query] == nil {
		b.prepared[query], b.err = b.tx.Prepare(query)
	}
	if b.err == nil {
		_, b.err = b.prepared[query].Exec(args...)
	}
}

// Document decodes the JSON that is stored as the object at a key, and leaves value alone if there is none.
func (s *Store) Document(key string, value any) error {
	return s.objects(func(o Object) error {
		if err := json.Unmarshal(o.Value, value); err != nil {
			return Damaged(key + ": " + err.Error())
		}
		return nil
	}, `SELECT key, value FROM objects WHERE key = ? AND until IS NULL`, key)
}

// SetDocument stores a value as JSON among the objects. Unlike a setting, it is then part of every snapshot.
func (s *Store) SetDocument(key string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.SaveObjects([]Object{{key, text}})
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
