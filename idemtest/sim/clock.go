package sim

import (
	"sync/atomic"
	"time"
)

// Clock is a provider's time: that of [time.Now], which testing/synctest may be
// faking, plus whatever it was advanced by. The zero value is ready for use.
type Clock struct{ ahead atomic.Int64 }

// Now returns the provider's present time.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// Advance moves the clock on by d.
func (c *Clock) Advance(d time.Duration) { c.ahead.Add(int64(d)) }
