package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/trace"
)

// The plugins that explanations treat specially.
const (
	nodeAffinity      = "NodeAffinity"
	interPodAffinity  = "InterPodAffinity"
	podTopologySpread = "PodTopologySpread"
	taintToleration   = "TaintToleration"
	nodeResourcesFit  = "NodeResourcesFit"
)

// words are the three lengths at which a fact is told.
type words struct {
	// badge is one word for a node's card, and summary a few for a table.
	badge, summary string
	// predicate follows the names of the nodes.
	predicate string
}

func (c *cause) words() words {
	reasons := strings.Join(c.findings[0].Reasons, ", ")
	if len(c.findings[0].Facts) == 0 {
		was := phrase.Agree(len(c.nodes), "was", "were")
		return words{"Rejected", cmp.Or(reasons, "no reason given"), strings.TrimSuffix(fmt.Sprintf("%s rejected by %s: %s", was, c.plugin(), reasons), ": ")}
	}
	var badge string
	var summaries, predicates []string
	for _, column := range c.columns() {
		w := column.words()
		badge, summaries, predicates = cmp.Or(badge, w.badge), append(summaries, w.summary), append(predicates, w.predicate)
	}
	return words{badge, strings.Join(slices.Compact(summaries), ", "), strings.Join(predicates, ", and ")}
}

// clause says what is wrong with the cause's nodes, without a full stop.
func (c *cause) clause() string {
	if first := c.findings[0]; first.Early && len(first.Facts) > 0 {
		return c.words().summary
	}
	subject := phrase.List(c.names())
	if len(c.nodes) > 3 {
		subject = phrase.Count(len(c.nodes), "node")
	}
	return subject + " " + c.words().predicate
}

// detailOf gives all that is known about one finding on one node.
func detailOf(a *trace.Attempt, node trace.Node, f *trace.Finding) string {
	c := single(a, node, f)
	text := c.clause() + "."
	if f.Early && len(f.Facts) > 0 {
		text = "The pod's " + text
	}
	for _, column := range c.columns() {
		text = phrase.Sentences(text, column.background())
	}
	return text
}

func (c column) agree(one, many string) string { return phrase.Agree(len(c.all), one, many) }

// pods names the other pods in the fact, across all nodes.
func (c column) pods() (names string, count int) {
	var all []string
	seen := map[string]bool{}
	for _, f := range c.all {
		for _, share := range f.Pods {
			if !seen[share.Pod] {
				seen[share.Pod] = true
				all = append(all, shortName(share.Pod, c.attempt.Pod.Namespace)+stateOf(share, " (", ")"))
			}
		}
	}
	return phrase.List(all), len(all)
}

func stateOf(share trace.Share, before, after string) string {
	switch {
	case share.Nominated:
		return before + "nominated, not there yet" + after
	case share.Terminating:
		return before + "terminating" + after
	default:
		return ""
	}
}

// shortName drops the namespace of NAMESPACE/NAME if it is the reader's own.
func shortName(pod, namespace string) string { return strings.TrimPrefix(pod, namespace+"/") }

// found says what the nodes have for the fact's label, if they all have the same and their names do not tell it.
func (c column) found(key string) string {
	if key == v1.LabelHostname && c.Have != "" || slices.ContainsFunc(c.all, func(f *trace.Fact) bool { return f.Have != c.Have }) {
		return ""
	}
	return fmt.Sprintf(" (%s %s)", c.agree("it has", "they have"), cmp.Or(c.Have, "no label "+key))
}

