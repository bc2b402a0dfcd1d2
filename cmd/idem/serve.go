package main

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/server"
)

type serveCmd struct{ config.Flags }

func (c *serveCmd) Run(ctx context.Context) error {
	// By default either signal would end the process and leave its requests unknown. SIGPIPE comes
	// when the program that reads the log has gone.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE)

	settings, err := config.Load(&c.Flags)
	if err != nil {
		return err
	}
	logger := server.NewLogger(os.Stderr, settings.Log)
	slog.SetDefault(logger) // A store reports its migration there.
	go func() {
		for range hangups {
			logger.Warn("SIGHUP was ignored: idem reads its settings only when it starts, so restart it to apply a change")
		}
	}()
	s, err := server.New(ctx, settings, logger)
	if err != nil {
		return err
	}
	return s.Run(ctx)
}
