package sessionfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/compare"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/manifest/schedulerconfig"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/store"
)

// OwnWork says what the session holds that the user has made, and that a reset or a discard would take away.
func (r *Reader) OwnWork() (model.OwnWork, error) {
	inCluster, clusterErr := r.HasOwnCluster()
	notes, notesErr := r.Notes()
	snapshots, snapshotsErr := r.Snapshots()
	findings, findingsErr := r.Findings()
	hasFiles, filesErr := r.hasGroupsOrPrices()
	hasRecords := notes != "" || len(snapshots) > 0 || len(findings) > 0 || hasFiles
	work := model.OwnWork{Cluster: inCluster, Records: hasRecords}
	return work, errors.Join(clusterErr, notesErr, snapshotsErr, findingsErr, filesErr)
}

// HasOwnCluster reports whether any object or scheduler setting comes from the user, and not from a lesson.
// It looks at the objects themselves, so that it also sees what kubectl has done.
func (r *Reader) HasOwnCluster() (bool, error) {
	state := r.State()
	if state.Lesson != nil {
		digest, err := r.Digest()
		return digest != state.Lesson.Digest, err
	}
	if !state.Blank || cmp.Or(state.Settings.ID, schedulerconfig.DefaultPreset) != schedulerconfig.DefaultPreset {
		return true, nil
	}
	return r.hasObjects()
}

// IsUnused reports whether deleting the file would lose nothing, not even a class or a quota that kubectl made.
// A file that cannot be read counts as used.
func (r *Reader) IsUnused() bool {
	checkpoints, checkpointsErr := r.checkpoints()
	notes, notesErr := r.Notes()
	hasFiles, filesErr := r.hasGroupsOrPrices()
	if !r.State().Blank || len(checkpoints) > 0 || notes != "" || hasFiles {
		return false
	}
	found, objectsErr := r.hasObjects()
	return !found && errors.Join(checkpointsErr, notesErr, filesErr, objectsErr) == nil
}

// hasObjects reports whether the cluster has more than Kubernetes puts into every one.
func (r *Reader) hasObjects() (bool, error) {
	found := false
	err := r.store.Objects(func(o store.Object) error {
		system := slices.Contains(cluster.SystemNamespaces, strings.TrimPrefix(o.Key, kinds.Namespace.EtcdPrefix))
		if !system && !kinds.IsSystemKey(o.Key) {
			found = true
		}
		return nil
	})
	return found, err
}

// Digest returns a text that identifies the present objects and settings.
func (r *Reader) Digest() (string, error) {
	present, err := r.ContentsOf("")
	if err != nil {
		return "", err
	}
	return compare.Digest(present)
}
