// Package batch groups a stream's items, so that a burst of them costs few transactions.
package batch

import (
	"iter"
	"time"

	"golang.org/x/time/rate"
)

// After the first few batches of a burst there are only so many a second.
const (
	atOnce    = 50
	perSecond = 20
)

// Of yields what the channel delivers, until it is closed. Items wait for others only in a long burst, and briefly.
func Of[T any](items <-chan T, most int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		pace := rate.NewLimiter(perSecond, atOnce)
		for first := range items {
			if !yield(gather([]T{first}, items, most, pace.Allow())) {
				return
			}
		}
	}
}

func gather[T any](batch []T, items <-chan T, most int, hurry bool) []T {
	due := time.After(time.Second / perSecond)
	for len(batch) < most && (!hurry || len(items) > 0) {
		select {
		case item, open := <-items:
			if !open {
				return batch
			}
			batch = append(batch, item)
		case <-due:
			return batch
		}
	}
	return batch
}
