package operation

import "time"

// Clock is one reading of the store's clock, by which all stored times go.
type Clock struct {
	// Now is the store's time, and ReadAt is no later than that moment by this process's clock.
	Now, ReadAt time.Time
}

// Local returns a time of the store's by this process's clock. It errs towards early.
func (c Clock) Local(t time.Time) time.Time { return c.ReadAt.Add(t.Sub(c.Now)) }

// Advanced returns the reading moved on by the time that has passed since.
func (c Clock) Advanced() Clock {
	elapsed := time.Since(c.ReadAt).Truncate(time.Millisecond)
	return Clock{Now: c.Now.Add(elapsed), ReadAt: c.ReadAt.Add(elapsed)}
}
