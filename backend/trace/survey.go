package trace

import (
	"cmp"
	"sync/atomic"
)

// surveyed tells a survey by the memory that its lists are in, which identical pods share.
type surveyed struct {
	roster     *Roster
	nodes      extent[Node]
	narrowedTo extent[string]
	preempted  bool
	candidates extent[Candidate]
}

type extent[T any] struct {
	first  *T
	length int
}

func extentOf[T any](items []T) extent[T] {
	if len(items) == 0 {
		return extent[T]{}
	}
	return extent[T]{&items[0], len(items)}
}

type encodedSurvey struct {
	of surveyed
	compressed
}

// lastSurvey saves encoding it again, or else compressing it again, for each of a run of identical pods.
var lastSurvey atomic.Pointer[encodedSurvey]

func surveyOf(a *Attempt, roster *Roster) compressed {
	of := surveyed{roster: roster, nodes: extentOf(a.Nodes), narrowedTo: extentOf(a.PreFilter.NarrowedTo)}
	if a.Preemption != nil {
		of.preempted, of.candidates = true, extentOf(a.Preemption.Candidates)
	}
	last := cmp.Or(lastSurvey.Load(), &encodedSurvey{})
	if last.of == of {
		return last.compressed
	}
	c := &coder{roster: roster, numbers: map[string]int{}, data: make([]byte, 0, 16*len(a.Nodes))}
	c.survey(a)
	survey := last.compressed
	if sum := c.digest(); survey.digest != sum {
		survey = compressed{sum, compressor.EncodeAll(c.data, nil)}
	}
	lastSurvey.Store(&encodedSurvey{of, survey})
	return survey
}
