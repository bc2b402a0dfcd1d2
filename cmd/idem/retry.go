package main

import (
	"context"
	"io"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/internal/ops"
)

type retryCmd struct {
	actionFlags
	Reason string `default:"no reason given" placeholder:"TEXT" help:"Why. It stays with the record."`
}

func (c *retryCmd) Run(ctx context.Context, out io.Writer) error {
	return c.act(ctx, out, config.ToAsk, func(desk *ops.Desk, id string) (ops.Record, error) {
		return desk.Retry(ctx, id, c.operator(), c.Reason, c.Version)
	})
}
