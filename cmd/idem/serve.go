package main

import (
	"context"
	"os"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/server"
)

type serveCmd struct{ config.Flags }

func (c *serveCmd) Run(ctx context.Context) error {
	settings, err := config.Load(&c.Flags)
	if err != nil {
		return err
	}
	logger, flush := server.NewLogger(os.Stderr, settings.Log)
	defer flush()
	s, err := server.New(ctx, settings, logger)
	if err != nil {
		return err
	}
	return s.Run(ctx)
}
