package compare

import (
	"cmp"
	"maps"
	"slices"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/view"
)

// family is the pods that can stand for one another: those of one workload, or one bare pod.
type family struct{ namespace, workload, barePod string }

func families(snapshot *cluster.Snapshot) map[family][]view.Place {
	found := map[family][]view.Place{}
	for _, pod := range snapshot.Pods {
		if cluster.Finished(pod) || pod.DeletionTimestamp != nil {
			continue
		}
		f := family{namespace: pod.Namespace, workload: phrase.Sentences(snapshot.TopOwner(pod))}
		if f.workload == "" {
			f.barePod = pod.Name
		}
		found[f] = append(found[f], view.Place{Pod: pod.Name, Node: pod.Spec.NodeName})
	}
	return found
}

func moves(was, is *cluster.Snapshot) []view.Move {
	before, after := families(was), families(is)
	all := maps.Clone(before)
	maps.Copy(all, after)
	list := []view.Move{}
	for _, f := range slices.SortedFunc(maps.Keys(all), func(a, b family) int {
		return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.workload, b.workload), cmp.Compare(a.barePod, b.barePod))
	}) {
		for _, pair := range pairs(before[f], after[f]) {
			if pair[0] == nil || pair[1] == nil || pair[0].Node != pair[1].Node {
				list = append(list, view.Move{Namespace: f.namespace, Workload: f.workload, From: pair[0], To: pair[1]})
			}
		}
	}
	return list
}

// pairs matches by name, then what is left by node, and then in order. One of a pair is nil if the counts differ.
func pairs(before, after []view.Place) (matched [][2]*view.Place) {
	for _, key := range []func(view.Place) string{
		func(p view.Place) string { return p.Pod },
		func(p view.Place) string { return p.Node },
		func(view.Place) string { return "" },
	} {
		waiting, taken := map[string][]view.Place{}, map[string]bool{}
		for _, p := range after {
			waiting[key(p)] = append(waiting[key(p)], p)
		}
		before = slices.DeleteFunc(before, func(p view.Place) bool {
			others := waiting[key(p)]
			if len(others) > 0 {
				matched, waiting[key(p)], taken[others[0].Pod] = append(matched, [2]*view.Place{&p, &others[0]}), others[1:], true
			}
			return len(others) > 0
		})
		after = slices.DeleteFunc(after, func(p view.Place) bool { return taken[p.Pod] })
	}
	for _, p := range before {
		matched = append(matched, [2]*view.Place{&p, nil})
	}
	for _, p := range after {
		matched = append(matched, [2]*view.Place{nil, &p})
	}
	return matched
}
