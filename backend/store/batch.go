package store

import "database/sql"

// batch runs many statements in a transaction, each prepared once, and does nothing after its first error.
type batch struct {
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
	// shared are the IDs of the parts that it has stored.
	shared map[int64]bool
	err    error
}

// writeBatch runs change in one transaction. Rows is about how many it adds.
func (s *Store) writeBatch(rows int, change func(*batch)) error {
	return s.write(func(tx *sql.Tx) error {
		b := &batch{tx: tx, prepared: map[string]*sql.Stmt{}, shared: map[int64]bool{}}
		change(b)
		if s.unswept += rows; s.unswept >= sweepEvery {
			s.unswept = 0
			b.sweep()
		}
		return b.err
	})
}

func (b *batch) statement(query string) *sql.Stmt {
	if b.err == nil && b.prepared[query] == nil {
		b.prepared[query], b.err = b.tx.Prepare(query)
	}
	return b.prepared[query]
}

// exec returns how many rows it changed, and the ID of the last that was inserted.
func (b *batch) exec(query string, args ...any) (changed, id int64) {
	var result sql.Result
	if statement := b.statement(query); b.err == nil {
		result, b.err = statement.Exec(args...)
	}
	if b.err == nil {
		changed, _ = result.RowsAffected() // this driver has both at hand
		id, _ = result.LastInsertId()
	}
	return changed, id
}

// column returns the one column of a query's rows.
func column[T any](b *batch, query string, args ...any) (values []T) {
	var rows *sql.Rows
	if statement := b.statement(query); b.err == nil {
		rows, b.err = statement.Query(args...)
	}
	if b.err == nil {
		b.err = scanAll(rows, func(rows *sql.Rows) error {
			values = append(values, *new(T))
			return rows.Scan(&values[len(values)-1])
		})
	}
	return values
}
