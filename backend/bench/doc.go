// Package bench has nothing but the benchmarks behind docs/performance.md. They run on Linux.
package bench
