package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/timeline"
)

// Object is one etcd key and its value. In a list of changes, a nil Value deletes the key.
type Object struct {
	Key   string
	Value []byte
}

// SaveObjects applies changes to objects in order, and adds entries to the timeline, all or none.
// A deleted pod's last value is kept for DeletedPods.
func (s *Store) SaveObjects(changes []Object, entries ...timeline.Entry) error {
	return s.writeBatch(len(changes), func(b *batch) {
		b.saveObjects(changes)
		for _, entry := range entries {
			b.insertEntry(entry, noAttempt)
		}
	})
}

// SaveWithSettings applies changes to objects in order, and stores settings by name, all or none.
func (s *Store) SaveWithSettings(changes []Object, settings map[string]any) error {
	return s.writeBatch(len(changes), func(b *batch) {
		b.saveObjects(changes)
		b.setSettings(settings)
	})
}

// saveObjects keeps a version that was written in an earlier epoch, for the checkpoints, and overwrites or deletes one
// of the current epoch.
func (b *batch) saveObjects(changes []Object) {
	const (
		keepDeletedPod = `INSERT INTO departed_pods (moment, key, value)
			SELECT ` + currentEpoch + `, key, value FROM objects WHERE key = ? AND until IS NULL`
		endEarlierVersion = `UPDATE objects SET until = ` + currentEpoch + `
			WHERE key = ? AND until IS NULL AND since < ` + currentEpoch
		deleteCurrent = `DELETE FROM objects WHERE key = ? AND until IS NULL`
		setCurrent    = `INSERT INTO objects (key, since, value) VALUES (?, ` + currentEpoch + `, ?)
			ON CONFLICT (key) WHERE until IS NULL DO UPDATE SET value = excluded.value`
	)
	for _, change := range changes {
		deleted := change.Value == nil
		if deleted && strings.HasPrefix(change.Key, kinds.Pod.EtcdPrefix) {
			b.exec(keepDeletedPod, change.Key)
		}
		b.exec(endEarlierVersion, change.Key)
		if deleted {
			b.exec(deleteCurrent, change.Key)
		} else {
			b.exec(setCurrent, change.Key, change.Value)
		}
	}
}

// Objects calls yield with every current object, as of one instant.
func (s *Store) Objects(yield func(Object) error) error {
	return s.eachObject(yield, `SELECT key, value FROM objects WHERE until IS NULL`)
}

// ObjectsUnder calls yield with the current objects whose key begins with prefix, in order of key.
func (s *Store) ObjectsUnder(prefix string, yield func(Object) error) error {
	const query = `SELECT key, value FROM objects
		WHERE until IS NULL AND key >= ?1 AND key < ?1 || char(0x10ffff) ORDER BY key`
	return s.eachObject(yield, query, prefix)
}

// ObjectsWithKeyPart is ObjectsUnder for only the objects whose key contains a text. It reads no other value.
func (s *Store) ObjectsWithKeyPart(prefix, part string, yield func(Object) error) error {
	const query = `SELECT key, value FROM objects
		WHERE until IS NULL AND key >= ?1 AND key < ?1 || char(0x10ffff) AND instr(key, ?2) ORDER BY key`
	return s.eachObject(yield, query, prefix, part)
}

// ObjectsWithValuePart is ObjectsUnder for only the objects whose value contains a text.
func (s *Store) ObjectsWithValuePart(prefix, part string, yield func(Object) error) error {
	const query = `SELECT key, value FROM objects
		WHERE until IS NULL AND key >= ?1 AND key < ?1 || char(0x10ffff) AND instr(value, ?2) ORDER BY key`
	return s.eachObject(yield, query, prefix, []byte(part))
}

// ObjectsAt calls yield with every object as it was at the checkpoint of that epoch.
func (s *Store) ObjectsAt(epoch int64, yield func(Object) error) error {
	const query = `SELECT key, value FROM objects WHERE since <= ?1 AND (until IS NULL OR until > ?1)`
	return s.eachObject(yield, query, epoch)
}

// ViewObjects calls yield with the current objects of some kinds that views show, as of one instant. Of the Events it
// gives only those that may say that a pod could not be created, so that the others need not be decoded.
// It reads ahead while yield works on another goroutine.
func (s *Store) ViewObjects(shown []*kinds.Kind, yield func(Object) error) error {
	var prefixes []string
	for _, kind := range shown {
		prefixes = append(prefixes, kind.EtcdPrefix)
	}
	prefixesJSON, err := json.Marshal(prefixes)
	if err != nil {
		return err
	}

	const readAhead = 1024
	objects := make(chan Object, readAhead)
	yielded := make(chan error, 1)
	go func() {
		var err error
		for object := range objects {
			if err == nil { // after an error it only drains the channel
				err = yield(object)
			}
		}
		yielded <- err
	}()
	send := func(object Object) error {
		objects <- object
		return nil
	}
	// CROSS JOIN fixes the order of the loops, so that each prefix is one range of the index.
	const query = `SELECT o.key, o.value FROM json_each(?) prefix CROSS JOIN objects o
		WHERE until IS NULL AND o.key >= prefix.value AND o.key < prefix.value || char(0x10ffff)
		AND (prefix.value != ? OR instr(o.value, ?))`
	err = s.eachObject(send, query, string(prefixesJSON), kinds.Event.EtcdPrefix, []byte(cluster.FailedCreate))
	close(objects)
	return errors.Join(err, <-yielded)
}

// DeletedPods calls yield with the last state of each deleted pod that is still kept, in the order of their deletion.
func (s *Store) DeletedPods(yield func(Object) error) error {
	return s.eachObject(yield, `SELECT key, value FROM departed_pods WHERE live AND id > `+newestExpiredPod+` ORDER BY id`)
}

// PodVersions calls yield with the pod that has the name now, and with each deleted pod that had it.
func (s *Store) PodVersions(namespace, name string, yield func(Object) error) error {
	const query = `SELECT key, value FROM objects WHERE key = ?1 AND until IS NULL
		UNION ALL SELECT key, value FROM departed_pods WHERE key = ?1 AND live`
	return s.eachObject(yield, query, kinds.Pod.EtcdPrefix+namespace+"/"+name)
}

// ownBlob scans a BLOB without the copy that database/sql would make. The driver has copied it out of SQLite already.
type ownBlob []byte

func (b *ownBlob) Scan(column any) error {
	switch column := column.(type) {
	case []byte:
		*b = column
	case string:
		*b = []byte(column)
	default:
		return Damaged("an object has no value")
	}
	return nil
}

// eachObject calls yield for each row of a query that selects a key and a value.
func (s *Store) eachObject(yield func(Object) error, query string, args ...any) error {
	scan := func(rows *sql.Rows) error {
		var object Object
		if err := rows.Scan(&object.Key, (*ownBlob)(&object.Value)); err != nil {
			return err
		}
		return yield(object)
	}
	return s.eachRow(scan, query, args...)
}
