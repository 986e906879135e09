// Package poolfile reads the user's pool file, which gives the limits of the pools that are not Karpenter's, and
// describes those that are scaled to zero.
package poolfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/karpenterapi"
	"github.com/schedlab/schedlab/backend/internal/overflow"
	"github.com/schedlab/schedlab/backend/manifest/yamldoc"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
)

// The limits of a pool file.
const (
	MaxBytes = 1 << 20
	maxPools = 1000
)

// Cluster is what a pool file is checked against.
type Cluster struct {
	Nodes []*v1.Node
	Setup autoscaling.Setup
}

// reader checks the pools of one file.
type reader struct {
	yamldoc.Reader
	doc     yamldoc.Document
	catalog *autoscaling.Catalog
	// withNodes and ofKarpenter are pools of the cluster, and seen are those of the file so far.
	withNodes, ofKarpenter, seen sets.Set[string]
}

// Read returns the pools in a file of YAML or JSON. Each mistake is reported with its line.
func Read(name string, data []byte, in Cluster) ([]autoscaling.Group, error) {
	if len(data) > MaxBytes {
		message := fmt.Sprintf("a pool file can have up to %d MiB", MaxBytes>>20)
		return nil, problem.Problems{{File: name, Message: message}}
	}
	r := newReader(in)
	var isParsed bool
	if r.doc, isParsed = r.ParseOne(name, data); !isParsed {
		return nil, r.Problems.Err()
	}
	fields, _ := r.doc.Value.(map[string]any)
	if r.doc.Field("kind") != "" {
		const message = "this is a manifest, and a pool file begins with \"pools:\"; apply a NodePool as a step"
		return nil, problem.Problems{r.doc.At("kind", message)}
	}
	if fields == nil {
		return nil, problem.Problems{r.doc.At("", `a pool file begins with the line "pools:", above the list of pools`)}
	}
	var file struct {
		Pools []autoscaling.Group `json:"pools"`
	}
	if !r.Decode(r.doc, &file) {
		return nil, r.Problems.ByLine().Err()
	}
	if len(file.Pools) > maxPools {
		return nil, problem.Problems{r.doc.At("pools", "a pool file can have up to %d pools", maxPools)}
	}
	for i, group := range file.Pools {
		written, _ := fields["pools"].([]any)[i].(map[string]any)
		r.checkGroup(field.NewPath("pools").Index(i), group, written["max"] != nil)
	}
	// A warning is about a repeated key or a slip in a unit, and neither is ever meant here.
	return file.Pools, slices.Concat(r.Problems, r.Warnings).ByLine().Err()
}

func newReader(in Cluster) *reader {
	r := &reader{
		catalog:     autoscaling.NewCatalog(in.Setup.Prices, in.Nodes),
		withNodes:   sets.New[string](),
		ofKarpenter: sets.New[string](),
		seen:        sets.New[string](),
	}
	for _, node := range in.Nodes {
		if pool := cluster.PoolOf(node); pool != "" {
			r.withNodes.Insert(pool)
		}
	}
	for _, pool := range in.Setup.DecodedPools() {
		r.ofKarpenter.Insert(pool.Metadata.Name)
	}
	return r
}

func (r *reader) refuse(path *field.Path, format string, args ...any) {
	r.Refuse(r.doc.At(path.String(), format, args...))
}

