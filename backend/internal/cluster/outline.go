package cluster

import (
	"bytes"
	"reflect"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// A pod's outline is the fields that views and explanations read. Most are the same in all replicas, which share them.
// Decoding only those makes a cluster of 150,000 pods quick to open, and small.
var (
	familyFields = maskOf(
		"Namespace", "Labels", "OwnerReferences",
		"Spec.SchedulerName", "Spec.Priority", "Spec.SchedulingGates", "Spec.SchedulingGroup", "Spec.ResourceClaims", "Spec.Tolerations",
		"Spec.Overhead", "Spec.Resources", "Spec.Containers.Name", "Spec.Containers.Resources",
		"Spec.InitContainers.Name", "Spec.InitContainers.Resources", "Spec.InitContainers.RestartPolicy")
	ownFields = maskOf(
		"Name", "UID", "CreationTimestamp", "DeletionTimestamp", "Annotations="+v1.LastAppliedConfigAnnotation, "Spec.NodeName",
		"Status.Phase", "Status.NominatedNodeName", "Status.ResourceClaimStatuses",
		"Status.Conditions="+string(v1.PodScheduled), "Status.Conditions="+string(v1.PodReady), "Status.Conditions="+string(v1.DisruptionTarget))
)

// maxFamilies bounds the memory of what replicas share. Those of one workload mostly come together.
const maxFamilies = 4096

// mask picks fields of a protobuf message by their numbers.
type mask [64]*pick

type pick struct {
	// within picks among the field's own fields. Keys picks the items whose first field is one of them. With neither, it is whole.
	within *mask
	keys   []string
}

// maskOf takes paths of a pod's Go fields. A path may end in "=" and a key.
func maskOf(paths ...string) *mask {
	root := &pick{}
	for _, path := range paths {
		path, key, keyed := strings.Cut(path, "=")
		at, kind := root, reflect.TypeFor[v1.Pod]()
		for name := range strings.SplitSeq(path, ".") {
			found, _ := kind.FieldByName(name)
			for _, i := range found.Index {
				field := kind.Field(i)
				number, _ := strconv.Atoi(strings.Split(field.Tag.Get("protobuf"), ",")[1])
				if at.within == nil {
					at.within = &mask{}
				}
				if at.within[number] == nil {
					at.within[number] = &pick{}
				}
				if at, kind = at.within[number], field.Type; kind.Kind() == reflect.Slice {
					kind = kind.Elem()
				}
			}
		}
		if keyed {
			at.keys = append(at.keys, key)
		}
	}
	return root.within
}

// skim appends the picked fields of the message. It copies a message that is damaged, which then fails to decode.
func (m *mask) skim(to, message []byte) []byte {
	for len(message) > 0 {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			return append(to, message...)
		}
		field := message[:size]
		if message = message[size:]; int(number) >= len(m) || m[number] == nil {
			continue
		}
		switch p := m[number]; {
		case p.within != nil && kind == protowire.BytesType:
			// The length is known only afterwards, so it gets a varint of fixed width.
			to = append(protowire.AppendTag(to, number, kind), 0, 0, 0, 0)
			start := len(to)
			to = p.within.skim(to, contentOf(field))
			n := len(to) - start
			to[start-4], to[start-3], to[start-2], to[start-1] = byte(n)|0x80, byte(n>>7)|0x80, byte(n>>14)|0x80, byte(n>>21)
		case p.keys == nil || p.has(contentOf(contentOf(field))):
			to = append(to, field...)
		}
	}
	return to
}

func (p *pick) has(key []byte) bool {
	for _, wanted := range p.keys {
		if string(key) == wanted {
			return true
		}
	}
	return false
}

// contentOf returns the bytes of the message's first field.
func contentOf(message []byte) []byte {
	_, _, size := protowire.ConsumeTag(message)
	content, _ := protowire.ConsumeBytes(message[max(size, 0):])
	return content
}

// outliner is not safe for concurrent use.
type outliner struct {
	families map[string]*v1.Pod
	envelope runtime.Unknown
	scratch  []byte
}

// outline returns nil if the value is not protobuf.
func (o *outliner) outline(value []byte) (*v1.Pod, error) {
	value, isProtobuf := bytes.CutPrefix(value, []byte("k8s\x00"))
	if !isProtobuf {
		return nil, nil
	}
	o.envelope.Raw = o.envelope.Raw[:0]
	if err := o.envelope.Unmarshal(value); err != nil {
		return nil, err
	}
	o.scratch = familyFields.skim(o.scratch[:0], o.envelope.Raw)
	family := o.families[string(o.scratch)]
	if family == nil {
		family = &v1.Pod{}
		if err := family.Unmarshal(o.scratch); err != nil {
			return nil, err
		}
		if len(o.families)%maxFamilies == 0 {
			o.families = map[string]*v1.Pod{}
		}
		o.families[string(o.scratch)] = family
	}
	pod := new(*family)
	o.scratch = ownFields.skim(o.scratch[:0], o.envelope.Raw)
	return pod, pod.Unmarshal(o.scratch)
}
