package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"
	"net/http"
)

// keyTable is the table that the textbook design keeps: one synced transaction
// claims a key, and another stores its response.
type keyTable interface {
	// claim returns the row that was there already, or nil.
	claim(ctx context.Context, caller, key string, fingerprint []byte) (*keyRow, error)
	complete(ctx context.Context, caller, key string, row *keyRow) error
}

type keyRow struct {
	fingerprint []byte
	// status is zero while the request runs.
	status      int
	contentType string
	body        []byte
}

// textbookOn is the middleware that a team writes for itself. It hashes the raw
// body, and has no leases.
func textbookOn(open func(*fixture) (keyTable, error)) apiMaker {
	return func(s *fixture) (api, error) {
		table, err := open(s)
		return httpAPI(s, func(next http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				row, err := textbookServe(table, next, r)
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

func textbookServe(table keyTable, next http.Handler, r *http.Request) (*keyRow, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	caller, key, fingerprint := r.Header.Get(callerHeader), r.Header.Get(keyHeader), sha256.Sum256(body)
	row, err := table.claim(r.Context(), caller, key, fingerprint[:])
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
