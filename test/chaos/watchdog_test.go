package chaos

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// Limits as for a container of 512 MiB.
const (
	memoryCapMiB = 512
	goMemLimit   = "400MiB"
)

// startCapped starts one instance, which is killed if it is ever larger than the cap, as a
// cgroup would do. Unlike a cgroup, that needs no privileges.
func startCapped(t *testing.T, store string) *cluster {
	if peakMiB(os.Getpid()) == 0 {
		t.Skip("it needs Linux's /proc")
	}
	t.Setenv("GOMEMLIMIT", goMemLimit)
	c := startCluster(t, store, 1)
	pid, peak := c.pick(0).process.Load().PID(), make(chan int)
	go func() {
		highest := 0
		for highest <= memoryCapMiB && sleep(t.Context(), 20*time.Millisecond) {
			highest = max(highest, peakMiB(pid))
		}
		if highest > memoryCapMiB {
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended
		}
		peak <- highest
	}()
	t.Cleanup(func() {
		highest := <-peak
		t.Logf("peak resident memory: %d MiB", highest)
		assert.LessOrEqual(t, highest, memoryCapMiB, "the watchdog killed idem")
	})
	return c
}

// peakMiB returns the most that a process has had resident, or 0 if it has gone.
func peakMiB(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib int
	_, _ = fmt.Sscan(rest, &kib)
	return kib >> 10
}
