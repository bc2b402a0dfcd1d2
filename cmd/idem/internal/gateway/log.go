package gateway

import (
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/observe"
)

// longestField keeps a client from filling the log.
const longestField = 300

func clip(text string) string { return text[:min(len(text), longestField)] }

// log writes one line for a request that was guarded, or that the gateway failed.
func (g *Gateway) log(x *exchange, r *http.Request) {
	level := slog.LevelInfo
	unknown := x.claimed() && x.claim.Outcome() == observe.Unknown
	if unknown || x.problem != nil && x.problem.Status >= http.StatusInternalServerError {
		level = slog.LevelWarn
	}
	if !x.guarded && x.problem == nil || !g.logger.Enabled(r.Context(), level) {
		return
	}

	var id string
	if x.claimed() {
		id = x.claim.Key().String()
	}
	outcome := "replayed"
	switch {
	case x.problem != nil:
		outcome = strings.TrimPrefix(string(x.problem.Type), problemPrefix)
		if x.problem.Duplicate != nil {
			id = x.problem.ID
		}
	case unknown:
		outcome = "unknown"
	case x.claimed() && slices.Contains(operator.Observed.Statuses(), x.claim.Outcome()):
		outcome = x.claim.Outcome()
	case x.claimed():
		outcome = "ran"
	case x.proxied: // Observe mode has passed on a request with no caller.
		outcome = observe.WouldRefuse
	}

	// A record of our own spares the logger's walk up the stack.
	now := time.Now()
	record := slog.NewRecord(now, level, "request", 0)
	record.AddAttrs(
		slog.String("method", clip(r.Method)), slog.String("path", clip(r.URL.Path)), slog.Int("status", x.status),
		slog.String("outcome", outcome), slog.Duration("took", now.Sub(x.began)),
	)
	for _, name := range g.keyHeaders {
		if key := r.Header[name]; len(key) > 0 && !x.hasSecretKey() {
			record.AddAttrs(slog.String("key", clip(key[0])))
			break
		}
	}
	if id != "" {
		record.AddAttrs(slog.String("id", id))
	}
	// With one caller, the guard's way to say so is an error too.
	if x.cause != nil && x.problem != nil && !errors.Is(x.cause, errSingleCaller) {
		record.AddAttrs(slog.String("error", clip(x.cause.Error())))
	}
	_ = g.logger.Handler().Handle(r.Context(), record) // there is nowhere else to report it
}

// hasSecretKey reports whether the request's key would give its response to a reader of the log.
func (x *exchange) hasSecretKey() bool {
	return x.guest && (x.problem == nil || x.problem.Type != idem.ErrNoCaller)
}

var _, errSingleCaller = idem.SingleCaller(nil)
