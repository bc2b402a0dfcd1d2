package main

import (
	"context"
	"errors"
	"io"
	"strconv"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
)

type resolveCmd struct {
	actionFlags
	As          admin.Finding `required:"" enum:"succeeded,failed,released,accepted,discarded" placeholder:"FINDING" help:"succeeded, failed, released, accepted or discarded. idem show says which fit, and what each does."`
	Reason      string        `required:"" placeholder:"TEXT" help:"What you checked. It stays with the record."`
	ProviderID  string        `placeholder:"ID" help:"The provider's ID for a payment, a refund or a payout that succeeded."`
	Status      string        `placeholder:"CODE" help:"Give the retries of a request or a proxied call a response with this status. With --all, a word such as queued is a filter instead."`
	Body        string        `placeholder:"TEXT" help:"That response's body."`
	ContentType string        `placeholder:"TYPE" help:"That response's Content-Type."`
}

// status returns --status as a response's code, or else as a filter's word.
func (c *resolveCmd) status() (code int, word string) {
	code, err := strconv.Atoi(c.Status)
	if err != nil {
		return 0, c.Status
	}
	return code, ""
}

func (c *resolveCmd) Validate() error {
	_, word := c.status()
	if word != "" && !c.All {
		return errors.New("--status is a response's status code, such as 201")
	}
	return c.check(word)
}

func (c *resolveCmd) Run(ctx context.Context, out io.Writer) error {
	code, word := c.status()
	resolution := admin.Resolution{As: c.As, By: operatorName(c.By), Reason: c.Reason, ProviderID: c.ProviderID}
	if response := (admin.Response{Status: code, ContentType: c.ContentType, Body: c.Body}); response != (admin.Response{}) {
		if err := response.AddTo(&resolution); err != nil {
			return withExitCode(err)
		}
	}
	if c.All {
		return c.runBulk(ctx, out, "resolved as "+string(c.As), func(records *admin.Service, bulk admin.Bulk) (admin.BulkResult, error) {
			return records.ResolveAll(ctx, c.filter(word, c.AttentionReason), resolution, bulk)
		})
	}
	return c.act(ctx, out, config.ToChange, func(records *admin.Service, id string, version admin.Version) (admin.Record, error) {
		resolution.Version = version
		return records.Resolve(ctx, id, resolution)
	})
}
