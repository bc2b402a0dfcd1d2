// Package demo plays the same mishaps on a shop without idem and a shop with it, and shows what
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

// patience ends a demo that is stuck.
const patience = 30 * time.Second

var quiet = slog.New(slog.DiscardHandler)

// Demo is the shop with idem, on a temporary store. Its simulators and its background work run
// until Close, so its records can be looked at and resolved after the scenes.
type Demo struct {
	Store    store.Database
	Guard    *idem.Guard
	Payments *payment.Service
	Inbox    *inbox.Inbox
	Traffic  *console.Traffic

	office  *office
	closers []func() error
}

// Run opens a demo, plays it and closes it.
func Run(ctx context.Context, out io.Writer, colour bool) error {
	d, err := Open(ctx)
	if err != nil {
		return err
	}
	return errors.Join(d.play(ctx, out, colour), d.Close())
}

// Open starts the shop with idem. The caller must close it.
func Open(ctx context.Context) (*Demo, error) {
	d := &Demo{Traffic: console.NewTraffic()}
	if err := d.open(ctx); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Demo) open(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "idem-demo-")
	if err != nil {
		return fmt.Errorf("make a folder for the demo's store: %w", err)
	}
	d.closers = append(d.closers, func() error { return os.RemoveAll(dir) })

	st, err := sqlitestore.Open(ctx, filepath.Join(dir, "idem.db"))
	if err != nil {
		return err
	}
	d.Store, d.closers = st, append(d.closers, st.Close)

	if d.Guard, err = idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: quiet, Observer: d.Traffic}); err != nil {
		return err
	}
	d.closers = append(d.closers, func() error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		return d.Guard.Shutdown(ctx)
	})

	if d.office, err = openOffice(d.connect); err != nil {
		return err
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	var loops sync.WaitGroup
	loops.Go(func() { d.Payments.Run(running) })
	loops.Go(func() { d.Inbox.Run(running) })
	d.closers = append(d.closers, func() error { stop(); loops.Wait(); d.office.close(); return nil })
	return nil
}

// Close stops everything, and deletes the store.
func (d *Demo) Close() (err error) {
	for _, closer := range slices.Backward(d.closers) {
		err = errors.Join(err, closer())
	}
	d.closers = nil
	return err
}

// play plays every scene, once for a demo, and writes to out, in colour if asked. It returns an
// error unless the shop with idem charged, refunded and shipped exactly what it should have.
func (d *Demo) play(ctx context.Context, out io.Writer, colour bool) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	plainOffice, err := openOffice(newPlainTill)
	if err != nil {
		return err
	}
	defer plainOffice.close()
	return compare(ctx, printer{out, colour}, slices.Concat(checkoutActs(withIdem(d.Guard)), officeActs(plainOffice, d.office)))
}
