package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/handover"
	"github.com/idem/idem/cmd/idem/internal/server"
)

type serveCmd struct {
	config.Flags
	Check bool `help:"Check the settings and the files that they name, and exit. It opens no store and no port."`
}

func (c *serveCmd) Run(ctx context.Context, out io.Writer) error {
	// By default each of these signals would end the process and leave its requests unknown. SIGPIPE
	// comes when the program that reads the log has gone.
	reloads, restarts := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(reloads, syscall.SIGHUP)
	for _, restart := range handover.RestartSignals {
		signal.Notify(restarts, restart)
	}
	signal.Ignore(syscall.SIGPIPE)

	defer runtime.KeepAlive(heapBallast())

	settings, err := config.Load(&c.Flags)
	if err != nil {
		return err
	}
	if c.Check {
		_, err := fmt.Fprintln(out, "The settings are valid.")
		return err
	}
	logger := server.NewLogger(os.Stderr, settings.Log)
	slog.SetDefault(logger) // A store reports its migration there.
	s, err := server.New(ctx, settings, logger)
	if err != nil {
		return err
	}
	go func() {
		for range reloads {
			if err := s.Reload(ctx); err != nil {
				logger.Error("the reload was refused, and nothing has changed", "error", err)
			}
		}
	}()
	go func() {
		for range restarts {
			if err := s.Restart(ctx); err != nil {
				logger.Error("the restart failed, and this process goes on serving", "error", err)
			}
		}
	}()
	return s.Run(ctx)
}

// heapBallast spaces out garbage collections, which come many times a second while the heap is small.
// A higher GOGC would multiply a large heap too. The ballast counts towards GOMEMLIMIT, so it takes little of that.
func heapBallast() []byte { return make([]byte, min(32<<20, debug.SetMemoryLimit(-1)/32)) }
