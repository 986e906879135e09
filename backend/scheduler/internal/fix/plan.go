package fix

import (
	"slices"
	"strings"
)

// remedy is one thing to change, by degrees. Its levels count from 1, and a higher one goes further.
type remedy struct {
	// id says what it changes, and variant tells ways of doing so apart.
	id, variant string
	// cost ranks it by how invasive it is.
	cost   int
	levels int
	at     func(level int) change
}

// simple is a remedy of one level.
func simple(id string, cost int, c change) remedy {
	return remedy{id: id, cost: cost, levels: 1, at: func(int) change { return c }}
}

// dose is a remedy at a level. At 0 it is left out.
type dose struct {
	remedy
	level int
}

type plan []dose

// with adds those of the remedies that are new to it, each at its highest level.
func (p plan) with(remedies ...remedy) plan {
	p = slices.Clone(p)
	for _, r := range remedies {
		if !p.has(r.id) {
			p = append(p, dose{r, r.levels})
		}
	}
	return p
}

func (p plan) has(id string) bool {
	return slices.ContainsFunc(p, func(d dose) bool { return d.id == id })
}

func (p plan) cost() (sum int) {
	for _, d := range p {
		sum += d.cost
	}
	return sum
}

func (p plan) key() string {
	var ids []string
	for _, d := range p {
		ids = append(ids, d.id+" "+d.variant)
	}
	return strings.Join(slices.Sorted(slices.Values(ids)), "\n")
}

func (p plan) changes() (all changes) {
	for _, d := range p {
		if d.level > 0 {
			all = append(all, d.at(d.level))
		}
	}
	return all
}
