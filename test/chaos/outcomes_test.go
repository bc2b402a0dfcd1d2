package chaos

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// outcomes has how long a burst's calls took, by status.
type outcomes struct {
	mu    sync.Mutex
	times map[int][]time.Duration
}

func (o *outcomes) time(send func() reply) {
	began := time.Now()
	status := send().status
	took := time.Since(began).Round(time.Millisecond)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.times == nil {
		o.times = map[int][]time.Duration{}
	}
	o.times[status] = append(o.times[status], took)
}

// sorted returns the times of some of the calls.
func (o *outcomes) sorted(which func(reply) bool) (all []time.Duration) {
	for status, times := range o.times {
		if which(reply{status: status}) {
			all = append(all, times...)
		}
	}
	slices.Sort(all)
	return all
}

func (o *outcomes) count(which func(reply) bool) int { return len(o.sorted(which)) }

func (o *outcomes) report(t *testing.T) {
	names := map[int]string{stalled: "kept waiting", 0: "connection closed"}
	for _, status := range slices.Sorted(maps.Keys(o.times)) {
		times := slices.Sorted(slices.Values(o.times[status]))
		t.Logf("%s: %d, median %v, longest %v", cmp.Or(names[status], strconv.Itoa(status)), len(times), times[len(times)/2], times[len(times)-1])
	}
}

// check requires that idem shed, and in no other words than 503. A client that is refused
// while it still sends may see only the connection close.
func (o *outcomes) check(t *testing.T) {
	o.report(t)
	assert.NotEmpty(t, o.times[http.StatusServiceUnavailable], "it must shed")
	assert.Zero(t, o.count(func(r reply) bool {
		return r.status > 0 && !r.acknowledges() && r.status != http.StatusServiceUnavailable
	}))
}
