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

// The wording of the facts whose numbers differ from node to node.

func (c column) freeRange() (least, most int64) {
	byFree := func(a, b *trace.Fact) int { return cmp.Compare(a.Free, b.Free) }
	return slices.MinFunc(c.all, byFree).Free, slices.MaxFunc(c.all, byFree).Free
}

// mostFree reads like "280m", or "at most 280m" if the nodes differ.
func (c column) mostFree(resource string) string {
	least, most := c.freeRange()
	text := phrase.Amount(resource, max(most, 0))
	if least != most && most > 0 {
		return "at most " + text
	}
	return text
}

func (c column) shortage() words {
	has := c.agree("has", "have")
	if c.Subject == string(v1.ResourcePods) {
		return words{"Full", "no pod slot left", fmt.Sprintf("%s no pod slot left (the limit is %d%s)", has, c.Total, c.agree("", " on the first"))}
	}
	name := phrase.Resource(c.Subject)
	badge := name[strings.LastIndex(name, "/")+1:]
	if badge == string(v1.ResourceMemory) {
		badge = "Memory"
	}
	least, most := c.freeRange()
	short := phrase.Quantity(c.Subject, c.Need-least) + " short"
	if least != most {
		short = phrase.Amount(c.Subject, c.Need-most) + "–" + short
	}
	need := phrase.Amount(c.Subject, c.Need)
	if !slices.ContainsFunc(c.all, func(f *trace.Fact) bool { return f.Total > 0 }) {
		return words{badge, "no " + name, fmt.Sprintf("%s no %s at all and the pod needs %s", has, name, need)}
	}
	if most <= 0 {
		return words{badge, short, fmt.Sprintf("%s no %s free and the pod needs %s", has, name, need)}
	}
	return words{badge, short, fmt.Sprintf("%s %s %s free%s and the pod needs %s", has, c.mostFree(c.Subject), name, c.agree("", " each"), need)}
}

func (c column) devices() words {
	text := fmt.Sprintf("%s %s free of the %s matching %s, which needs %d",
		c.agree("has", "have"), c.mostFree(""), phrase.Count(int(c.Total), c.Want+" device"), c.Subject, c.Need)
	if !slices.ContainsFunc(c.all, func(f *trace.Fact) bool { return f.Total > 0 }) {
		text = fmt.Sprintf("%s no %s device matching %s", c.agree("has", "have"), c.Want, c.Subject)
	}
	if c.Why != "" {
		text += " (" + c.Why + ")"
	}
	return words{"Devices", "too few " + c.Want + " devices", text}
}

func (c column) spread() trace.Spread {
	if c.Index < 0 || c.Index >= len(c.attempt.Spreads) {
		return trace.Spread{}
	}
	return c.attempt.Spreads[c.Index]
}

func (c column) skew() words {
	s := c.spread()
	fewest := int(slices.MinFunc(c.all, func(a, b *trace.Fact) int { return cmp.Compare(a.Total, b.Total) }).Total)
	count := phrase.Count(fewest+s.Self, "matching pod")
	if slices.ContainsFunc(c.all, func(f *trace.Fact) bool { return int(f.Total) != fewest }) {
		count = "at least " + count
	}
	where := ""
	if c.Subject != v1.LabelHostname {
		where = fmt.Sprintf(" in %s=%s", c.Subject, c.Have)
		if slices.ContainsFunc(c.all, func(f *trace.Fact) bool { return f.Have != c.Have }) {
			where = " in their " + c.Subject
		}
	}
	return words{
		"Spread", fmt.Sprintf("exceeds maxSkew %d on %s", s.MaxSkew, c.Subject),
		fmt.Sprintf("would have %s%s against a minimum of %d, which breaks the spread's maxSkew %d", count, where, s.Minimum, s.MaxSkew),
	}
}

// domainCounts reads like "a 2, b 1, c 1", with extra added to the chosen domain.
func domainCounts(s trace.Spread, extra int) string {
	const shown = 6
	domains := slices.Clone(s.Domains[:min(len(s.Domains), shown)])
	slices.SortFunc(domains, func(a, b trace.Domain) int { return strings.Compare(a.Name, b.Name) })
	var texts []string
	for _, d := range domains {
		if d.Chosen {
			d.Count += extra
		}
		texts = append(texts, fmt.Sprintf("%s has %d", d.Name, d.Count))
	}
	if rest := s.DomainCount - len(domains); rest > 0 {
		texts = append(texts, fmt.Sprintf("and %d more have no fewer", rest))
	}
	return strings.Join(texts, ", ")
}

func (c column) podAffinity() words {
	pods, count := c.pods()
	rule := fmt.Sprintf("%s in %s", cmp.Or(c.Want, "no pod"), c.Source)
	beside := c.agree("hosts ", "host ") + pods
	where := ""
	if c.Subject != v1.LabelHostname {
		domain := fmt.Sprintf("%s=%s", c.Subject, c.Have)
		if len(c.all) > 1 {
			domain = "a " + c.Subject
		}
		beside = fmt.Sprintf("%s %s with %s", c.agree("shares", "share"), domain, pods)
		where = fmt.Sprintf(" in %s %s", c.agree("its", "their"), c.Subject)
	}
	switch c.Kind {
	case trace.AntiAffinity:
		return words{"Anti-affinity", "repelled by " + c.Want, fmt.Sprintf("%s, which the pod's anti-affinity (%s) keeps it away from", beside, rule)}
	case trace.Repelled:
		return words{"Anti-affinity", "repelled by another pod's rule", fmt.Sprintf("%s, whose own anti-affinity (%s) %s this pod", beside, rule, phrase.Agree(count, "repels", "repel"))}
	}
	elsewhere := "there is none anywhere"
	if c.Total > 0 {
		elsewhere = cmp.Or(c.Why, fmt.Sprintf("%d elsewhere", c.Total))
	}
	return words{"Affinity", "no pod with " + c.Want, fmt.Sprintf("%s no pod%s that matches the pod's affinity (%s; %s)", c.agree("has", "have"), where, rule, elsewhere)}
}
