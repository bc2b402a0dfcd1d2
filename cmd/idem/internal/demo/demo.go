// Package demo runs the same failures on a shop without idem and a shop with it, and shows what
// the simulated providers charged and refunded, and what the shop shipped.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/console"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/sqlitestore"
)

// demoTimeout ends a demo that is stuck.
const demoTimeout = 30 * time.Second

var quiet = slog.New(slog.DiscardHandler)

// demo is the shop with idem, on a temporary store. Its simulators and its background work run
// until Close, so its records can be looked at and resolved after the scenarios.
type demo struct {
	Store    store.Database
	Guard    *idem.Guard
	Payments *payment.Service
	Inbox    *inbox.Inbox
	Traffic  *console.Traffic

	backend *backend
	closers []func() error
}

// Run opens a demo, runs it and closes it.
func Run(ctx context.Context, out io.Writer, colour bool) error {
	d, err := openDemo(ctx)
	if err != nil {
		return err
	}
	return errors.Join(d.runScenarios(ctx, out, colour), d.Close())
}

// openDemo starts the shop with idem. The caller must close it.
func openDemo(ctx context.Context) (*demo, error) {
	d := &demo{Traffic: console.NewTraffic()}
	if err := d.open(ctx); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *demo) open(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "idem-demo-")
	if err != nil {
		return fmt.Errorf("make a folder for the demo's store: %w", err)
	}
	d.closers = append(d.closers, func() error { return os.RemoveAll(dir) })

	st, err := sqlitestore.Open(ctx, filepath.Join(dir, "idem.db"))
	if err != nil {
		return err
	}
	d.Store = st
	d.closers = append(d.closers, st.Close)

	d.Guard, err = idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: quiet, Observer: d.Traffic})
	if err != nil {
		return err
	}
	d.closers = append(d.closers, func() error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), demoTimeout)
		defer cancel()
		return d.Guard.Shutdown(ctx)
	})

	d.backend, err = openBackend(d.connect)
	if err != nil {
		return err
	}
	d.Traffic.Attach(d.Guard, d.Payments, d.Inbox)
	d.closers = append(d.closers, func() error { return d.Traffic.Flush(context.WithoutCancel(ctx)) })
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	var loops sync.WaitGroup
	loops.Go(func() { d.Payments.Run(running) })
	loops.Go(func() { d.Inbox.Run(running) })
	d.closers = append(d.closers, func() error { stop(); loops.Wait(); d.backend.close(); return nil })
	return nil
}

// Close stops everything, and deletes the store.
func (d *demo) Close() (err error) {
	for _, closer := range slices.Backward(d.closers) {
		err = errors.Join(err, closer())
	}
	d.closers = nil
	return err
}

// runScenarios runs every scenario, once for a demo, and writes to out, in colour if asked. It returns an
// error unless the shop with idem charged, refunded and shipped exactly what it should have.
func (d *demo) runScenarios(ctx context.Context, out io.Writer, colour bool) error {
	ctx, cancel := context.WithTimeout(ctx, demoTimeout)
	defer cancel()
	plainBackend, err := openBackend(newPlainIntegration)
	if err != nil {
		return err
	}
	defer plainBackend.close()
	return compare(ctx, printer{out, colour}, slices.Concat(checkoutComparisons(withIdem(d.Guard)), backendComparisons(plainBackend, d.backend)))
}
