package store_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, how func(string) (*store.Store, error), path string) *store.Store {
	t.Helper()
	s, err := how(path)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func save(s *store.Store, a wire.Attempt, position int64) error {
	return s.SaveAttempts([]wire.Attempt{a}, func(wire.Attempt) int64 { return position })
}

func TestAReaderSeesWhatTheWriterSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "näme with ?#% in it.schedlab")
	writer := open(t, store.Open, path)
	reader := open(t, store.OpenReadOnly, path)
	random, want, wantDeparted := rand.New(rand.NewPCG(3, 4)), map[string]string{}, []string{}
	for round := range 50 {
		var changes []store.Object
		for i := range 10 {
			change := store.Object{Key: []string{store.PodPrefix, "/registry/minions/"}[random.IntN(2)] + fmt.Sprint(random.IntN(8))}
			if last, exists := want[change.Key]; random.IntN(3) > 0 {
				change.Value = fmt.Appendf(nil, "\x00%d.%d", round, i)
				want[change.Key] = string(change.Value)
			} else if delete(want, change.Key); exists && strings.HasPrefix(change.Key, store.PodPrefix) {
				wantDeparted = append(wantDeparted, last)
			}
			changes = append(changes, change)
		}
		check(t, writer.SaveObjects(changes))
	}
	got, departed := map[string]string{}, []string{}
	check(t, reader.Objects(func(o store.Object) error { got[o.Key] = string(o.Value); return nil }))
	check(t, reader.DepartedPods(func(o store.Object) error { departed = append(departed, string(o.Value)); return nil }))
	if diff := cmp.Diff(want, got) + cmp.Diff(wantDeparted, departed); diff != "" {
		t.Error(diff)
	}
	if reader.SetSetting("a", 1) == nil {
		t.Error("the reader can write")
	}
}

func TestOnlyRepeatsInARowAreFolded(t *testing.T) {
	s := open(t, store.Open, filepath.Join(t.TempDir(), "s"))
	for i, digest := range []uint64{1 << 63, 1 << 63, 1 << 63, 2, 1 << 63} {
		for _, pod := range []string{"a", "b"} {
			check(t, save(s, wire.Attempt{PodUID: pod, Outcome: "unschedulable", UnixNano: int64(i), Digest: digest, Blob: []byte{1}}, 0))
		}
	}
	runs, err := s.Runs("a")
	check(t, err)
	var got [][3]int64
	for _, run := range runs {
		got = append(got, [3]int64{run.First.UnixNano(), run.Last.UnixNano(), int64(run.Repeats)})
	}
	count, err := s.AttemptCount()
	if diff := cmp.Diff([][3]int64{{0, 2, 3}, {3, 3, 1}, {4, 4, 1}}, got); diff != "" || count != 10 || err != nil {
		t.Errorf("%d attempts, %v, first, last and repeats:\n%s", count, err, diff)
	}
}

func TestPodsComeInTheOrderInWhichTheyWereFirstTried(t *testing.T) {
	s := open(t, store.Open, filepath.Join(t.TempDir(), "s.schedlab"))
	for _, a := range []wire.Attempt{
		{PodUID: "refused", Outcome: "unschedulable", UnixNano: 2, Blob: []byte{1}},
		{PodUID: "slow-to-bind", Outcome: "refused", UnixNano: 1, Blob: []byte{1}},
		{PodUID: "slow-to-bind", Outcome: "failed", UnixNano: 3, Digest: 1, Blob: []byte{1}},
	} {
		check(t, save(s, a, 0))
	}
	uids, err := s.TriedPods()
	if check(t, err); !slices.Equal(uids, []string{"slow-to-bind", "refused"}) {
		t.Errorf("the order is %v", uids)
	}
}

func TestOtherFilesAreRefusedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	execute := func(name, statement string) {
		db, err := sql.Open("sqlite3", filepath.Join(dir, name))
		check(t, err)
		_, err = db.Exec(statement)
		check(t, err)
		check(t, db.Close())
	}
	newer, err := store.Open(filepath.Join(dir, "newer"))
	check(t, err)
	check(t, newer.Close())
	execute("newer", "PRAGMA user_version = 99")
	execute("foreign", "CREATE TABLE recipes (name)")
	check(t, os.WriteFile(filepath.Join(dir, "text"), []byte(strings.Repeat("kind: Pod\n", 99)), 0o600))

	for name, want := range map[string]string{"newer": "upgrade Schedlab", "foreign": "not a Schedlab session", "text": "not a Schedlab session"} {
		path := filepath.Join(dir, name)
		before, err := os.ReadFile(path)
		check(t, err)
		for _, how := range []func(string) (*store.Store, error){store.Open, store.OpenReadOnly} {
			if _, err := how(path); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", name, err, want)
			}
		}
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
			t.Errorf("%s was changed, or %v", name, err)
		}
	}
}
