package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"io"
	"net/http"
)

// keyTable is the table that the textbook design keeps: one synced transaction
// claims a key, and another stores its response.
type keyTable interface {
	// insert reports whether the key was new.
	insert(ctx context.Context, caller, key string, fingerprint []byte) (bool, error)
	// read returns nil if the key has no row.
	read(ctx context.Context, caller, key string) (*keyRow, error)
	complete(ctx context.Context, caller, key string, row *keyRow) error
}

type keyRow struct {
	fingerprint []byte
	// status is zero while the request runs.
	status      int
	contentType string
	body        []byte
}

// scanKeyRow reads the result of a query for one row, which may find none.
func scanKeyRow(result interface{ Scan(...any) error }) (*keyRow, error) {
	var row keyRow
	err := result.Scan(&row.fingerprint, &row.status, &row.contentType, &row.body)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return &row, err
}

// A claimer claims a key, or returns the row that has it already. Each case gets the one that is faster for it.
type claimer func(ctx context.Context, table keyTable, caller, key string, fingerprint []byte) (*keyRow, error)

func insertFirst(ctx context.Context, table keyTable, caller, key string, fingerprint []byte) (*keyRow, error) {
	inserted, err := table.insert(ctx, caller, key, fingerprint)
	if inserted || err != nil {
		return nil, err
	}
	return table.read(ctx, caller, key)
}

func readFirst(ctx context.Context, table keyTable, caller, key string, fingerprint []byte) (*keyRow, error) {
	row, err := table.read(ctx, caller, key)
	if row != nil || err != nil {
		return row, err
	}
	return insertFirst(ctx, table, caller, key, fingerprint)
}

// textbookOn is the middleware that a team writes for itself. It hashes the raw
// body, and has no leases.
func textbookOn(open func(*fixture) (keyTable, error), claim claimer) apiMaker {
	return func(s *fixture) (api, error) {
		table, err := open(s)
		return httpAPI(s, func(next http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				row, err := textbookServe(table, claim, next, r)
				if err != nil {
					http.Error(w, err.Error(), http.StatusServiceUnavailable)
					return
				}
				w.Header().Set("Content-Type", row.contentType)
				w.WriteHeader(row.status)
				_, _ = w.Write(row.body)
			})
		}), err
	}
}

func textbookServe(table keyTable, claim claimer, next http.Handler, r *http.Request) (*keyRow, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	caller, key, fingerprint := r.Header.Get(callerHeader), r.Header.Get(keyHeader), sha256.Sum256(body)
	row, err := claim(r.Context(), table, caller, key, fingerprint[:])
	switch {
	case err != nil:
		return nil, err
	case row != nil && !bytes.Equal(row.fingerprint, fingerprint[:]):
		return &keyRow{status: http.StatusUnprocessableEntity}, nil
	case row != nil && row.status == 0:
		return &keyRow{status: http.StatusConflict}, nil
	case row != nil:
		return row, nil
	}
	response := recorder{header: http.Header{}}
	r.Body = io.NopCloser(bytes.NewReader(body))
	next.ServeHTTP(&response, r)
	row = &keyRow{status: response.status, contentType: response.header.Get("Content-Type"), body: response.body}
	return row, table.complete(r.Context(), caller, key, row)
}
