package main

import (
	"context"
	"io"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
)

type retryCmd struct {
	actionFlags
	Reason string `default:"no reason given" placeholder:"TEXT" help:"Why. It stays with the record."`
}

func (c *retryCmd) Run(ctx context.Context, out io.Writer) error {
	return c.act(ctx, out, config.ToAsk, func(records *admin.Service, id string, version admin.Version) (admin.Record, error) {
		return records.Retry(ctx, id, admin.Action{By: c.operator(), Reason: c.Reason, Version: version})
	})
}
