package fix

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/scheduler/internal/fixdraft"
)

// draft is a fix for a Pending pod that is being written down.
type draft struct {
	fixdraft.Draft
	// trial is the one that the fix's result is from.
	trial *trial
	// owner is the custom resource that controls the pods, or nil.
	owner *owner

	// effects are sentences on what the fix does to the cluster, and remarks those on how it is made.
	effects, remarks []string
	// cost is that of the nodes that the fix adds. It may be nil.
	cost *autoscaling.Cost
	// editedNodes are the nodes that the script edits, by name.
	editedNodes map[string]*editedNode
	// workloadChanged means that the trial's copy of the workload is to be written, once, after all changes.
	workloadChanged bool
}

// editedNode is a node with all the edits so far, and the position of its document in the script.
type editedNode struct {
	node     *v1.Node
	document int
}

// addEffect adds a sentence, unless it is empty or there already.
func (d *draft) addEffect(sentence string) {
	if sentence != "" && !slices.Contains(d.effects, sentence) {
		d.effects = append(d.effects, sentence)
	}
}

func (d *draft) addRemark(sentence string) {
	if !slices.Contains(d.remarks, sentence) {
		d.remarks = append(d.remarks, sentence)
	}
}

// create writes a new object into the step and the diffs. The caller adds the command.
func (d *draft) create(object runtime.Object) {
	written := writer.AsWritten(writer.ToUnstructured(object))
	d.Script.Create(written)
	d.AddDiff("created", nil, written)
}

// editNode writes an edit of a node into the step. All edits of one node share one document, because a step applies
// only the last document for each object.
func (d *draft) editNode(original *v1.Node, edit func(*v1.Node)) {
	edited := d.editedNodes[original.Name]
	if edited == nil {
		edited = &editedNode{node: original.DeepCopy(), document: len(d.Script)}
		d.editedNodes[original.Name] = edited
		d.Script = append(d.Script, "")
	}
	edit(edited.node)
	var rewritten writer.Script
	rewritten.Edit(fixdraft.Editable(original), fixdraft.Editable(edited.node))
	d.Script[edited.document] = rewritten[0]
}

// recreate writes a change that needs a new object of the same name.
func (d *draft) recreate(before, after metav1.Object) {
	d.Edit("replaced", before, after)
	old := fixdraft.Editable(before)
	patch := d.MergePatch(old, writer.AsWrittenWithOwners(writer.ToUnstructured(after.(runtime.Object))), before)
	d.addReplaceCommand(strings.ToLower(old.GetKind()), before, []string{"-p", patch})

	if finalizers := slices.DeleteFunc(slices.Clone(before.GetFinalizers()), isOwnFinalizer); len(finalizers) > 0 {
		d.addRemark("In a real cluster the command waits until whatever set the finalizer " + phrase.List(finalizers) +
			" lets it go.")
	}
	if owner := metav1.GetControllerOfNoCopy(before); owner != nil {
		if owner.Kind == "CronJob" {
			d.addEffect("A CronJob counts only the Jobs that it started as active, " +
				"so its next run may start beside the new Job.")
		}
		d.addRemark(owner.Kind + " " + owner.Name + " owns it, so make the change there too.")
	}
	d.warnOfManager(old.GetKind(), before)
}

// isOwnFinalizer reports whether the finalizer is the one that every claim has. It holds no claim of a Pending pod.
func isOwnFinalizer(finalizer string) bool { return finalizer == "kubernetes.io/pvc-protection" }

// addReplaceCommand adds the command that deletes an object and creates a patched copy. It first saves the copy in a
// file, in case creating it fails.
func (d *draft) addReplaceCommand(kind string, object metav1.Object, patchFlags []string, replaceFlags ...string) {
	file := "./" + object.GetName() + ".fixed.json"
	d.Commands = append(d.Commands, fmt.Sprintf("%s | %s > %s && %s",
		fixdraft.Kubectl("-n", object.GetNamespace(), "get", kind, object.GetName(), "-o", "json"),
		fixdraft.Kubectl(append([]string{"patch", "--local", "-f", "-", "-o", "json"}, patchFlags...)...),
		shellescape.Quote(file),
		fixdraft.Kubectl(slices.Concat([]string{"replace", "--force"}, replaceFlags, []string{"-f", file})...)))
}
