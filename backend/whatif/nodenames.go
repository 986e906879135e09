package whatif

import (
	"reflect"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/problem"
)

// ResolveNodeNames replaces each short node name in the question by the node's whole name. It leaves a name that no
// node has to the engine, which suggests another.
func (q *Question) ResolveNodeNames(snapshot *cluster.Snapshot) error {
	var err error
	q.Nodes = slices.Clone(q.Nodes)
	for i, name := range q.Nodes {
		if q.Nodes[i], err = wholeNodeName(snapshot, name); err != nil {
			return err
		}
	}
	if q.Topic == TopicAddNodes && q.Like != "" {
		q.Like, err = wholeNodeName(snapshot, q.Like)
	}
	return err
}

func wholeNodeName(snapshot *cluster.Snapshot, name string) (string, error) {
	var names []string
	for _, node := range snapshot.NodesCalled(name) {
		names = append(names, node.Name)
	}
	switch len(names) {
	case 0:
		return name, nil
	case 1:
		return names[0], nil
	default:
		return "", problem.Invalid("%s is short for %s; give more of the name", name, phrase.List(names))
	}
}

// sentenceFields are the fields of any result that hold sentences. All others keep a node's whole name.
var sentenceFields = []string{
	"Title", "Headline", "Services", "Counts", "Notes", "Why", "Where", "Effects", "Message", "Disagreements",
}

// ShortenNodeNames drops the suffix that the snapshot's nodes share from the answer's sentences and tables.
func (a *Answer) ShortenNodeNames(snapshot *cluster.Snapshot) {
	a.Summary().NodeSuffix = snapshot.NodeSuffix()
	if snapshot.NodeSuffix() == "" {
		return
	}
	rewriteSentences(reflect.ValueOf(a.result()), false, snapshot.ShortenNodeNames)
	if a.Upgrade != nil {
		// A new node is named after the one that it replaces.
		shorten := strings.NewReplacer(snapshot.NodeSuffix()+"-new-", "-new-")
		rewriteSentences(reflect.ValueOf(a.Upgrade), false, shorten.Replace)
	}
}

func rewriteSentences(value reflect.Value, isSentence bool, rewrite func(string) string) {
	switch value.Kind() {
	case reflect.String:
		if isSentence {
			value.SetString(rewrite(value.String()))
		}
	case reflect.Pointer:
		rewriteSentences(value.Elem(), isSentence, rewrite)
	case reflect.Slice:
		for i := range value.Len() {
			rewriteSentences(value.Index(i), isSentence, rewrite)
		}
	case reflect.Struct:
		for field, content := range value.Fields() {
			if field.IsExported() {
				rewriteSentences(content, slices.Contains(sentenceFields, field.Name), rewrite)
			}
		}
	}
}

// nodeColumns are the columns of any table whose cells name nodes, with commas between them.
var nodeColumns = []string{"Node", "Node or zone", "From", "To", "Blocks", "Without", "Remove", "Nodes", "A", "B"}

func (t Table) dropNodeSuffix(suffix string) {
	for column, title := range t.Columns {
		if suffix == "" || !slices.Contains(nodeColumns, title) {
			continue
		}
		for _, row := range t.Rows {
			row[column] = strings.ReplaceAll(row[column], suffix, "")
		}
	}
}
