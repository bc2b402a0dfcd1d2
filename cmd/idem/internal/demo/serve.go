package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/idem/idem/console"
)

// Serve runs the demo, leaves some incidents, and serves the console at a loopback address until
// ctx ends.
func Serve(ctx context.Context, out io.Writer, colour bool, address string) (err error) {
	at, err := net.ResolveTCPAddr("tcp", address)
	if err != nil || !at.IP.IsLoopback() {
		return fmt.Errorf("the demo listens only on loopback, such as 127.0.0.1:8081, and not on %q", address)
	}
	socket, err := net.ListenTCP("tcp", at)
	if err != nil {
		return err
	}
	defer socket.Close()

	d, err := openDemo(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	if err := d.runScenarios(ctx, out, colour); err != nil {
		return err
	}
	if err := d.takeOrders(ctx); err != nil {
		return err
	}
	if err := d.leaveIncidents(ctx); err != nil {
		return err
	}
	token := rand.Text()
	pages, err := d.console(token)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "\nFive incidents wait for an operator, and order %s is worth a search. Sign in with any name; Ctrl-C ends the demo.\n\n"+
		"  Console  http://%s/\n  Token    %s\n", eventfulOrder, socket.Addr(), token)

	server := &http.Server{Handler: pages, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(socket); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// console returns a console on the demo's records, to be mounted at the root.
func (d *demo) console(token string) (http.Handler, error) {
	return console.New(console.Config{Guard: d.Guard, Payments: d.Payments, Inbox: d.Inbox, Traffic: d.Traffic, Token: token, Path: "/"})
}
