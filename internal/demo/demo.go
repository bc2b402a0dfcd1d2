// Package demo plays the same mishaps on a shop without idem and a shop with it,
// and shows what a simulated Stripe charged each time.
package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/store/sqlitestore"
)

// scene is one mishap. It is played twice, each time on a new stage.
type scene struct {
	title, story string
	play         func(context.Context, *stage)
}

var scenes = []scene{lostReply, killedHandler, doubleClick, silentStripe}

// patience ends a demo that is stuck.
const patience = 30 * time.Second

// Run plays every scene and writes to out, in colour if asked. It returns an error
// unless the shop with idem charged exactly once in each, and named that charge.
func Run(ctx context.Context, out io.Writer, colour bool) (err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	dir, err := os.MkdirTemp("", "idem-demo-")
	if err != nil {
		return fmt.Errorf("make a folder for the demo's store: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	st, err := sqlitestore.Open(ctx, filepath.Join(dir, "idem.db"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()

	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	err = compare(ctx, printer{out, colour}, withIdem(guard))
	return errors.Join(err, guard.Shutdown(ctx))
}

// setup is all that differs between the two shops.
type setup struct {
	protect   func(checkout http.Handler) http.Handler
	stripeKey func(context.Context) (string, error)
}

// withoutIdem does what Stripe's SDKs do by default: each call gets a new key.
var withoutIdem = setup{
	protect:   func(checkout http.Handler) http.Handler { return checkout },
	stripeKey: func(context.Context) (string, error) { return rand.Text(), nil },
}

func withIdem(guard *idem.Guard) setup {
	return setup{
		protect: func(checkout http.Handler) http.Handler {
			return guard.Require(checkout, idem.Route{Resumable: true})
		},
		stripeKey: func(ctx context.Context) (string, error) { return idem.DownstreamKey(ctx, "stripe", "charge") },
	}
}

func compare(ctx context.Context, p printer, guarded setup) error {
	p.opening()
	var plainCharges, guardedCharges tally
	var failures []error
	for i, scene := range scenes {
		order := fmt.Sprintf("order-%d", i+1)
		without, err := perform(ctx, scene, withoutIdem, order)
		if err != nil {
			return err
		}
		with, err := perform(ctx, scene, guarded, order)
		if err != nil {
			return err
		}
		p.scene(i+1, scene, without, with)
		plainCharges, guardedCharges = plainCharges.plus(without), guardedCharges.plus(with)
		if err := with.check(); err != nil {
			failures = append(failures, fmt.Errorf("scene %d: with idem, %w", i+1, err))
		}
	}
	p.closing(len(scenes), plainCharges, guardedCharges, len(failures) == 0)
	return errors.Join(failures...)
}
