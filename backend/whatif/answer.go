package whatif

import (
	"reflect"
	"slices"
	"strings"
)

// result returns the one field of the answer that is set. An answer without one is a bug, see Result.Answers.
func (a *Answer) result() topicResult {
	for _, spec := range topics {
		if result, found := spec.resultIn(a); found {
			return result
		}
	}
	panic("whatif: the answer has no result")
}

// Summary returns the title, the headline, the notes and the manifest of the answer, whatever its topic.
func (a *Answer) Summary() *AnswerSummary { return a.result().summary() }

// Content returns the result of the answer's topic, such as a *DrainResult.
func (a *Answer) Content() any { return a.result() }

// FixList returns the fixes that the answer offers: those for a Pending pod, a drain, an upgrade or a consolidation.
// If the result with new nodes leads, they are those of that result.
func (a *Answer) FixList() []Fix {
	if grown := a.Summary().Grown; grown != nil && grown.Leads {
		return grown.Fixes
	}
	return a.FixesOnTodaysNodes()
}

// FixesOnTodaysNodes returns the fixes of the answer's own result, without those of the result with new nodes.
func (a *Answer) FixesOnTodaysNodes() []Fix {
	switch {
	case a.Fixes != nil:
		return a.Fixes.Fixes
	case a.Drain != nil:
		return a.Drain.Fixes
	case a.Upgrade != nil:
		return a.Upgrade.Fixes
	case a.Consolidate != nil:
		return a.Consolidate.Fixes
	default:
		return nil
	}
}

// FindingList returns the findings of the answer, if its topic has any.
func (a *Answer) FindingList() []Finding {
	if a.Check != nil {
		return a.Check.Findings
	}
	if a.Audit != nil {
		return a.Audit.Findings
	}
	return nil
}

// Finish adds the last notes to an answer, and replaces its nil lists by empty ones, so that its JSON has no null.
func (a *Answer) Finish(notes ...string) {
	summary := a.Summary()
	summary.Notes = append(summary.Notes, notes...)
	replaceNilLists(reflect.ValueOf(a.result()).Elem())
	replaceNilLists(reflect.ValueOf(summary).Elem())
	if a.Upgrade != nil {
		a.Upgrade.setPointers()
	}
}

// Cut returns a copy of the answer in which no list has more than maxEntries. It also returns how many entries each
// list has lost, by the list's JSON name.
func (a Answer) Cut(maxEntries int) (*Answer, map[string]int) {
	omitted := map[string]int{}
	for _, field := range reflect.ValueOf(&a).Elem().Fields() {
		if field.IsNil() {
			continue
		}
		copied := reflect.New(field.Type().Elem())
		copied.Elem().Set(field.Elem())
		field.Set(copied)
		forEachList(copied.Elem(), func(name string, list reflect.Value) {
			if list.Len() > maxEntries {
				omitted[name] = list.Len() - maxEntries
				list.SetLen(maxEntries)
			}
		})
	}
	return &a, omitted
}

// forEachList calls visit for each slice in a struct and in the structs that it holds, with the slice's JSON name.
func forEachList(value reflect.Value, visit func(name string, list reflect.Value)) {
	for field, content := range value.Fields() {
		switch content.Kind() {
		case reflect.Struct:
			forEachList(content, visit)
		case reflect.Slice:
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			visit(name, content)
		}
	}
}

// pointersToLists are the types of the fields that point to a struct with lists.
var pointersToLists = []reflect.Type{
	reflect.TypeFor[*Fix](), reflect.TypeFor[*Grown](), reflect.TypeFor[*PoolEdit](), reflect.TypeFor[*SweepRisks](),
}

func replaceNilLists(value reflect.Value) {
	for _, content := range value.Fields() {
		isListed := slices.Contains(pointersToLists, content.Type())
		if isListed && !content.IsNil() {
			replaceNilLists(content.Elem())
		}
	}
	forEachList(value, func(_ string, list reflect.Value) {
		if list.IsNil() {
			list.Set(reflect.MakeSlice(list.Type(), 0, 0))
		}
		if list.Type().Elem().Kind() == reflect.Struct {
			for i := range list.Len() {
				replaceNilLists(list.Index(i))
			}
		}
	})
}
