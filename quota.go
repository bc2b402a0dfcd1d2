package idem

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/idem/idem/internal/claim"
)

// Quota limits how fast each caller can fill the store. The zero value sets no limit.
//
// A caller that has used it up gets 429 for new keys, and still gets its replays. Each
// guard counts by itself, and counts a request when it ends. Jobs do not count.
type Quota struct {
	// Bytes is how much a caller may store at once, and again in each period. A request
	// counts as its stored response and about 1 KiB more.
	Bytes int
	// Per is the period. The default is one hour.
	Per time.Duration
}

// rowOverhead stands for what a store adds to a record's body, such as its key and index entries.
const rowOverhead = 768

// quotas has a token bucket of bytes for each caller that has stored something lately.
type quotas struct {
	Quota
	mu      sync.Mutex
	buckets map[callerID]*rate.Limiter
	// sweepAt is the number of buckets at which those that have filled up again are dropped.
	sweepAt int
}

type callerID struct{ prefix, caller string }

func newQuotas(quota Quota) *quotas {
	return &quotas{Quota: quota, buckets: map[callerID]*rate.Limiter{}}
}

// wait returns how long it is until the caller may store again, or zero if it may now.
func (q *quotas) wait(id *claim.Identity) time.Duration {
	if q.Bytes == 0 {
		return 0
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	bucket := q.buckets[callerID{id.Prefix, id.Caller}]
	if bucket == nil {
		return 0
	}
	return max(time.Duration(-bucket.Tokens()/float64(q.Bytes)*float64(q.Per)), 0)
}

// charge counts the record that a run has stored, even if that puts its caller in debt.
func (q *quotas) charge(id *claim.Identity, run *claim.Claim) {
	if q.Bytes == 0 {
		return
	}
	size := run.StoredSize() + rowOverhead
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.buckets) >= q.sweepAt {
		maps.DeleteFunc(q.buckets, func(_ callerID, bucket *rate.Limiter) bool { return bucket.Tokens() >= float64(q.Bytes) })
		q.sweepAt = 2*len(q.buckets) + 1024
	}
	caller := callerID{id.Prefix, id.Caller}
	if q.buckets[caller] == nil {
		q.buckets[caller] = rate.NewLimiter(rate.Limit(float64(q.Bytes)/q.Per.Seconds()), q.Bytes)
	}
	// A limiter takes no more than its burst at a time.
	for ; size > 0; size -= q.Bytes {
		q.buckets[caller].ReserveN(time.Now(), min(size, q.Bytes))
	}
}
