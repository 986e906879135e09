package importer

import (
	"slices"
	"sync"

	"github.com/schedlab/schedlab/backend/view"
)

// board adds up the progress of each kind's streams, and tells the host.
type board struct {
	mu      sync.Mutex
	checked []view.KindCount
	tell    func([]view.KindCount)
	streams map[*stream]view.KindCount
}

// newBoard begins with the access check's result. Tell may be nil.
func newBoard(checked []view.KindCount, streams []*stream, tell func([]view.KindCount)) *board {
	b := &board{checked: checked, tell: tell, streams: map[*stream]view.KindCount{}}
	for _, st := range streams {
		b.streams[st] = view.KindCount{State: view.KindWaiting}
	}
	return b
}

func (b *board) set(changed *stream, state view.KindState, count, total int) {
	if b.tell == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.streams[changed] = view.KindCount{State: state, Count: count, Total: total}
	rows, seen := slices.Clone(b.checked), map[*kind]bool{}
	for st, part := range b.streams {
		row := &rows[slices.Index(kinds, st.kind)]
		row.Count, row.Total = row.Count+part.Count, row.Total+part.Total
		switch {
		case row.State == view.KindForbidden:
		case seen[st.kind] && row.State != part.State:
			row.State = view.KindReading
		default:
			row.State, seen[st.kind] = part.State, true
		}
	}
	b.tell(rows)
}
