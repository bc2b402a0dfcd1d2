package main

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// sample is one run of one side.
type sample struct {
	Rate, Allocs float64
	// Skipped says that its server is not installed.
	Skipped bool
	P99     time.Duration
}

// Reading the clock around every operation would blur the fastest cases. The
// stride is odd, so that it does not fall in step with a batch.
const timeEvery = 7

func measure(client func() operation, clients int, duration time.Duration) (sample, error) {
	operations := make([]operation, clients)
	for i := range operations {
		operations[i] = client()
	}
	latencies := make([][]time.Duration, clients)
	var done atomic.Int64
	var stop atomic.Bool
	var group errgroup.Group
	var before, after runtime.MemStats

	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	defer time.AfterFunc(duration, func() { stop.Store(true) }).Stop()
	for i, operate := range operations {
		group.Go(func() (err error) {
			n := 0
			for ; err == nil && (n == 0 || !stop.Load()); n++ {
				if n%timeEvery != 0 {
					err = operate()
					continue
				}
				began := time.Now()
				err = operate()
				latencies[i] = append(latencies[i], time.Since(began))
			}
			done.Add(int64(n))
			return err
		})
	}
	err := group.Wait()
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)

	timed := slices.Concat(latencies...)
	slices.Sort(timed)
	return sample{
		Rate:   float64(done.Load()) / elapsed.Seconds(),
		Allocs: float64(after.Mallocs-before.Mallocs) / float64(done.Load()),
		P99:    timed[len(timed)*99/100],
	}, err
}
