package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/user"
	"slices"
	"strconv"
	"strings"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/internal/ops"
)

type resolveCmd struct {
	actionFlags
	As          string `required:"" enum:"succeeded,failed,released,accepted,discarded" placeholder:"FINDING" help:"succeeded, failed, released, accepted or discarded. idem show says which fit, and what each does."`
	Reason      string `required:"" placeholder:"TEXT" help:"What you checked. It stays with the record."`
	ProviderID  string `placeholder:"ID" help:"The provider's ID for a payment or a refund that succeeded."`
	Status      int    `placeholder:"CODE" help:"Give a request's retries a response with this status."`
	Body        string `placeholder:"TEXT" help:"That response's body."`
	ContentType string `placeholder:"TYPE" help:"That response's Content-Type."`
}

func (c *resolveCmd) Run(ctx context.Context, out io.Writer) error {
	resolution := ops.Resolution{As: c.As, By: c.operator(), Reason: c.Reason, Version: c.Version, ProviderID: c.ProviderID}
	if response := (ops.Response{Status: c.Status, ContentType: c.ContentType, Body: c.Body}); response != (ops.Response{}) {
		resolution.Response = &response
	}
	return c.act(ctx, out, config.ToChange, func(desk *ops.Desk, id string) (ops.Record, error) {
		return desk.Resolve(ctx, id, resolution)
	})
}

// actionFlags are shared by the commands that change one record.
type actionFlags struct {
	operatorFlags
	ID      string `arg:"" help:"The record's ID, or anything that idem show takes if it leaves no doubt."`
	By      string `placeholder:"NAME" help:"Who does it (default: your user name)."`
	Version string `placeholder:"V" help:"Refuse if the record has changed since idem show printed this version."`
}

func (f *actionFlags) operator() string { return operatorName(f.By) }

func operatorName(given string) string {
	if current, err := user.Current(); err == nil {
		return cmp.Or(given, current.Username)
	}
	return cmp.Or(given, "uid "+strconv.Itoa(os.Getuid()))
}

func (f *actionFlags) act(ctx context.Context, out io.Writer, need config.Need, do func(desk *ops.Desk, id string) (ops.Record, error)) error {
	return f.withDeskFor(ctx, need, func(desk *ops.Desk) error {
		record, err := f.target(ctx, desk)
		if err == nil {
			record, err = do(desk, record.ID)
		}
		switch {
		case err != nil:
			return deskError(err)
		case f.JSON:
			return printJSON(out, "", &record, "\n")
		default:
			return printRecords(out, record)
		}
	})
}

// target is the one record that the argument names or, of several of one order, the one that needs
// attention. It never chooses between callers or merchants, nor with a version, which another record
// of the order may have too.
func (f *actionFlags) target(ctx context.Context, desk *ops.Desk) (ops.Record, error) {
	found, err := desk.Show(ctx, f.ID)
	if err != nil {
		return ops.Record{}, err
	}
	if len(found) == 1 {
		return found[0], nil
	}
	var ids []string
	var waiting []ops.Record
	for _, r := range found {
		if r.Reason == "" {
			ids = append(ids, r.ID)
		} else {
			ids, waiting = slices.Insert(ids, 0, r.ID+" ("+r.Reason+")"), append(waiting, r)
		}
	}
	elsewhere := func(r ops.Record) bool {
		return r.Order == "" || r.Order != found[0].Order || r.Merchant != found[0].Merchant
	}
	if len(waiting) == 1 && f.Version == "" && len(found) < ops.MaxFound && !slices.ContainsFunc(found, elsewhere) {
		return waiting[0], nil
	}
	return ops.Record{}, fmt.Errorf("%w: %q names %d records, so give an ID, such as %s",
		ops.ErrRefused, f.ID, len(found), strings.Join(ids[:min(len(ids), 5)], " or "))
}
