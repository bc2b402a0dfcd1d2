package gateway

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/observe"
)

// visit is one request's way through the gateway, and its response writer.
type visit struct {
	http.ResponseWriter
	began time.Time
	// guarded says that the guard took the request on, whether it ran or not.
	guarded bool
	// claim is nil unless the request holds one.
	claim    *claim.Claim
	delivery delivery
	// upload is set while an HTTP/1 body streams upstream.
	upload *upload

	status  int
	problem *idem.Problem
	cause   error
}

type visitKey struct{}

func visitOf(ctx context.Context) *visit {
	v, _ := ctx.Value(visitKey{}).(*visit)
	return v
}

func (v *visit) claimed() bool { return v.claim != nil }

func (v *visit) WriteHeader(status int) {
	header := v.Header()
	delete(header, releaseHeader)
	delete(header, unknownHeader)
	if status >= http.StatusOK {
		v.status = status
		if _, ok := header["Content-Type"]; !ok {
			header["Content-Type"] = nil // or net/http would guess one
		}
		// What is left of the body must not be read as the next request.
		if v.upload != nil && !v.upload.ended.Load() {
			header.Set("Connection", "close")
		}
	}
	v.ResponseWriter.WriteHeader(status)
}

// Unwrap serves [http.ResponseController].
func (v *visit) Unwrap() http.ResponseWriter { return v.ResponseWriter }

func (v *visit) fail(w http.ResponseWriter, r *http.Request, p *idem.Problem) {
	v.problem = p
	p.ServeHTTP(w, r)
}

// longestField keeps a client from filling the log.
const longestField = 300

func clip(text string) string { return text[:min(len(text), longestField)] }

// log writes one line for a request that was guarded, or that the gateway failed.
func (g *Gateway) log(v *visit, r *http.Request) {
	level := slog.LevelInfo
	unknown := v.claimed() && v.claim.Outcome() == observe.Unknown
	if unknown || v.problem != nil && v.problem.Status >= http.StatusInternalServerError {
		level = slog.LevelWarn
	}
	if !v.guarded && v.problem == nil || !g.logger.Enabled(r.Context(), level) {
		return
	}

	id, outcome := "", "replayed"
	if v.claimed() {
		id = v.claim.Key().String()
	}
	switch {
	case v.problem != nil:
		outcome = strings.TrimPrefix(string(v.problem.Type), problemPrefix)
		if v.problem.Duplicate != nil {
			id = v.problem.ID
		}
	case unknown:
		outcome = "unknown"
	case v.claimed():
		outcome = "ran"
	}

	// A record of our own spares the logger's walk up the stack.
	now := time.Now()
	record := slog.NewRecord(now, level, "request", 0)
	record.AddAttrs(
		slog.String("method", clip(r.Method)), slog.String("path", clip(r.URL.Path)), slog.Int("status", v.status),
		slog.String("outcome", outcome), slog.Duration("took", now.Sub(v.began)),
	)
	if key := r.Header[g.keyHeader]; len(key) > 0 {
		record.AddAttrs(slog.String("key", clip(key[0])))
	}
	if id != "" {
		record.AddAttrs(slog.String("id", id))
	}
	// With one caller, the guard's way to say so is an error too.
	if v.cause != nil && v.problem != nil && !errors.Is(v.cause, errSingleCaller) {
		record.AddAttrs(slog.String("error", clip(v.cause.Error())))
	}
	_ = g.logger.Handler().Handle(r.Context(), record) // there is nowhere else to report it
}

var _, errSingleCaller = idem.SingleCaller(nil)
