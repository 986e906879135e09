package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

// family is a process and all its descendants. One that ends meanwhile counts as nothing.
func family(pid int) []int {
	pids := []int{pid}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			number, _ := strconv.Atoi(child)
			pids = append(pids, family(number)...)
		}
	}
	return pids
}

// sum adds up what read finds in one file of each process.
func sum(pids []int, file string, read func(text string) float64) (total float64) {
	for _, pid := range pids {
		if text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file)); err == nil {
			total += read(string(text))
		}
	}
	return total
}

func megabytes(pids []int, file, field string) float64 {
	return sum(pids, file, func(text string) (kibibytes float64) {
		_, figure, _ := strings.Cut(text, "\n"+field+":")
		_, _ = fmt.Sscan(figure, &kibibytes)
		return kibibytes
	}) * 1024 / 1e6
}

// proportional is the family's memory, with the pages of the shared binary and of other mapped files counted once.
func proportional(pid int) float64 { return megabytes(family(pid), "smaps_rollup", "Pss") }

// anonymous is the memory that no file backs, which is quick to read.
func anonymous(pids ...int) float64 { return megabytes(pids, "status", "RssAnon") }

// peak follows the family's anonymous memory until what it returns is called.
func peak(pid int) func() float64 {
	var most float64
	var sampling sync.WaitGroup
	stop := make(chan struct{})
	sampling.Go(func() {
		for pause := 10 * time.Millisecond; ; pause = min(pause+time.Millisecond, time.Second/2) {
			most = max(most, anonymous(family(pid)...))
			select {
			case <-stop:
				return
			case <-time.After(pause):
			}
		}
	})
	return func() float64 {
		close(stop)
		sampling.Wait()
		return most
	}
}

// idlePercent is how much of one core the family uses in that time.
func idlePercent(pid int, period time.Duration) float64 {
	const ticksPerSecond = 100
	ticks := func() float64 {
		return sum(family(pid), "stat", func(text string) float64 {
			fields := strings.Fields(text[strings.LastIndex(text, ")"):])
			user, _ := strconv.ParseFloat(fields[12], 64)
			system, _ := strconv.ParseFloat(fields[13], 64)
			return user + system
		})
	}
	before := ticks()
	time.Sleep(period)
	return 100 * (ticks() - before) / ticksPerSecond / period.Seconds()
}
