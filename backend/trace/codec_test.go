package trace_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/randfill"

	"github.com/schedlab/schedlab/backend/trace"
)

// randomAttempt fills every field, and then makes the parallel lists agree.
func randomAttempt(seed int64) *trace.Attempt {
	a := &trace.Attempt{}
	randfill.NewWithSeed(seed).NilChance(0.2).NumElements(1, 3).Fill(a)
	a.Version = trace.Version
	a.Clock.Steps, a.Clock.Extenders = make([]time.Duration, len(a.Steps)), make([]time.Duration, len(a.Extenders))
	if s := a.Scoring; s != nil {
		for i := range s.Columns {
			s.Columns[i].Raw = append(s.Columns[i].Raw, 1, 2, 3)[:len(s.Nodes)]
			s.Columns[i].Normalized = append(s.Columns[i].Normalized, 4, 5, 6)[:len(s.Nodes)]
		}
	}
	return a
}

func encode(t *testing.T, a *trace.Attempt) ([]byte, uint64) {
	t.Helper()
	blob, digest, err := trace.Encode(a)
	if err != nil {
		t.Fatal(err)
	}
	return blob, digest
}

func TestRoundTrip(t *testing.T) {
	for seed := range int64(200) {
		want := randomAttempt(seed)
		want.Message += "\xff" // a plugin's words need not be UTF-8
		blob, _ := encode(t, want)
		got, err := trace.Decode(blob)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("seed %d: %v\n%s", seed, err, diff)
		}
	}
}

func TestDigestCoversAllButTime(t *testing.T) {
	a := randomAttempt(1)
	_, first := encode(t, a)
	a.Clock.StartUnixNano++
	a.Clock.Total++
	_, later := encode(t, a)
	a.Pod.Priority++
	if _, changed := encode(t, a); later != first || changed == first {
		t.Errorf("digests: first %x, later %x, changed %x", first, later, changed)
	}
}

func TestDamageIsNoticed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range int64(200) {
		want := randomAttempt(seed)
		blob, _ := encode(t, want)
		if _, err := trace.Decode(blob[:random.IntN(len(blob))]); err == nil {
			t.Fatalf("seed %d: a cut blob decodes", seed)
		}
		blob[random.IntN(len(blob))] ^= 1 << random.IntN(8)
		if got, err := trace.Decode(blob); err == nil && !cmp.Equal(want, got, cmpopts.EquateEmpty()) {
			t.Fatalf("seed %d: a flipped bit gives another attempt", seed)
		}
	}
	uneven, _ := encode(t, &trace.Attempt{Scoring: &trace.Scoring{Nodes: []string{"a"}, Columns: []trace.ScoreColumn{{}}}})
	for want, blob := range map[string][]byte{"upgrade Schedlab": {trace.Version + 1}, "do not match its nodes": uneven} {
		if _, err := trace.Decode(blob); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
