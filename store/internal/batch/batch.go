// Package batch lets concurrent writes to a SQL store share one commit.
//
// A writer takes whatever is queued, with no timer, so batches grow only as the
// database falls behind. A call that finds every writer free runs on its own
// goroutine.
package batch

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/idem/idem/store"
)

// maxWait is how long a call may stay queued before it fails with
// [store.ErrBusy].
const maxWait = 2 * time.Second

const watchEvery = maxWait / 20

// Apply makes a batch durable in one commit and sets each call's Result. It
// must return within a few seconds, keep no call afterwards, and heed [BodyLimit].
//
// The calls are sorted by the keys of their first writes, so that concurrent batches
// lock those in one order. No key appears twice.
type Apply func(calls []*Call) error

// Batcher queues calls for an [Apply]. It is safe for concurrent use.
type Batcher struct {
	apply   Apply
	writers int
	// syncs says that a batch costs so much that it is worth a wait to fill it.
	syncs   bool
	running sync.WaitGroup
	large   chan struct{} // has a token for each call that is being repeated alone
	spare   sync.Pool     // of *Call

	mu       sync.Mutex
	busy     int // writers at work; the queue is empty if none is
	underWay int // calls in their batches
	queue    queue
	pace     pace
	watchdog *time.Timer // set while any call is queued
	closed   bool
}

// New returns a Batcher that has at most writers batches under way at once.
func New(writers int, apply Apply) *Batcher {
	return &Batcher{apply: apply, writers: writers, syncs: true, large: make(chan struct{}, largeAtOnce)}
}

// Commit validates the writes and returns their result, as
// [store.Database.Commit] does. If ctx ends while the call is queued, it is
// withdrawn with [store.ErrBusy]. Once in a batch it waits for the outcome,
// which is worth more than an early "don't know".
func (b *Batcher) Commit(ctx context.Context, first store.Write, also ...store.Write) (store.Result, error) {
	return b.call(ctx, &Call{First: first, Also: also})
}

// call makes a call like request, which it does not keep.
func (b *Batcher) call(ctx context.Context, request *Call) (store.Result, error) {
	if err := store.ValidateCommit(&request.First, request.Also); err != nil {
		return store.Result{}, err
	}
	if ctx.Err() != nil {
		return store.Result{}, Withdrawn(ctx)
	}
	c := b.newCall(request)
	defer b.recycle(c)

	lead, err := b.admit(c)
	switch {
	case err != nil:
		return store.Result{}, err
	case lead:
		b.lead(c)
		<-c.done
	default:
		b.await(ctx, c)
	}
	if c.err == nil && c.wasLeftOut() {
		return b.repeatAlone(ctx, c)
	}
	if c.untried && c.Result.Version == c.First.Version {
		// It repeats an earlier write, which only the store can confirm.
		return b.Commit(ctx, c.First)
	}
	return c.Result, c.err
}

// Close refuses new calls and waits for those already accepted.
func (b *Batcher) Close() {
	b.mu.Lock()
	b.closed = true
	b.mu.Unlock()

	b.running.Wait()

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.watchdog != nil {
		b.watchdog.Stop()
	}
}

// admit gives c a free writer, or queues it.
func (b *Batcher) admit(c *Call) (lead bool, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case b.closed:
		return false, store.ErrClosed
	case b.busy == 0:
		b.busy, b.underWay = 1, 1
		b.pace.moved = time.Now()
		b.pace.gap = 0
		b.running.Add(1)
		return true, nil
	case c.First.Expect == 0 && b.overloaded(), !b.queue.push(c):
		return false, errQueueFull
	case b.worthAWriter():
		b.addWriter()
	}
	if b.watchdog == nil {
		b.watchdog = time.AfterFunc(watchEvery, b.watch)
	}
	return false, nil
}

// worthAWriter reports whether the queue deserves a batch beside those under way.
// A writer that took the first few calls to return would pay a commit's whole
// cost for them, while the rest piled up behind the other.
func (b *Batcher) worthAWriter() bool {
	return b.busy == 0 || b.queue.load.writes >= min(b.underWay/b.busy, MaxWrites/4)
}

// addWriter starts a free writer, if there is one, on a queue that is not empty.
func (b *Batcher) addWriter() {
	if b.busy < b.writers {
		b.running.Add(1)
		go b.drain(b.take())
	}
}

// take gives the queue's next batch, if there is one, to a free writer.
func (b *Batcher) take() []*Call {
	calls := b.queue.take()
	if calls != nil {
		b.busy++
		b.underWay += len(calls)
	}
	return calls
}

// lead commits c alone, and leaves what queued meanwhile to another goroutine.
func (b *Batcher) lead(c *Call) {
	defer func() {
		if calls := b.next(1); calls != nil {
			go b.drain(calls)
		}
	}()
	b.commit([]*Call{c})
}

func (b *Batcher) drain(calls []*Call) {
	for ; calls != nil; calls = b.next(len(calls)) {
		slices.SortFunc(calls, byKey)
		b.commit(calls)
		// Let those callers queue their next writes. On one core they could not run
		// before the writer found the queue empty, and each would then sync alone.
		if b.syncs {
			runtime.Gosched()
		}
	}
}

// next follows a batch of so many calls. It returns the writer's next batch, or
// frees the writer and returns nil.
func (b *Batcher) next(finished int) (calls []*Call) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.busy--
	b.underWay -= finished
	b.pace.finished(finished, time.Now())
	if b.worthAWriter() {
		calls = b.take()
	}
	if calls == nil {
		b.running.Done()
	}
	return calls
}

func (b *Batcher) await(ctx context.Context, c *Call) {
	select {
	case <-c.done:
	case <-ctx.Done():
		b.mu.Lock()
		b.queue.fail(Withdrawn(ctx), func(queued *Call) bool { return queued == c })
		b.mu.Unlock()
		<-c.done
	}
}

// watch fails the calls that have waited too long, and keeps the rest from
// waiting on a batch that is stuck. One timer serves them all.
func (b *Batcher) watch() {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	b.queue.fail(errWaited, func(c *Call) bool { return now.Sub(c.queued) >= maxWait })
	if b.queue.load.writes == 0 {
		b.watchdog = nil
		return
	}
	b.addWriter()
	b.watchdog.Reset(watchEvery)
}