func (r *reader) checkGroup(path *field.Path, group autoscaling.Group, hasMax bool) {
	name := group.Name
	switch {
	case name == "":
		r.refuse(path, "the pool has no name")
		return
	case len(validation.IsValidLabelValue(name)) > 0:
		r.refuse(path.Child("name"), "%.80q cannot name a pool: use up to 63 letters, digits, dashes, dots and underscores",
			name)
		return
	case r.seen.Has(name):
		r.refuse(path.Child("name"), "pool %s is in the file twice", name)
	case r.ofKarpenter.Has(name):
		r.refuse(path.Child("name"), "pool %s is Karpenter's, so its limits are those of its NodePool; "+
			"to try others, apply the edited NodePool as a step", name)
	case !r.withNodes.Has(name):
		r.checkSizeIsKnown(path, group)
	}
	r.seen.Insert(name)
	switch {
	case !hasMax:
		r.refuse(path, "pool %s has no max, which is the most nodes that it may have", name)
	case group.Max < 0 || group.Max > model.MaxNodes:
		r.refuse(path.Child("max"), "the max of pool %s must be from 0 to %d", name, model.MaxNodes)
	case group.Min < 0 || group.Min > group.Max:
		r.refuse(path.Child("min"), "the min of pool %s must be from 0 to its max of %d", name, group.Max)
	}
	r.checkNodeFields(path, group)
}

// checkSizeIsKnown refuses a pool that has no node to copy, unless the file says what a new node would have.
func (r *reader) checkSizeIsKnown(path *field.Path, group autoscaling.Group) {
	_, isKnownType := r.catalog.Type(group.InstanceType)
	switch {
	case isKnownType, !group.Resources.Cpu().IsZero() && !group.Resources.Memory().IsZero():
	case len(group.Resources) > 0:
		r.refuse(path.Child("resources"), "the resources of pool %s need both cpu and memory", group.Name)
	case group.InstanceType != "":
		r.refuse(path.Child("instanceType"), "the size of %.80q is not known; give the pool resources with cpu and "+
			"memory, or first give a price file with the type's vCPUs and memory", group.InstanceType)
	default:
		others := sets.List(r.withNodes.Difference(r.ofKarpenter))
		r.refuse(path.Child("name"), "no node is in pool %s, so it needs an instanceType or resources%s",
			group.Name, problem.DidYouMean(group.Name, others))
	}
}

func (r *reader) checkNodeFields(path *field.Path, group autoscaling.Group) {
	mistakes := slices.Concat(
		metavalidation.ValidateLabels(group.Labels, path.Child("labels")),
		karpenterapi.ValidateTaints(group.Taints, path.Child("taints")))
	checkValue := func(at *field.Path, value string) {
		for _, fault := range validation.IsValidLabelValue(value) {
			mistakes = append(mistakes, field.Invalid(at, value, fault))
		}
	}
	checkValue(path.Child("instanceType"), group.InstanceType)
	for i, zone := range group.Zones {
		checkValue(path.Child("zones").Index(i), zone)
	}
	for _, name := range slices.Sorted(maps.Keys(group.Resources)) {
		r.checkResource(path.Child("resources").Key(string(name)), name, group)
	}
	for _, mistake := range mistakes {
		r.Refuse(r.doc.At(mistake.Field, "%s", mistake.Error()))
	}
	for _, tooLarge := range overflow.InNodeResources(path.Child("resources").String(), group.Resources) {
		r.Refuse(r.doc.At(tooLarge.Path, "%s", tooLarge.Message))
	}
}

// plainResources are the resources of a node whose names have no domain, apart from huge pages.
var plainResources = []string{"cpu", "memory", "pods", "ephemeral-storage"}

func (r *reader) checkResource(path *field.Path, name v1.ResourceName, group autoscaling.Group) {
	amount := group.Resources[name]
	isPlain := slices.Contains(plainResources, string(name)) || strings.HasPrefix(string(name), v1.ResourceHugePagesPrefix)
	isExtended := strings.Contains(string(name), "/") && len(validation.IsQualifiedName(string(name))) == 0
	switch {
	case !isPlain && !isExtended:
		r.refuse(path, "a node has no resource %.80q%s", name,
			problem.DidYouMean(string(name), append(plainResources, string(autoscaling.GPUResource))))
	case amount.Sign() < 0:
		r.refuse(path, "the %s of pool %s cannot be negative", name, group.Name)
	case name == v1.ResourceMemory && amount.CmpInt64(1<<20) < 0:
		r.refuse(path, "the memory of pool %s is %d bytes; give it a unit, as in 16Gi", group.Name, amount.Value())
	}
}
