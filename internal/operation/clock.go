package operation

import "time"

// Clock is one reading of the store's clock, by which all stored times go.
type Clock struct {
	// Now is the store's time. By this process's clock, that moment lies between ReadAt and AnsweredAt.
	Now, ReadAt, AnsweredAt time.Time
}

// Local returns a time of the store's by this process's clock. It errs towards early.
func (c Clock) Local(t time.Time) time.Time { return c.ReadAt.Add(t.Sub(c.Now)) }

// Advanced returns the reading moved on by the time that has passed since. It errs towards early, or
// a stall before the read would count twice, and put work off by as long again.
func (c Clock) Advanced() Clock {
	elapsed := time.Since(c.AnsweredAt).Truncate(time.Millisecond)
	return Clock{Now: c.Now.Add(elapsed), ReadAt: c.ReadAt.Add(elapsed), AnsweredAt: c.AnsweredAt.Add(elapsed)}
}
