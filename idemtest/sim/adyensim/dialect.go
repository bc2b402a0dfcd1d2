package adyensim

import (
	"net/http"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	keyHeader = "Idempotency-Key"
	maxKey    = 64
	// keyWindow is all that Adyen promises, so it is all that the simulator gives.
	keyWindow = 7 * 24 * time.Hour
)

// dialect is Adyen's key rules.
type dialect struct{ adyen *Adyen }

func (dialect) Window(sim.Call) time.Duration { return keyWindow }

// InUse has both of the statuses that Adyen gives to 704. A 422 with no header is
// the easiest to mistake for a rejection.
func (d dialect) InUse(sim.Call) sim.Reply {
	if d.adyen.NoTransientError {
		return d.Failure(http.StatusUnprocessableEntity)
	}
	return d.Failure(http.StatusConflict)
}

// Repeat replays in silence whatever has changed: Adyen documents no check.
func (dialect) Repeat(_, _ sim.Call, saved sim.Reply) sim.Reply { return saved }

func (d dialect) Failure(status int) sim.Reply {
	switch {
	case status == http.StatusServiceUnavailable:
		return d.transient(failure(status, "703", "internal", "A required resource is unavailable for now"))
	case status == http.StatusConflict, status == http.StatusUnprocessableEntity:
		return d.transient(failure(status, "704", "validation", "request already processed or in progress"))
	case status == http.StatusTooManyRequests:
		return d.transient(failure(status, "705", "validation", "Too many requests"))
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return failure(status, "000", "security", http.StatusText(status))
	case status < http.StatusInternalServerError:
		return failure(status, "000", "validation", http.StatusText(status))
	default:
		return failure(status, "903", "internal", "Internal error")
	}
}

func (d dialect) transient(reply sim.Reply) sim.Reply {
	if !d.adyen.NoTransientError {
		reply.Header.Set("Transient-Error", "true")
	}
	return reply
}

func failure(status int, code, kind, message string) sim.Reply {
	return sim.JSON(status, struct {
		Status    int    `json:"status"`
		ErrorCode string `json:"errorCode"`
		Message   string `json:"message"`
		ErrorType string `json:"errorType"`
	}{status, code, message, kind})
}

// invalid refuses a request's fields. Adyen names no response that it leaves
// unsaved, so this one uses up the key.
func invalid(code, message string) sim.Reply {
	return failure(http.StatusUnprocessableEntity, code, "validation", message)
}
