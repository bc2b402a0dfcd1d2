package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
)

var backlogSize = flag.Int("backlog", 1_000_000, "`events` that webhook_backlog and webhook_drain queue first")

func backlogBenchmarks(storeName string, open storeOpener) []benchmark {
	return []benchmark{
		{
			name: "webhook_backlog", store: storeName, clients: 64, large: true, slow: true, peerName: "idem from an empty queue, with the receiver up",
			ours: relayOn(open, (*relay).backedUp), peer: relayOn(open, (*relay).healthy),
		},
		{
			name: "webhook_drain", store: storeName, clients: 64, large: true, slow: true, peerName: "idem taking events in, with the receiver down",
			ours: relayOn(open, (*relay).draining), peer: relayOn(open, (*relay).down),
		},
	}
}

// relay is an inbox that delivers as the binary does, to a receiver in this process.
type relay struct {
	*fixture
	inbox      *inbox.Inbox
	receiverUp atomic.Bool
	// delivered has a token for each event that the receiver took, as far as there is room.
	delivered chan struct{}

	// busy counts the operations under way, and worked is how long the workers have run.
	busy, worked atomic.Int64
	wake         chan struct{}
}

func relayOn(open storeOpener, play func(*relay) (func() operation, error)) setup {
	return func(s *fixture) (func() operation, error) {
		if *backlogSize < 1 {
			return nil, errors.New("-backlog must be at least 1")
		}
		r := &relay{fixture: s, delivered: make(chan struct{}, *backlogSize), wake: make(chan struct{}, 1)}
		deliver, err := event.Deliver(event.Endpoint{URL: "http://shop.example/events", Secrets: []string{"whsec_YmVuY2htYXJrIHNlY3JldA=="}, Transport: r})
		if err != nil {
			return nil, err
		}
		r.inbox, err = openInbox(s, open, deliver)
		if err != nil {
			return nil, err
		}
		var shifts sync.WaitGroup
		shifts.Go(r.workWhileBusy)
		s.cleanup(func() { close(r.wake); shifts.Wait() })
		return play(r)
	}
}

// RoundTrip is the receiver, which answers at once.
func (r *relay) RoundTrip(request *http.Request) (*http.Response, error) {
	status := http.StatusServiceUnavailable
	if r.receiverUp.Load() {
		status = http.StatusOK
		signal(r.delivered)
	}
	return &http.Response{StatusCode: status, Body: http.NoBody}, request.Body.Close()
}

func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// workWhileBusy rests the workers between runs, when they would slow the other side and get
// ahead unmeasured.
func (r *relay) workWhileBusy() {
	for range r.wake {
		if r.busy.Load() == 0 {
			continue
		}
		ctx, rest := context.WithCancel(context.Background())
		go func() {
			defer rest()
			for idle := 0; idle < 2; time.Sleep(5 * time.Millisecond) {
				if idle++; r.busy.Load() > 0 {
					idle = 0
				}
			}
		}()
		began := time.Now()
		r.inbox.Run(ctx)
		r.worked.Add(int64(time.Since(began)))
	}
}

func (r *relay) withWorkers(operate operation) operation {
	return func() error {
		r.busy.Add(1)
		defer r.busy.Add(-1)
		signal(r.wake)
		return operate()
	}
}

func (r *relay) sender() operation {
	return r.withWorkers(stripeSender(r.fixture, r.inbox.Handler("stripe")))
}

func (r *relay) down() (func() operation, error) { return r.sender, nil }

func (r *relay) healthy() (func() operation, error) {
	r.receiverUp.Store(true)
	return r.sender, nil
}

// fill queues the backlog, and returns the rate at which it arrived.
func (r *relay) fill() (rate float64, err error) {
	began := time.Now()
	err = repeat(r.sender, *backlogSize)
	return float64(*backlogSize) / time.Since(began).Seconds(), err
}

func (r *relay) backedUp() (func() operation, error) {
	empty := heapInUse()
	_, err := r.fill()
	full := heapInUse()
	r.cleanup(func() {
		log.Printf("  heap in use: %.1f MiB when empty, %.1f with %d events queued, %.1f at the end", empty, full, *backlogSize, heapInUse())
	})
	return r.sender, err
}

func heapInUse() (mebibytes float64) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapInuse) / (1 << 20)
}

// draining counts a delivery as an operation. The runs see only the start of the drain, so it
// finishes afterwards, and logs the rate of the whole.
func (r *relay) draining() (func() operation, error) {
	arrived, err := r.fill()
	if err != nil {
		return nil, err
	}
	time.Sleep(time.Second) // the workers come to rest, and the pause for a receiver that is down ends
	r.worked.Store(0)
	r.receiverUp.Store(true)

	var taken atomic.Int64
	take := r.withWorkers(func() error {
		if taken.Add(1) > int64(*backlogSize) {
			return errors.New("the backlog ran out: raise -backlog, or lower -time or -rounds")
		}
		<-r.delivered
		return nil
	})
	r.cleanup(func() {
		time.Sleep(time.Second)
		earlier, began := time.Duration(r.worked.Load()), time.Now()
		r.busy.Add(1)
		for err == nil {
			err = take()
		}
		r.busy.Add(-1)
		drained := float64(*backlogSize) / (earlier + time.Since(began)).Seconds()
		log.Printf("  all %d events arrived at %.0f a second, and drained at %.0f: %.2fx", *backlogSize, arrived, drained, drained/arrived)
	})
	return func() operation { return take }, nil
}
