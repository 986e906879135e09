package karpenterapi

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	v1 "k8s.io/api/core/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The choices and the forms of a NodePool's values.
var (
	comparisons = []string{"Gt", "Lt", "Gte", "Lte"}
	operators   = slices.Concat([]string{"In", "NotIn", "Exists", "DoesNotExist"}, comparisons)
	policies    = []string{"WhenEmpty", "WhenEmptyOrUnderutilized", "Balanced"}
	reasons     = []string{"Underutilized", "Empty", "Drifted"}

	duration        = form{`([0-9]+[smh])+`, "a duration such as 30s, 15m or 720h"}
	durationOrNever = form{duration.pattern + `|Never`, "a duration such as 30s, 15m or 720h, or Never"}
	budgetNodes     = form{`(100|[0-9]{1,2})%|[0-9]+`, "a number of nodes or a percentage"}
	budgetDuration  = form{`([0-9]+[hm]|[0-9]+h[0-9]+m)(0s)?`, "hours and minutes, such as 8h or 1h30m"}
	budgetSchedule  = form{
		`@(annually|yearly|monthly|weekly|daily|midnight|hourly)|\S+(\s+\S+){4}`,
		"a cron schedule such as @daily or 0 9 * * mon-fri",
	}
)

// form is a regular expression for the whole of a value, and the same in words.
type form struct{ pattern, words string }

// mistakes collects what is wrong with a NodePool.
type mistakes struct{ field.ErrorList }

func (m *mistakes) add(errs ...*field.Error) { m.ErrorList = append(m.ErrorList, errs...) }

// checkForm takes an empty value, which stands for a field that is left out.
func (m *mistakes) checkForm(path *field.Path, value string, wanted form) {
	if value != "" && !regexp.MustCompile("^(?:"+wanted.pattern+")$").MatchString(value) {
		m.add(field.Invalid(path, value, "must be "+wanted.words))
	}
}

func (m *mistakes) checkChoice(path *field.Path, value string, choices []string) {
	if !slices.Contains(choices, value) {
		m.add(field.NotSupported(path, value, choices))
	}
}

// Validate returns the mistakes in a NodePool's spec for which a cluster with Karpenter would refuse it.
func (s NodePoolSpec) Validate() field.ErrorList {
	var m mistakes
	path := field.NewPath("spec")
	m.add(metavalidation.ValidateLabels(s.Template.Metadata.Labels, path.Child("template", "metadata", "labels"))...)
	m.checkTemplate(path.Child("template", "spec"), s.Template.Spec)
	m.checkDisruption(path.Child("disruption"), s.Disruption)
	for _, name := range slices.Sorted(maps.Keys(s.Limits)) {
		limit, at := s.Limits[name], path.Child("limits").Key(string(name))
		if limit.Sign() < 0 {
			m.add(field.Invalid(at, limit.String(), "must not be negative"))
		}
		if s.Replicas != nil && name != "nodes" {
			m.add(field.Forbidden(at, "a NodePool with replicas can limit only its nodes"))
		}
	}
	if s.Weight != nil && (*s.Weight < 1 || *s.Weight > 100) {
		m.add(field.Invalid(path.Child("weight"), *s.Weight, "must be from 1 to 100"))
	}
	if s.Replicas != nil && *s.Replicas < 0 {
		m.add(field.Invalid(path.Child("replicas"), *s.Replicas, "must not be negative"))
	}
	if s.Replicas != nil && s.Weight != nil {
		m.add(field.Forbidden(path.Child("weight"), "a NodePool with replicas has no weight"))
	}
	return m.ErrorList
}

func (m *mistakes) checkTemplate(path *field.Path, spec TemplateSpec) {
	const example = "as in {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}"
	if class := spec.NodeClassRef; class == nil {
		m.add(field.Required(path.Child("nodeClassRef"), "name the pool's node class, "+example))
	} else if class.Group == "" || class.Kind == "" || class.Name == "" || strings.Contains(class.Group, "/") {
		m.add(field.Required(path.Child("nodeClassRef"), "give a group, a kind and a name, "+example))
	}
	if spec.Requirements == nil {
		m.add(field.Required(path.Child("requirements"), "write [] to allow every instance type"))
	}
	for i, requirement := range spec.Requirements {
		m.checkRequirement(path.Child("requirements").Index(i), requirement)
	}
	m.add(ValidateTaints(spec.Taints, path.Child("taints"))...)
	m.add(ValidateTaints(spec.StartupTaints, path.Child("startupTaints"))...)
	m.checkForm(path.Child("expireAfter"), spec.ExpireAfter, durationOrNever)
	m.checkForm(path.Child("terminationGracePeriod"), spec.TerminationGracePeriod, duration)
}

func (m *mistakes) checkRequirement(path *field.Path, r Requirement) {
	m.add(metavalidation.ValidateLabelName(r.Key, path.Child("key"))...)
	m.checkChoice(path.Child("operator"), r.Operator, operators)
	values := path.Child("values")
	for i, value := range r.Values {
		for _, fault := range validation.IsValidLabelValue(value) {
			m.add(field.Invalid(values.Index(i), value, fault))
		}
	}
	if r.Operator == "In" && len(r.Values) == 0 {
		m.add(field.Required(values, "the operator In needs at least one value"))
	}
	if _, err := strconv.ParseUint(strings.Join(r.Values, ","), 10, 63); err != nil &&
		slices.Contains(comparisons, r.Operator) {
		m.add(field.Invalid(values, strings.Join(r.Values, ", "), "the operator "+r.Operator+" needs one whole number"))
	}
	switch {
	case r.MinValues == nil:
	case *r.MinValues < 1 || *r.MinValues > 50:
		m.add(field.Invalid(path.Child("minValues"), *r.MinValues, "must be from 1 to 50"))
	case r.Operator == "In" && *r.MinValues > len(r.Values):
		m.add(field.Invalid(path.Child("minValues"), *r.MinValues, "must not be more than the number of values"))
	}
}

func (m *mistakes) checkDisruption(path *field.Path, d Disruption) {
	m.checkForm(path.Child("consolidateAfter"), d.ConsolidateAfter, durationOrNever)
	if d.ConsolidationPolicy != "" {
		m.checkChoice(path.Child("consolidationPolicy"), d.ConsolidationPolicy, policies)
	}
	for i, budget := range d.Budgets {
		at := path.Child("budgets").Index(i)
		m.checkForm(at.Child("nodes"), budget.Nodes, budgetNodes)
		m.checkForm(at.Child("schedule"), budget.Schedule, budgetSchedule)
		m.checkForm(at.Child("duration"), budget.Duration, budgetDuration)
		if (budget.Schedule == "") != (budget.Duration == "") {
			m.add(field.Required(at, "give both a schedule and a duration, or neither"))
		}
		for j, reason := range budget.Reasons {
			m.checkChoice(at.Child("reasons").Index(j), reason, reasons)
		}
	}
}

// ValidateTaints returns the mistakes in the taints that the nodes of a pool are to get.
func ValidateTaints(taints []v1.Taint, path *field.Path) field.ErrorList {
	var m mistakes
	for i, taint := range taints {
		m.add(metavalidation.ValidateLabelName(taint.Key, path.Index(i).Child("key"))...)
		for _, fault := range validation.IsValidLabelValue(taint.Value) {
			m.add(field.Invalid(path.Index(i).Child("value"), taint.Value, fault))
		}
		if taint.Effect == "" {
			m.add(field.Required(path.Index(i).Child("effect"), "write NoSchedule, PreferNoSchedule or NoExecute"))
		}
	}
	return m.ErrorList
}