func (c column) words() words {
	has, is, does := c.agree("has", "have"), c.agree("is", "are"), c.agree("does", "do")
	pods, _ := c.pods()
	switch c.Kind {
	case trace.Cordoned:
		return words{"Cordoned", "cordoned", is + " cordoned"}
	case trace.Taint:
		text := fmt.Sprintf("%s the untolerated taint %s", has, c.Subject)
		if c.Have != "" {
			text += fmt.Sprintf(" (the pod's toleration covers only %s)", c.Have)
		}
		return words{"Taint", c.Subject, text}
	case trace.Shortage:
		return c.shortage()
	case trace.Label:
		return words{"Label", "needs " + c.Want, fmt.Sprintf("%s not match %s in the %s%s", does, c.Want, c.Source, c.found(c.Subject))}
	case trace.OtherNode:
		return words{"Name", "not " + c.Want, fmt.Sprintf("%s not %s, the node that the pod names", is, c.Want)}
	case trace.Port:
		return words{"Port", "host port " + c.Subject + " taken", fmt.Sprintf("%s host port %s taken by %s", has, c.Subject, pods)}
	case trace.NoDomain:
		return words{"No label", "no label " + c.Subject, fmt.Sprintf("%s no label %s, so the pod's %s never counts %s as eligible", has, c.Subject, c.Source, c.agree("it", "them"))}
	case trace.Skew:
		return c.skew()
	case trace.Affinity, trace.AntiAffinity, trace.Repelled:
		return c.podAffinity()
	case trace.Claim:
		text := fmt.Sprintf("claim %s %s", c.Subject, c.Why)
		return words{"Volume", text, "cannot serve the pod because " + text}
	case trace.VolumeElsewhere:
		return words{"Volume", fmt.Sprintf("claim %s needs %s", c.Subject, c.Want), fmt.Sprintf("cannot reach claim %s, whose volume %s needs %s", c.Subject, c.Source, c.Want)}
	case trace.NoVolume:
		return words{"Volume", "no volume for claim " + c.Subject, fmt.Sprintf("%s no volume for claim %s (%s)", has, c.Subject, c.Why)}
	case trace.VolumeInUse:
		return words{"Volume", c.Subject + " in use", fmt.Sprintf("cannot mount %s, which %s holds", c.Subject, pods)}
	case trace.VolumeLimit:
		return words{"Volumes", "attachment limit of " + c.Subject, fmt.Sprintf("%s %s of %d %s attachments free and the pod needs %d", has, c.mostFree(""), c.Total, c.Subject, c.Need)}
	case trace.Devices:
		return c.devices()
	case trace.DeviceClaim:
		return words{"Devices", "resource claim " + c.Subject, fmt.Sprintf("cannot serve resource claim %s (%s)", c.Subject, c.Why)}
	case trace.Feature:
		return words{"Feature", "lacks feature " + c.Subject, fmt.Sprintf("%s not declare the feature %s, which the pod uses", does, c.Subject)}
	case trace.Reserved:
		return words{"Reserved", "kept for another pod", fmt.Sprintf("%s being kept for %s", is, pods)}
	default:
		return words{"Rejected", string(c.Kind), fmt.Sprintf("%s rejected (%s)", is, c.Kind)}
	}
}

// background is a sentence of further numbers for one node, or empty.
func (c column) background() string {
	switch {
	case c.Kind == trace.Shortage && c.Subject != string(v1.ResourcePods) && c.Total > 0:
		text := fmt.Sprintf("That is %s short; the node has %s in all.", phrase.Quantity(c.Subject, c.Need-c.Free), phrase.Amount(c.Subject, c.Total))
		var shares []string
		for _, share := range c.Pods {
			shares = append(shares, fmt.Sprintf("%s (%s%s)", shortName(share.Pod, c.attempt.Pod.Namespace), phrase.Amount(c.Subject, share.Amount), stateOf(share, ", ", "")))
		}
		if len(shares) > 0 {
			text += " Largest requests there: " + strings.Join(shares, ", ") + "."
		}
		return text
	case c.Kind == trace.Skew:
		return fmt.Sprintf("Pods matching %s per domain: %s.", c.spread().Selector, domainCounts(c.spread(), 0))
	case c.Kind == trace.VolumeElsewhere && c.Have != "":
		return "The node has " + c.Have + "."
	default:
		return ""
	}
}
