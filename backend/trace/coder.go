package trace

import (
	"encoding/binary"
	"errors"

	"github.com/cespare/xxhash/v2"
)

// maxItems bounds the lists of one part together. Diagnosing 20,000 nodes takes a few hundred thousand.
const maxItems = 4 << 20

// coder writes values as varints or, with reading set, reads them. So one function states a layout for both ways.
// After an error it reads only zeros.
type coder struct {
	reading bool
	data    []byte
	err     error
	items   int

	// A string is spelt out where it first occurs, and is a number from then on.
	numbers map[string]int
	strings []string
	// A node is the distance from the node before it in the roster, which is a writer's, or in names.
	roster   *Roster
	names    []string
	previous int
}

var errCutShort = errors.New("it is cut short")

func (c *coder) fail(err error) {
	if c.data = nil; c.err == nil {
		c.err = err
	}
}

func (c *coder) digest() uint64 { return xxhash.Sum64(c.data) }

func number[T ~int | ~int32 | ~int64](c *coder, v *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*v))
	} else if read, size := binary.Varint(c.data); size > 0 {
		*v, c.data = T(read), c.data[size:]
	} else {
		*v = 0
		c.fail(errCutShort)
	}
}

// flag returns what is read, or else what it is given.
func (c *coder) flag(set bool) bool {
	n := 0
	if set {
		n = 1
	}
	number(c, &n)
	return n != 0
}

func (c *coder) boolean(v *bool) {
	if set := c.flag(*v); c.reading {
		*v = set
	}
}

// count is like flag. Each item takes at least a byte, so a damaged count allocates little.
func (c *coder) count(n int) int {
	if number(c, &n); c.reading && (n < 0 || n > len(c.data)) {
		c.fail(errCutShort)
		return 0
	}
	return n
}

func (c *coder) spell(s *string) {
	if n := c.count(len(*s)); c.reading {
		*s, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *s...)
	}
}

// text codes the empty string as 0, a new one as -1, and a known one as its place from 1.
func (c *coder) text(s *string) {
	n := 0
	if !c.reading && *s != "" {
		if n = c.numbers[*s]; n == 0 {
			n, c.numbers[*s] = -1, len(c.numbers)+1
		}
	}
	switch number(c, &n); {
	case n == -1:
		c.spell(s)
		c.strings = append(c.strings, *s)
	case n < 0 || n > len(c.strings):
		c.fail(errors.New("it refers to a word that it lacks"))
	case n > 0 && c.reading:
		*s = c.strings[n-1]
	}
}

// node codes a name that is not in the roster, or the same one twice running, as 0 and then as text.
func (c *coder) node(name *string) {
	step := 0
	if !c.reading {
		if rank, listed := c.roster.Rank(*name); listed {
			step = rank + 1 - c.previous
		}
	}
	number(c, &step)
	switch c.previous += step; {
	case step == 0:
		c.text(name)
	case !c.reading:
	case c.previous < 1 || c.previous > len(c.names):
		c.fail(errors.New("it refers to a node that it lacks"))
	default:
		*name = c.names[c.previous-1]
	}
}

func list[T any](c *coder, items *[]T, code func(*coder, *T)) {
	if n := c.count(len(*items)); c.reading && n > 0 {
		if c.items += n; c.items > maxItems {
			c.fail(errors.New("it is too large"))
			return
		}
		*items = make([]T, n)
	}
	for i := range *items {
		code(c, &(*items)[i])
	}
}

func optional[T any](c *coder, item **T, code func(*coder, *T)) {
	if !c.flag(*item != nil) {
		return
	}
	if c.reading {
		*item = new(T)
	}
	code(c, *item)
}
