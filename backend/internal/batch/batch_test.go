package batch_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/schedlab/schedlab/backend/internal/batch"
)

func TestABurstIsGroupedAndNothingIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		items, sent := make(chan int), []int{}
		go func() {
			defer close(items)
			for i := range 5000 {
				sent = append(sent, i)
				items <- i
				time.Sleep(time.Millisecond)
			}
		}()
		batches := slices.Collect(batch.Of(items, 40))
		if !slices.Equal(slices.Concat(batches...), sent) {
			t.Error("the items changed on the way")
		}
		longest := slices.MaxFunc(batches, func(a, b []int) int { return len(a) - len(b) })
		if len(batches[0]) != 1 || len(longest) != 40 || len(batches) > 500 {
			t.Errorf("%d batches, the first of %d and the longest of %d", len(batches), len(batches[0]), len(longest))
		}
	})
}
