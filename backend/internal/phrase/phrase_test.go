package phrase_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedlab/schedlab/backend/internal/phrase"
)

func TestAmountsReadAsInManifests(t *testing.T) {
	for want, got := range map[string]string{
		"280m": phrase.Amount("cpu", 280), "2.08": phrase.Amount("cpu", 2080), "3": phrase.Amount("example.com/gpu", 3),
		"3584Mi": phrase.Amount("memory", 3584<<20), "10Gi": phrase.Amount("memory", 10<<30), "1 byte": phrase.Amount("memory", 1),
		"953.67Mi": phrase.Amount("memory", 1e9), "a, b and 2 more": phrase.List([]string{"a", "b", "c", "d"}),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAmountsParseBack(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		n := 1024 + random.Int64N(1<<(11+random.IntN(35)))
		cpu, memory := resource.MustParse(phrase.Amount("cpu", n)), resource.MustParse(phrase.Amount("memory", n))
		if cpu.MilliValue() != n || math.Abs(float64(memory.Value()-n))/float64(n) > 0.006 {
			t.Fatalf("%d is written as %v CPU and %v memory", n, &cpu, &memory)
		}
	}
}
