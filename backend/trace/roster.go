package trace

import "slices"

// Roster is the names of a cluster's nodes. Attempts that share one store a number for each name, and the names once.
type Roster struct {
	ranks map[string]int
	// digest and frame are of the encoded names.
	digest uint64
	frame  []byte
}

// NewRoster takes the names in any order.
func NewRoster(names []string) *Roster {
	names = slices.Sorted(slices.Values(names))
	r := &Roster{ranks: make(map[string]int, len(names))}
	for rank, name := range names {
		r.ranks[name] = rank
	}
	c := &coder{}
	c.roll(&names)
	r.digest, r.frame = c.digest(), compressor.EncodeAll(c.data, nil)
	return r
}

// Rank is the name's place in order.
func (r *Roster) Rank(name string) (rank int, listed bool) {
	rank, listed = r.ranks[name]
	return rank, listed
}

// Len counts the names.
func (r *Roster) Len() int { return len(r.ranks) }
