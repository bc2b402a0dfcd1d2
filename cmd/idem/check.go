package main

import (
	"context"
	"io"
	"time"

	"github.com/idem/idem/cmd/idem/internal/check"
)

type checkCmd struct {
	URL         string        `arg:"" help:"The endpoint that moves money. It gets real writes."`
	Method      string        `short:"X" default:"POST" help:"The request's method."`
	Header      []string      `short:"H" sep:"none" placeholder:"'NAME: VALUE'" help:"A header of the request, such as its login. Repeat it for more."`
	Data        string        `short:"d" placeholder:"BODY" help:"The request's body, or @FILE. Here and in the URL, {unique} becomes an ID for each new request, and {key} its key."`
	ChangedData string        `placeholder:"BODY" help:"Another valid body, or @FILE. The default is --data with another amount or quantity."`
	OtherHeader []string      `sep:"none" placeholder:"'NAME: VALUE'" help:"A second caller's header, which replaces the --header of that name."`
	KeyHeader   string        `default:"Idempotency-Key" placeholder:"NAME" help:"The header that carries the key (default Idempotency-Key)."`
	Simulator   string        `placeholder:"URL" help:"The 'idem simulate' that the API calls, to lose its replies and judge by its ledger."`
	Timeout     time.Duration `default:"30s" help:"How long to wait for a response, and to retry a request that is in progress."`
	Yes         bool          `help:"Send the writes even though an address is not on loopback."`
}

func (c *checkCmd) Run(ctx context.Context, out io.Writer) error {
	return check.Run(ctx, out, check.Options(*c))
}
