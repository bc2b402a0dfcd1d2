package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/user"
	"strconv"

	"github.com/idem/idem"
	"github.com/idem/idem/store"
)

type resolveCmd struct {
	operatorFlags
	ID      string        `arg:"" help:"The request's ID, as idem list prints it."`
	As      idem.Outcome  `required:"" enum:"succeeded,failed,released" placeholder:"OUTCOME" help:"succeeded or failed close the request; released lets a retry run it again."`
	Reason  string        `required:"" placeholder:"TEXT" help:"What you checked. It stays with the record."`
	Version store.Version `placeholder:"V" help:"Refuse if the request has changed since idem show printed this version."`
}

func (c *resolveCmd) Run(ctx context.Context, out io.Writer) error {
	return c.withStore(ctx, func(_ store.Store, guard *idem.Guard) error {
		request, err := guard.Resolve(ctx, c.ID, idem.Resolution{As: c.As, By: operator(), Reason: c.Reason, Version: c.Version})
		switch {
		case errors.Is(err, idem.ErrNotFound):
			return fmt.Errorf("no request has the ID %q: idem show finds the ID of a client's key", c.ID)
		case err != nil:
			return err
		case !c.JSON:
			return printDetails(out, request)
		}
		return printJSON(out, "", &request, "\n")
	})
}

// operator names the user who runs the command.
func operator() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return "uid " + strconv.Itoa(os.Getuid())
}
