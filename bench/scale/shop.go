package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/sqlitestore"
)

// shop makes real payments, and keeps a report with a row for each.
type shop struct {
	store    *sqlitestore.Store
	payments *payment.Service
	report   *os.File
	size     int
}

// obliging is a Stripe that takes every payment at once.
type obliging struct{}

func (obliging) RoundTrip(r *http.Request) (*http.Response, error) {
	body := `{"id":"pi_` + rand.Text() + `","object":"payment_intent","status":"succeeded","currency":"usd","amount_received":1999}`
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, r.Body.Close()
}

func openShop(ctx context.Context, dir string) (s *shop, err error) {
	s = &shop{}
	if s.store, err = sqlitestore.Open(ctx, filepath.Join(dir, "idem.db")); err != nil {
		return nil, err
	}
	stripe, err := idemstripe.New(idemstripe.Config{URL: "https://stripe.test", APIKey: "sk", Base: obliging{}})
	if err != nil {
		return nil, err
	}
	if s.payments, err = payment.New(s.store, payment.Config{Providers: map[string]provider.Adapter{"stripe": stripe}}); err != nil {
		return nil, err
	}
	if s.report, err = os.Create(filepath.Join(dir, "report.csv")); err != nil {
		return nil, err
	}
	_, err = s.report.WriteString("provider_id,reference,type,amount,currency,date\n")
	return s, errors.Join(err, os.WriteFile(filepath.Join(dir, "idem.toml"), []byte("[provider.stripe]\nkind = 'stripe'\n"), 0o600))
}

func (s *shop) growTo(size int) error {
	var group errgroup.Group
	group.SetLimit(512)
	request := payment.Request{Provider: "stripe", Terms: provider.Terms{Money: provider.Money{Amount: 1999, Currency: "USD"}, Instrument: "pm_card_visa"}}
	for ; s.size < size; s.size++ {
		id := payment.ID{Merchant: "shop", Order: strconv.Itoa(s.size), Attempt: "1"}
		group.Go(func() error {
			paid, err := s.payments.Pay(context.Background(), id, request)
			if err == nil {
				_, err = fmt.Fprintf(s.report, "%s,%s,payment,19.99,USD,%s\n", paid.ProviderID, paid.Reference, paid.CreatedAt.Format(time.RFC3339))
			}
			return err
		})
	}
	return group.Wait()
}

func (s *shop) close() {
	_, _ = s.store.Close(), s.report.Close() // the folder is about to go
}
