package store

import (
	"database/sql"
	"strings"
)

// PodPrefix begins the etcd key of every pod.
const PodPrefix = "/registry/pods/"

// Object is one etcd key and its value. In a change, a nil Value deletes the key.
type Object struct {
	Key   string
	Value []byte
}

// SaveObjects applies the changes in order, all or none. A deleted pod's last value is kept apart.
func (s *Store) SaveObjects(changes []Object) error {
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
