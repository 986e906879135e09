package store

import (
	"database/sql"
	"strings"

	"github.com/schedlab/schedlab/backend/timeline"
)

// PodPrefix begins the etcd key of every pod.
const PodPrefix = "/registry/pods/"

// Object is one etcd key and its value. In a change, a nil Value deletes the key.
type Object struct {
	Key   string
	Value []byte
}

// SaveObjects applies the changes in order and adds their entries, all or none. A deleted pod's last value is kept apart.
func (s *Store) SaveObjects(changes []Object, entries ...timeline.Entry) error {
	return s.write(func(tx *sql.Tx) error {
		put, err := tx.Prepare(`INSERT INTO objects (key, value) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value`)
		for _, c := range changes {
			switch {
			case err != nil:
			case c.Value != nil:
				_, err = put.Exec(c.Key, c.Value)
			default:
				err = deleteObject(tx, c.Key)
			}
		}
		for i := 0; i < len(entries) && err == nil; i++ {
			err = addEntry(tx, entries[i], 0)
		}
		return err
	})
}

// Clear forgets the cluster and its history, and keeps the settings.
func (s *Store) Clear() error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM objects; DELETE FROM departed_pods; DELETE FROM attempts; DELETE FROM timeline`)
		return err
	})
}

func deleteObject(tx *sql.Tx, key string) error {
	if strings.HasPrefix(key, PodPrefix) {
		if _, err := tx.Exec(`INSERT INTO departed_pods (value) SELECT value FROM objects WHERE key = ?`, key); err != nil {
			return err
		}
	}
	_, err := tx.Exec(`DELETE FROM objects WHERE key = ?`, key)
	return err
}

// Objects calls yield with every stored object, as of one moment.
func (s *Store) Objects(yield func(Object) error) error {
	return s.objects(yield, `SELECT key, value FROM objects`)
}

// ObjectsUnder calls yield with the objects whose key begins with prefix.
func (s *Store) ObjectsUnder(prefix string, yield func(Object) error) error {
	return s.objects(yield, `SELECT key, value FROM objects WHERE key >= ?1 AND key < ?1 || char(0x10ffff)`, prefix)
}

// DepartedPods calls yield with the last state of each deleted pod, in the order they went.
func (s *Store) DepartedPods(yield func(Object) error) error {
	return s.objects(yield, `SELECT ?, value FROM departed_pods ORDER BY id`, PodPrefix)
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
