package main

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/adyensim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/idemtest/sim/stripesim"
)

type simulateCmd struct {
	Kind          string `arg:"" enum:"stripe,adyen,paypal,square,flutterwave" help:"stripe, adyen, paypal, square or flutterwave."`
	Listen        string `default:"127.0.0.1:9000" placeholder:"HOST:PORT" help:"Where it serves (default 127.0.0.1:9000). Anyone who reaches it can steer it."`
	WebhookURL    string `placeholder:"URL" help:"Where it sends webhooks."`
	WebhookSecret string `placeholder:"TEXT" help:"What it signs them with; for PayPal, the webhook's ID."`
	Manual        bool   `help:"Leave accepted refunds and captures pending until POST /_sim/settle."`
}

// simulated is a simulator, and what a user must know to call it.
type simulated struct {
	sim.Simulator
	path, instrument, secret string
}

func (c *simulateCmd) build(origin string) (simulated, error) {
	secret := func(field *string) string {
		*field = cmp.Or(c.WebhookSecret, *field)
		return *field
	}
	switch c.Kind {
	case "stripe":
		s := stripesim.New()
		s.AutoSettle = !c.Manual
		return simulated{s, "", stripesim.Pays, secret(&s.WebhookSecret)}, nil
	case "adyen":
		s := adyensim.New()
		s.AutoSettle = !c.Manual
		if _, err := hex.DecodeString(c.WebhookSecret); err != nil {
			return simulated{}, errors.New("--webhook-secret must be hexadecimal for Adyen")
		}
		return simulated{s, "/v72", adyensim.Pays, secret(&s.WebhookSecret)}, nil
	case "paypal":
		s := paypalsim.New()
		s.AutoSettle, s.CertOrigin = !c.Manual, origin
		return simulated{s, "", paypalsim.Pays, secret(&s.WebhookID)}, nil
	case "square":
		s := squaresim.New()
		s.AutoSettle = !c.Manual
		return simulated{s, "", squaresim.Pays, secret(&s.WebhookSecret)}, nil
	default:
		s := flutterwavesim.New()
		s.AutoSettle = !c.Manual
		return simulated{s, "/v3", flutterwavesim.Pays, secret(&s.WebhookSecret)}, nil
	}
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
	s, err := c.build(origin)
	if err != nil {
		return err
	}
	s.State().SendWebhooksTo(c.WebhookURL, nil)
	fmt.Fprintf(out, "Simulating %s at %s%s\n  API key         any\n  instrument      %s\n  webhook secret  %s\n  faults          POST %s/_sim/faults\n",
		c.Kind, origin, s.path, s.instrument, s.secret, origin)
	if c.Kind == "paypal" {
		fmt.Fprintf(out, "  cert_ca         GET %s/v1/notifications/certs/CERT-simulated\n", origin)
	}

	go s.State().RunWebhooks(ctx, func(err error) { fmt.Fprintln(out, err) })
	server := &http.Server{Handler: sim.WithControl(s), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
