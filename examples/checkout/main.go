// Checkout takes a card payment, with 3-D Secure, and ships its order exactly once.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/pgstore"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:3000", "the shop's address")
	flag.Parse()
	listener, err := net.Listen("tcp", *listen)
	if err != nil {
		log.Fatal(err)
	}
	if err := serve(listener, 0); err != nil {
		log.Fatal(err)
	}
}

// serve runs the shop until it is interrupted.
func serve(listener net.Listener, lease time.Duration) error {
	for _, name := range []string{"DATABASE_URL", "STRIPE_URL", "STRIPE_KEY", "STRIPE_WEBHOOK_SECRET"} {
		if os.Getenv(name) == "" {
			return errors.New("set " + name)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	defer pool.Close()
	if _, err := pool.Exec(ctx, schema); err != nil {
		return err
	}
	records, err := pgstore.New(ctx, pool, pgstore.Config{})
	if err != nil {
		return err
	}
	defer records.Close()
	s, err := newShop(pool, records, ship, settings{
		url:   "http://" + listener.Addr().String(),
		lease: lease,
		stripe: idemstripe.Config{
			URL:            os.Getenv("STRIPE_URL"),
			APIKey:         os.Getenv("STRIPE_KEY"),
			WebhookSecrets: []string{os.Getenv("STRIPE_WEBHOOK_SECRET")},
		},
	})
	if err != nil {
		return err
	}

	// Requests and events that are under way finish before the store closes.
	server := &http.Server{Handler: s.routes(), ReadHeaderTimeout: 10 * time.Second}
	var running sync.WaitGroup
	running.Go(func() { s.work(ctx) })
	running.Go(func() {
		<-ctx.Done()
		if err := errors.Join(server.Shutdown(context.Background()), s.guard.Shutdown(context.Background())); err != nil {
			log.Print(err)
		}
	})
	log.Print("listening on ", s.url)
	err = server.Serve(listener)
	stop()
	running.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
