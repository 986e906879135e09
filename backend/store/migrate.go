package store

import (
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
)

// applicationID marks a SQLite file as a session. It spells "Schd".
const applicationID = 0x53636864

// A file's format version is the number of these that it has had, and is kept in user_version.
//
//go:embed migrations/*.sql
var migrations embed.FS

func migrationFiles() []string {
	names, _ := fs.Glob(migrations, "migrations/*.sql") // fails only on a bad pattern
	return names
}

// formatOf returns 0 for an empty file, and refuses one that is not ours or is too new.
func formatOf(db *sql.DB) (int, error) {
	var id, version, tables int
	err := db.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
	switch latest := len(migrationFiles()); {
	case err != nil:
		return 0, err
	case id == 0 && tables == 0:
		return 0, nil
	case id != applicationID || version < 1:
		return 0, errNotSession
	case version > latest:
		return 0, fmt.Errorf("the session has format %d, and this Schedlab reads up to %d: upgrade Schedlab", version, latest)
	}
	return version, nil
}

func (s *Store) migrate(from, to int) error {
	for i, name := range migrationFiles()[from:to] {
		script, err := migrations.ReadFile(name)
		if err != nil {
			return err
		}
		err = s.transact(func(tx *sql.Tx) error {
			_, err := tx.Exec(fmt.Sprintf("%s\nPRAGMA application_id = %d; PRAGMA user_version = %d;", script, applicationID, from+i+1))
			return err
		})
		if err != nil {
			return fmt.Errorf("upgrading to format %d: %w", from+i+1, err)
		}
	}
	return nil
}
