package chart

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"
	"sigs.k8s.io/yaml"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/problem"
)

// capabilitiesOf returns what templates are told about a cluster of that version, which may be empty.
// Helm's own default lists every API version that there ever was, so charts would choose removed ones.
func capabilitiesOf(kubeVersion string) *common.Capabilities {
	capabilities := common.DefaultCapabilities.Copy()
	if parsed, err := common.ParseKubeVersion(kubeVersion); err == nil {
		capabilities.KubeVersion = *parsed
	}
	served := []string{
		"apiregistration.k8s.io/v1", "apiregistration.k8s.io/v1/APIService",
		"apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1/CustomResourceDefinition",
	}
	for gvk := range builtin.Scheme().AllKnownTypes() {
		isStable := strings.Trim(gvk.Version, "0123456789") == "v"
		if isStable {
			apiVersion := gvk.GroupVersion().String()
			served = append(served, apiVersion, apiVersion+"/"+gvk.Kind)
		}
	}
	slices.Sort(served)
	capabilities.APIVersions = slices.Compact(served)
	return capabilities
}

// definedAPIVersions returns what the files in crds/ serve, since Helm installs those before it renders.
func (r *renderer) definedAPIVersions() []string {
	var served []string
	for _, file := range r.chart.CRDObjects() {
		for _, text := range releaseutil.SplitManifests(string(file.File.Data)) {
			var definition struct {
				Spec struct {
					Group    string
					Names    struct{ Kind string }
					Versions []struct{ Name string }
				}
			}
			_ = yaml.Unmarshal([]byte(text), &definition) // the reader of the step reports a mistake, with its line
			for _, version := range definition.Spec.Versions {
				apiVersion := definition.Spec.Group + "/" + version.Name
				served = append(served, apiVersion, apiVersion+"/"+definition.Spec.Names.Kind)
			}
		}
	}
	return served
}

// apiVersionTest matches a template's test for an API version, and captures that and its group.
var apiVersionTest = regexp.MustCompile(`APIVersions\.Has\s+"(([^"/]+\.[^"/]+)/[^"]+)"`)

// apiVersionWarnings returns one warning for all the API versions that templates test for, and that the real cluster
// may have although the chart was not told of them.
func (r *renderer) apiVersionWarnings() problem.Problems {
	var missing []string
	for _, template := range r.templates {
		for _, match := range apiVersionTest.FindAllStringSubmatch(string(template.Data), -1) {
			apiVersion, group := match[1], match[2]
			isBuiltIn := builtin.Scheme().IsGroupRegistered(group) || group == "apiextensions.k8s.io" ||
				group == "apiregistration.k8s.io"
			if !isBuiltIn && !r.capabilities.APIVersions.Has(apiVersion) {
				missing = append(missing, apiVersion)
			}
		}
	}
	if len(missing) == 0 {
		return nil
	}
	slices.Sort(missing)
	missing = slices.Compact(missing)
	message := fmt.Sprintf("the chart tests for %s, and is rendered as if the cluster lacked %s; otherwise add "+
		"--api-versions %s", phrase.Every(missing), phrase.Agree(len(missing), "it", "them"), strings.Join(missing, ","))
	return problem.Problems{{File: r.Path, Message: message}}
}
