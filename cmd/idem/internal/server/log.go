package server

import (
	"context"
	"io"
	"log/slog"
	"time"

	"github.com/idem/idem/cmd/idem/internal/config"
)

// announce logs at every log level, for the few lines that a script may be waiting for.
func (s *Server) announce(ctx context.Context, message string, attributes ...slog.Attr) {
	line := slog.NewRecord(time.Now(), slog.LevelInfo, message, 0)
	line.AddAttrs(attributes...)
	_ = s.logger.Handler().Handle(ctx, line) // a server with no log still serves
}

// NewLogger returns a logger that writes each line to w at once, so that a crash loses none.
func NewLogger(w io.Writer, settings config.Log) *slog.Logger {
	options := &slog.HandlerOptions{Level: settings.Level}
	if settings.JSON {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}
