package main

import (
	"context"
	"io"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
)

type retryCmd struct {
	actionFlags
	Status string `group:"Filters" placeholder:"STATUS" help:"Only one status, such as dead or queued."`
	Reason string `default:"no reason given" placeholder:"TEXT" help:"Why. It stays with the record."`
}

func (c *retryCmd) Validate() error { return c.check(c.Status) }

func (c *retryCmd) Run(ctx context.Context, out io.Writer) error {
	action := admin.Action{By: operatorName(c.By), Reason: c.Reason}
	if c.All {
		return c.runBulk(ctx, out, "retried", func(records *admin.Service, bulk admin.Bulk) (admin.BulkResult, error) {
			return records.RetryAll(ctx, c.filter(c.Status, c.AttentionReason), action, bulk)
		})
	}
	return c.act(ctx, out, config.ToAsk, func(records *admin.Service, id string, version admin.Version) (admin.Record, error) {
		action.Version = version
		return records.Retry(ctx, id, action)
	})
}
