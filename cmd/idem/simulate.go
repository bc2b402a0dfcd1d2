package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/catalog"
)

// simulateVars fills in the tags below.
var simulateVars = kong.Vars{"simulators": strings.Join(catalog.Simulated(), ", ")}

type simulateCmd struct {
	Kind          string `arg:"" enum:"${simulators}" help:"One of ${simulators}."`
	Listen        string `default:"127.0.0.1:9000" placeholder:"HOST:PORT" help:"Where it serves (default 127.0.0.1:9000). Anyone who reaches it can steer it."`
	WebhookURL    string `placeholder:"URL" help:"Where it sends webhooks."`
	WebhookSecret string `placeholder:"TEXT" help:"What it signs them with; for PayPal, the webhook's ID."`
	Manual        bool   `help:"Leave accepted refunds and captures pending until POST /_sim/settle."`
}

func (c *simulateCmd) Run(ctx context.Context, out io.Writer) error {
	if c.WebhookURL != "" {
		if err := sim.CheckWebhookURL(c.WebhookURL); err != nil {
			return err
		}
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	origin := "http://" + listener.Addr().String()
	entry, _ := catalog.Find(c.Kind) // The parser has checked the kind.
	described := entry.Simulator
	s, err := described.New(sim.Options{AutoSettle: !c.Manual, WebhookSecret: c.WebhookSecret, Origin: origin})
	if err != nil {
		return err
	}
	s.State().SendWebhooksTo(c.WebhookURL, nil)
	fmt.Fprintf(out, "Simulating %s at %s%s\n  API key         any\n  instrument      %s\n  webhook secret  %s\n  faults          POST %s/_sim/faults\n",
		c.Kind, origin, described.Path, described.Pays.Instrument, cmp.Or(c.WebhookSecret, described.DefaultWebhookSecret), origin)
	if described.CertificatePath != "" {
		fmt.Fprintf(out, "  cert_ca         GET %s%s\n", origin, described.CertificatePath)
	}

	go s.State().RunWebhooks(ctx, func(err error) { fmt.Fprintln(out, err) })
	server := &http.Server{Handler: sim.WithControl(s), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
