package store

import "fmt"

// FillDisk makes SQLite refuse to grow the file, as it does when the disk is full.
func (s *Store) FillDisk(full bool) error {
	_, err := s.writer.Exec(fmt.Sprintf(`PRAGMA max_page_count = %d`, map[bool]int{true: 1, false: 1 << 30}[full]))
	return err
}

func (s *Store) Rows(table string) (count int, _ error) {
	err := s.reader.QueryRow(`SELECT count(*) FROM ` + table).Scan(&count)
	return count, err
}
