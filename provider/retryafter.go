package provider

import (
	"errors"
	"net/http"
	"strconv"
	"time"
)

// longestRetryAfter bounds what a reply can ask for.
const longestRetryAfter = 24 * time.Hour

// retryAfter reads a Retry-After header, which is a number of seconds or a date. A date counts
// from the reply's own Date, if it has one, because the provider's clock may differ from ours.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if value == "" {
		return 0
	}
	seconds, err := strconv.ParseUint(value, 10, 32)
	if err == nil || errors.Is(err, strconv.ErrRange) {
		return min(time.Duration(seconds)*time.Second, longestRetryAfter)
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(max(until.Sub(now), 0), longestRetryAfter)
}
