package proxy

import (
	"log/slog"
	"time"
)

// log leaves out the query and the call's name, which may say something of a person.
func (h *handler) log(x *exchange, began time.Time) {
	ctx := x.in.Context()
	level := slog.LevelInfo
	if x.cause != nil {
		level = slog.LevelWarn
	}
	if !h.manager.Logger.Enabled(ctx, level) {
		return
	}
	// A record of our own spares the logger's walk up the stack.
	now := time.Now()
	record := slog.NewRecord(now, level, "call", 0)
	record.AddAttrs(
		slog.String("provider", h.account.Name), slog.String("method", clip(x.in.Method)), slog.String("path", clip(x.in.URL.Path)),
		slog.Int("status", x.status), slog.String("outcome", x.outcome),
	)
	record.AddAttrs(slog.Duration("took", now.Sub(began)), slog.String("id", x.id), slog.Bool("replay", x.replay))
	if x.cause != nil {
		record.AddAttrs(slog.String("error", clip(x.cause.Error())))
	}
	_ = h.manager.Logger.Handler().Handle(ctx, record) // There is nowhere else to report it.
}

func clip(text string) string {
	const longestField = 300
	return text[:min(len(text), longestField)]
}
