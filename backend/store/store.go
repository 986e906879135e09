// Package store keeps a session in one SQLite file.
package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	_ "github.com/mattn/go-sqlite3" // the driver
)

// Store is an open session file. It is safe for concurrent use.
type Store struct {
	// writer has one connection, so writes queue in Go and not in SQLite's busy loop. It is nil if read-only.
	writer *sql.DB
	reader *sql.DB
}

// Open opens the file for writing, creating or upgrading it if need be. The caller keeps other writers out.
func Open(path string) (*Store, error) {
	// The file is looked at before WAL mode is set, which would change one that is not ours.
	reader, err := connect(path, "mode=rwc")
	if err != nil {
		return nil, err
	}
	s := &Store{reader: reader}
	version, err := formatOf(reader)
	if err == nil {
		s.writer, err = connect(path, "_journal_mode=WAL&_synchronous=NORMAL&_txlock=immediate")
	}
	if err == nil {
		s.writer.SetMaxOpenConns(1)
		err = s.migrate(version)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), s.Close())
	}
	return s, nil
}

// OpenReadOnly opens a file that another process may be writing.
func OpenReadOnly(path string) (*Store, error) {
	// Not mode=ro: such a connection cannot tidy up, and leaves -wal and -shm files behind.
	reader, err := connect(path, "mode=rw&_query_only=1")
	if err != nil {
		return nil, err
	}
	s := &Store{reader: reader}
	version, err := formatOf(reader)
	if err == nil && version == 0 {
		err = errNotSession
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), s.Close())
	}
	return s, nil
}

func connect(path, options string) (*sql.DB, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(abs), "/"), RawQuery: options + "&_busy_timeout=10000"}
	return sql.Open("sqlite3", uri.String())
}

// Close folds the write-ahead log into the file, unless another process has it open.
func (s *Store) Close() error {
	err := s.reader.Close()
	if s.writer != nil {
		err = errors.Join(err, s.writer.Close())
	}
	return err
}

// write runs change in one transaction.
func (s *Store) write(change func(*sql.Tx) error) error {
	if s.writer == nil {
		return errors.New("the session is open for reading only")
	}
	tx, err := s.writer.Begin()
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // SQLite has often rolled back already; the first error is the one to tell
		return err
	}
	return tx.Commit()
}

// each calls scan for every row of the query.
func (s *Store) each(scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := s.reader.Query(query, args...)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = scan(rows)
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

// Setting decodes the named setting into value, and leaves value alone if there is none.
func (s *Store) Setting(name string, value any) error {
	return s.each(func(rows *sql.Rows) error {
		var text []byte
		if err := rows.Scan(&text); err != nil {
			return err
		}
		return json.Unmarshal(text, value)
	}, `SELECT value FROM settings WHERE name = ?`, name)
}

// SetSetting stores value as JSON.
func (s *Store) SetSetting(name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)`, name, string(text))
		return err
	})
}
