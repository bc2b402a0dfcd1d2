package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"text/tabwriter"

	"github.com/jackc/pgx/v5"

	"github.com/idem/idem"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sealed"
)

// printStorage shows by how much PostgreSQL's tables and indexes grow for each of n operations.
func printStorage(out io.Writer, n int) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "case\tbytes as written\tbytes when packed")
	for _, c := range []struct {
		name  string
		setup func(storeOpener) setup
	}{
		{"request", func(open storeOpener) setup { return newKeys(guardOn(open)) }},
		{"request, encrypted 4 KB response", encryptedResponses},
		{"webhook, delivered", deliveringInboxOn},
		{"payment, with its event", func(open storeOpener) setup { return payments(untilHandled(idemCheckout(open))) }},
	} {
		written, packed, err := measureStorage(c.setup, n)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		fmt.Fprintf(table, "%s\t%d\t%d\n", c.name, written/n, packed/n)
	}
	return table.Flush()
}

// measureStorage returns the growth before any vacuum, and after a full one.
func measureStorage(on func(storeOpener) setup, n int) (written, packed int, err error) {
	server := new(fixture)
	defer server.close()
	url, err := startPostgres(server, "autovacuum=off")
	if err != nil {
		return 0, 0, err
	}
	run := func(operations int) (size int, err error) {
		s := &fixture{clients: 64, request: requestBody}
		client, err := on(func(*fixture) (closableStore, error) {
			return pgstore.Open(context.Background(), url, pgstore.Config{})
		})(s)
		if err == nil {
			err = repeat(client, operations)
		}
		s.close()
		if err != nil {
			return 0, err
		}
		return tableSizeAfter(url, "")
	}
	empty, emptyErr := run(0)
	written, writtenErr := run(n)
	packed, packedErr := tableSizeAfter(url, "VACUUM FULL idem.records, idem.request_records")
	return written - empty, packed - empty, cmp.Or(emptyErr, writtenErr, packedErr)
}

func tableSizeAfter(url, sql string) (size int, err error) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, sql); err != nil {
		return 0, err
	}
	err = conn.QueryRow(ctx, "SELECT pg_total_relation_size('idem.records') + pg_total_relation_size('idem.request_records')").Scan(&size)
	return size, err
}

// encryptedResponses answers each request with 4 KB of notes, which hold words and random IDs.
func encryptedResponses(open storeOpener) setup {
	return func(s *fixture) (func() operation, error) {
		st, err := open(s)
		if err != nil {
			return nil, err
		}
		s.cleanup(func() { _ = st.Close() })
		guard, err := encryptingGuard(st)
		if err != nil {
			return nil, err
		}
		handler := guard.Middleware(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusOK)
			_, _ = w.Write(notesOf(4 << 10).options())
		}))
		post := func() error {
			request, _ := http.NewRequest(http.MethodPost, "http://shop.example/payments", http.NoBody)
			request.Header = http.Header{callerHeader: {caller}, keyHeader: {randomKey()}}
			response := recorder{header: http.Header{}}
			handler.ServeHTTP(&response, request)
			return wantOK(response.status, response.body, nil)
		}
		return func() operation { return post }, nil
	}
}

func encryptingGuard(st store.Store) (*idem.Guard, error) {
	secret := make([]byte, 32)
	_, _ = rand.Read(secret) // It never fails.
	keys, err := sealed.NewKeys(base64.StdEncoding.EncodeToString(secret))
	if err != nil {
		return nil, err
	}
	return newGuard(sealed.Store(st, keys))
}
