package e2e_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schedlab/schedlab/backend/manifest/sample"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/testkit/want"
)

// The tests in this file put the word "acme" into every name, and then look for it in reports with pseudonyms.

// acmeInContext finds the word, with what comes before it.
var acmeInContext = regexp.MustCompile(`(?i).{0,60}acme\w*`)

// wantNoAcmeInReports reads every format of the whole session and of each scope. It reads the whole session with fixes
// too.
func (w workdir) wantNoAcmeInReports(scopes ...[]string) {
	w.t.Helper()
	var requests [][]string
	for _, format := range []string{"text", "json", "html", "md", "csv", "scores-csv"} {
		whole := []string{"report", "--pseudonyms", "-o", format}
		requests = append(requests, whole)
		for _, scope := range scopes {
			requests = append(requests, slices.Concat(whole, scope))
		}
		if format == "html" {
			requests = append(requests, slices.Concat(whole, []string{"--summary"}))
		}
		if !strings.HasSuffix(format, "csv") {
			requests = append(requests, slices.Concat(whole, []string{"--fixes"}))
		}
	}
	for _, args := range requests {
		if leaks := acmeInContext.FindAllString(w.run(args...), 5); len(leaks) > 0 {
			w.t.Errorf("%v gives away %q", args, leaks)
		}
	}
	wantIn(w.t, w.run("report"), "acme")
}

// nameOrPseudonym matches a name that has acme in it, with any prefix of Kubernetes' own, or a pseudonym.
var nameOrPseudonym = regexp.MustCompile(
	`(?:[\w.-]*(?:kubernetes|k8s)\.io/)?[\w.-]*acme(?:[\w.-]*\w)?|[a-z]+-[0-9a-f]{10}\b`)

// withoutNames puts X for each name and each pseudonym, and undoes the wrapping of lines.
func withoutNames(text string) string {
	// The ending of a file that is named after an object is no part of the name.
	text = strings.ReplaceAll(text, ".fixed.json", " .fixed.json")
	return unwrapped(nameOrPseudonym.ReplaceAllString(text, "X"))
}

// wantFixesAndFindingsWithPseudonyms checks that these lose their names and nothing else, and that their pseudonyms
// match those in the rest of the report.
func (w workdir) wantFixesAndFindingsWithPseudonyms() {
	w.t.Helper()
	plain := w.report("report")
	hidden := w.report("report", "--pseudonyms")
	if len(hidden.Findings) != len(plain.Findings) {
		w.t.Fatalf("%d of %d findings are left", len(hidden.Findings), len(plain.Findings))
	}
	for i, finding := range hidden.Findings {
		wantIn(w.t, withoutNames(report.AnswerText(finding)), withoutNames(report.AnswerText(plain.Findings[i])))
	}
	drained := strings.TrimPrefix(hidden.Findings[0].Title, "Drain ")
	if !slices.ContainsFunc(hidden.Nodes, func(node report.Node) bool { return node.Name == drained }) {
		w.t.Errorf("the finding is about %s, which is no node of the report", drained)
	}

	plainPod := w.report("report", "--pod", "acmepicky", "--fixes").Pods[0]
	hiddenPod := w.report("report", "--pod", "acmepicky", "--fixes", "--pseudonyms").Pods[0]
	wantIn(w.t, withoutNames(report.FixesText(hiddenPod.Remedies)), withoutNames(report.FixesText(plainPod.Remedies)))
	ofThePod := hiddenPod.Remedies.Fixes[1] // the first fix adds a node
	wantIn(w.t, ofThePod.Commands, "get pod "+hiddenPod.Name)
	wantIn(w.t, ofThePod.Manifest, "name: "+hiddenPod.Name)
}

// confidential has acme in every name, also in the names of things that do not exist.
const confidential = `
{apiVersion: schedlab/v1, kind: AddNodes, name: acmenode, count: 2, zones: [acmezone],
  labels: [acme.example/acmekey=acmevalue, node.kubernetes.io/instance-type=acmetype],
  resources: {acme.example/acmechip: 1}}
---
{apiVersion: schedlab/v1, kind: AddNodes, name: acmetainted,
  taints: ["acmetaint=acmeteam:NoSchedule", "node-role.kubernetes.io/acmerole:NoSchedule",
  "node.kubernetes.io/acmepci:NoSchedule"],
  labels: [acme.example.node-restriction.kubernetes.io/acmefence=true, topology.kubernetes.io/acmerack=acmerow,
  acme.k8s.io/acmetier=1, node.kubernetes.io/instance-type=acmetype]}
---
{apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration,
  profiles: [{schedulerName: default-scheduler}, {schedulerName: acmeprofile}],
  extenders: [{urlPrefix: "http://acmehost.invalid/acmepath", filterVerb: filter}]} # acmecomment
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: acmens, name: acmeclaim},
  spec: {storageClassName: acmeclass, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: acmens, name: acmeapi},
  spec: {replicas: 3, selector: {matchLabels: {app: acmeapp}}, template: {metadata: {labels: {app: acmeapp},
  annotations: {acme.example/acmenote: "acmeline one\nacmeline two"}},
  spec: {schedulerName: acmeprofile, containers: [{name: acmecontainer, image: acmeregistry.example/acmeimage,
  args: [--acmeflag], env: [{name: acmevariable, value: acmesecret}],
  resources: {limits: {acme.example/acmechip: 1}}}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: acmestuck},
  spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}},
  spec: {priorityClassName: acmepriority, containers: [{name: c, image: i}]}}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: acmefull, name: acmequota}, spec: {hard: {pods: 0}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: acmefull, name: acmerefused},
  spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}},
  spec: {containers: [{name: c, image: i}]}}}}
`

