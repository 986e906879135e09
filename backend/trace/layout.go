package trace

import "slices"

// This file lays out the lists that grow with the cluster. A change to it needs a new Version.

func (c *coder) roll(names *[]string) { list(c, names, (*coder).spell) }

// survey is what was found on each node, which is the same for identical pods in an unchanged cluster.
func (c *coder) survey(a *Attempt) {
	list(c, &a.Nodes, func(c *coder, n *Node) { c.node(&n.Name) })
	for i := range a.Nodes {
		node := &a.Nodes[i]
		optional(c, &node.Rejection, (*coder).finding)
		list(c, &node.Also, (*coder).finding)
		c.boolean(&node.Interrupted)
	}
	list(c, &a.PreFilter.NarrowedTo, (*coder).node)
	if a.Preemption != nil {
		list(c, &a.Preemption.Candidates, (*coder).candidate)
	}
}

func (c *coder) finding(f *Finding) {
	c.text(&f.Plugin)
	list(c, &f.Reasons, (*coder).text)
	c.boolean(&f.Early)
	c.boolean(&f.Unresolvable)
	list(c, &f.Facts, (*coder).fact)
}

func (c *coder) fact(f *Fact) {
	for _, s := range [...]*string{(*string)(&f.Kind), &f.Subject, &f.Want, &f.Have, &f.Source, &f.Why} {
		c.text(s)
	}
	number(c, &f.Need)
	number(c, &f.Free)
	number(c, &f.Total)
	number(c, &f.Index)
	list(c, &f.Pods, (*coder).share)
}

func (c *coder) share(s *Share) {
	c.text(&s.Pod)
	number(c, &s.Amount)
	c.text(&s.Init)
	number(c, &s.Running)
	c.boolean(&s.Nominated)
	c.boolean(&s.Terminating)
}

func (c *coder) candidate(candidate *Candidate) {
	c.node(&candidate.Node)
	list(c, &candidate.Victims, (*coder).victim)
	number(c, &candidate.BudgetViolations)
	optional(c, &candidate.Obstacle, (*coder).finding)
}

func (c *coder) victim(v *Victim) {
	c.text(&v.Pod)
	c.text(&v.UID)
	number(c, &v.Priority)
	list(c, &v.Budgets, (*coder).text)
}

func (c *coder) scores(s *Scoring) {
	if s == nil {
		return
	}
	list(c, &s.Nodes, (*coder).node)
	for i := range s.Columns {
		column := &s.Columns[i]
		list(c, &column.Raw, number)
		if !c.flag(slices.Equal(column.Raw, column.Normalized)) {
			list(c, &column.Normalized, number)
		} else if c.reading {
			column.Normalized = slices.Clone(column.Raw)
		}
	}
}
