package chaos

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// container is a cap on memory, and the GOMEMLIMIT that goes with it.
type container struct{ capMiB, goMemLimitMiB int }

// Each way in has a budget of its own, so all of them at once need a larger container than one.
var forOneWay, forAllWays = container{512, 400}, container{1024, 800}

// startCapped starts one instance, which is killed if it is ever larger than the cap, as a
// cgroup would do. Unlike a cgroup, that needs no privileges.
func startCapped(t *testing.T, store string, limits container) (c *cluster, peakSoFar func() int) {
	if peakMiB(os.Getpid()) == 0 {
		t.Skip("it needs Linux's /proc")
	}
	t.Setenv("GOMEMLIMIT", fmt.Sprint(limits.goMemLimitMiB, "MiB"))
	c = startCluster(t, store, 1)
	pid := c.pick(0).process.Load().PID()
	var highest atomic.Int64
	go func() {
		for highest.Load() <= int64(limits.capMiB) && sleep(t.Context(), 20*time.Millisecond) {
			highest.Store(max(highest.Load(), int64(peakMiB(pid))))
		}
		if highest.Load() > int64(limits.capMiB) {
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended
		}
	}()
	peakSoFar = func() int { return max(int(highest.Load()), peakMiB(pid)) }
	t.Cleanup(func() { assert.LessOrEqual(t, peakSoFar(), limits.capMiB, "the watchdog killed idem") })
	return c, peakSoFar
}

// peakMiB returns the most that a process has had resident, or 0 if it has gone.
func peakMiB(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib int
	_, _ = fmt.Sscan(rest, &kib)
	return kib >> 10
}
