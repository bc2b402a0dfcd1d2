//go:build unix

package main

import (
	"context"
	"net/http"
	"strings"
)

func checkoutRequest(ctx context.Context, shop, customer, key, card string) *http.Request {
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, shop+"/checkout", strings.NewReader("item=mug&payment_method="+card))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Idempotency-Key", key)
	r.Header.Set(customerHeader, customer)
	return r
}
