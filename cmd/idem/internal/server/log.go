package server

import (
	"io"
	"log/slog"

	"github.com/idem/idem/cmd/idem/internal/config"
)

// NewLogger returns a logger that writes each line to w at once, so that a crash loses none.
func NewLogger(w io.Writer, settings config.Log) *slog.Logger {
	options := &slog.HandlerOptions{Level: settings.Level}
	if settings.JSON {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}
