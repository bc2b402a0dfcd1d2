package main

import (
	"context"
	"os"

	"github.com/mattn/go-isatty"

	"github.com/idem/idem/internal/demo"
)

type demoCmd struct{}

func (*demoCmd) Run(ctx context.Context) error {
	colour := isatty.IsTerminal(os.Stdout.Fd()) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return demo.Run(ctx, os.Stdout, colour)
}
