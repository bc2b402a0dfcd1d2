package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/mattn/go-isatty"

	"github.com/idem/idem/cmd/idem/internal/demo"
)

type demoCmd struct {
	Serve  bool   `help:"Then serve the console on the demo's data, with some incidents to resolve."`
	Listen string `help:"The loopback address for --serve. The default is a free port." placeholder:"ADDRESS"`
}

func (c *demoCmd) Run(ctx context.Context) error {
	colour := isatty.IsTerminal(os.Stdout.Fd()) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	switch {
	case c.Serve:
		return demo.Serve(ctx, os.Stdout, colour, cmp.Or(c.Listen, "127.0.0.1:0"))
	case c.Listen != "":
		return errors.New("--listen needs --serve")
	}
	return demo.Run(ctx, os.Stdout, colour)
}