func TestPseudonymsHideEveryNameAndStayTheSame(t *testing.T) {
	t.Parallel()
	w := newWorkdir(t)
	w.write("notes.txt", "acmenote")
	w.write("in.yaml", confidential+
		sample.Pod("acmepicky", "1",
			"nodeSelector: {acme.example/acmekey: acmeother}, tolerations: [{key: acmetaint, value: acmewrong}]")+
		sample.Pod("acmegated", "1", "schedulingGates: [{name: acme.example/acmegate}]")+
		sample.Pod("acmeorphan", "1", "schedulerName: acmeabsent")+
		sample.Pod("acmens/acmebare", "100m", "")+
		sample.Pod("acmelost", "1", mounting("acmemissing"))+
		sample.Pod("acmens/acmedb", "1", mounting("acmeclaim")))
	w.run("run", "--session", "acmesession", "in.yaml")
	w.run("session", "notes", "acmesession", "notes.txt")
	w.write("more.yaml", sample.Pod("acmeimagined", "1", "nodeSelector: {acme.example/acmeunseen: acmenowhere}"))
	for _, question := range []string{"drain acmenode-1", "sweep", "fit more.yaml", "fixes acmepicky"} {
		w.run(strings.Fields("whatif " + question + " --keep")...)
	}
	w.wantNoAcmeInReports(
		[]string{"-n", "acmens"}, []string{"-n", "acmens", "--workload", "acmeapi"}, []string{"--pod", "acmepicky"})
	wantIn(t, withoutNames(w.run("report", "--summary", "--pseudonyms")), "Affects X (X)")
	w.wantReportAsDocumented("--pseudonyms", "--fixes")
	w.wantFixesAndFindingsWithPseudonyms()

	ofWorkload := []string{"report", "--pseudonyms", "-n", "acmens", "--workload", "deployment/acmeapi"}
	before := w.report(ofWorkload...)
	w.run("run", "--session", "acmesession", "delete:pod/acmepicky", "add-nodes:small=1")
	after := w.report(ofWorkload...)
	want.Equal(t, "the workload's pods before the change", len(before.Pods), 3)
	want.Equal(t, "the workload's pods after the change", len(after.Pods), 3)
	want.Equal(t, "the pseudonym of a pod", after.Pods[0].Name, before.Pods[0].Name)
	want.Equal(t, "the pseudonym of the scope", after.Scope, before.Scope)
	want.Equal(t, "the problems of other workloads", len(after.Workloads), 0)

	if ofPod := w.report("report", "--pod", "acmens/acmedb"); len(ofPod.Pods) != 1 || ofPod.Notes != "acmenote" {
		t.Errorf("the pod's report is %+v", ofPod)
	}
	wantIn(t, w.refusal("report", "--workload", "acmeapo", "-n", "acmens"), `did you mean "acmeapi"?`)
}

// confidentialDump has acme in strings that only a source cluster can set, and that no API server has checked.
const confidentialDump = `
{apiVersion: v1, kind: Node, metadata: {name: acmenode, uid: acmenodeuid, labels: {kubernetes.io/os: acmeos}},
  spec: {providerID: "aws:///acmezone/acmeinstance", taints: [{key: acmetaint, effect: NoSchedule}]},
  status: {allocatable: {cpu: 1, pods: 9, kubernetes.io/acmechip: 1},
  nodeInfo: {kubeletVersion: v1.33.4-acmevendor.1}, conditions: [{type: Ready, status: "True"}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: acmepod, uid: acmepoduid,
  ownerReferences: [{apiVersion: acme.example/v1, kind: AcmeSet, name: acmeset, uid: acmesetuid, controller: true}]},
  spec: {containers: [{name: acmecontainer, image: acmeimage}]},
  status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: AcmeReason,
  message: "0/1 nodes are available: 1 acmeplugin says acmeno."}]}}
---
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: acmerefused, uid: acmerefuseduid},
  spec: {replicas: 1, selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}},
  status: {conditions: [{type: ReplicaFailure, status: "True",
  message: 'admission webhook "acmehook" denied the request: acmeregistry is acmebad'}]}}
`

func TestPseudonymsHideWhatOnlyAnImportHas(t *testing.T) {
	t.Parallel()
	w := newWorkdir(t)
	w.write("acmedump.yaml", confidentialDump)
	w.run("import", "--from", "acmedump.yaml")
	w.wantNoAcmeInReports([]string{"--workload", "acmeset/acmeset"})
	wantIn(t, withoutNames(w.run("report", "--pseudonyms")),
		"(Kubernetes v1.33.4)", "default/X (X X)", `admission webhook "X" denied the request`)
}
