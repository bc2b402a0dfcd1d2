package idemstripe

import (
	"context"
	"iter"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/scan"
)

const (
	intentsPath  = "/payment_intents"
	sessionsPath = "/checkout/sessions"

	// maxPages is how much of a list one lookup reads.
	maxPages = 50
	pageSize = 100
)

// client calls Stripe as the key's own account, or on behalf of a connected one.
type client struct {
	url, account string
	api          *provider.API
	listings     *listings
}

func (a *Adapter) clientFor(connectedAccount string) client {
	c := client{url: a.url, account: connectedAccount, api: a.api, listings: &a.listings}
	if connectedAccount != "" {
		c.api = a.api.WithHeader("Stripe-Account", connectedAccount)
	}
	return c
}

var accountID = regexp.MustCompile(`^acct_\w+$`)

func checkConnectedAccount(id string) error {
	if id != "" && !accountID.MatchString(id) {
		return &provider.InputError{Field: "connected_account", Reason: "must be the ID of a Stripe account, such as acct_1A2b3C"}
	}
	return nil
}

// get returns an empty resource if there is none, and with an error.
func (c client) get(ctx context.Context, path, id string, query url.Values) (*resource, error) {
	address := c.url + path + "/" + url.PathEscape(id)
	if len(query) > 0 {
		address += "?" + query.Encode()
	}
	var found resource
	err := provider.Get(ctx, c.api, address, &found)
	if provider.IsStatus(err, http.StatusNotFound) {
		return &resource{}, nil
	}
	if err != nil {
		return &resource{}, err
	}
	return &found, nil
}

// all yields every item of a list, newest first, and ends at the first error.
func (c client) all(ctx context.Context, path string, filter url.Values) iter.Seq2[*resource, error] {
	return func(yield func(*resource, error) bool) {
		for cursor := ""; ; {
			items, next, err := c.readPage(ctx, path, filter, cursor)
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range items {
				if !yield(&items[i], nil) {
					return
				}
			}
			if next == "" {
				return
			}
			cursor = next
		}
	}
}

// list reads a short list. It returns what it has read, even with an error.
func (c client) list(ctx context.Context, path string, filter url.Values) (items []*resource, _ error) {
	for item, err := range c.all(ctx, path, filter) {
		if err != nil {
			return items, err
		}
		if len(items) == maxPages*pageSize {
			return items, scan.ErrTooLong
		}
		items = append(items, item)
	}
	return items, nil
}

type page struct {
	Data    []resource `json:"data"`
	HasMore bool       `json:"has_more"`
}

func (c client) readPage(ctx context.Context, path string, query url.Values, cursor string) (items []resource, next string, err error) {
	query.Set("limit", strconv.Itoa(pageSize))
	if cursor != "" {
		query.Set("starting_after", cursor)
	}
	var p page
	if err := provider.Get(ctx, c.api, c.url+path+"?"+query.Encode(), &p); err != nil {
		return nil, "", err
	}
	if p.HasMore && len(p.Data) > 0 {
		next = p.Data[len(p.Data)-1].ID
	}
	return p.Data, next, nil
}

func unixTime(t time.Time) string { return strconv.FormatInt(t.Unix(), 10) }

// listingPeriod is the time that one listing covers. A scanner that has not been used for as long is
// dropped, since a platform can have any number of accounts.
const listingPeriod = 10 * time.Minute

// listings has a scanner for each list of each account that lookups are using.
type listings struct {
	mu       sync.Mutex
	scanners map[listName]sharedScanner
}

type listName struct{ account, path string }

type sharedScanner struct {
	*scan.Scanner[string]
	idle *time.Timer
}

// scanner returns the one that all of the account's lookups in this list share.
func (c client) scanner(path string) *scan.Scanner[string] {
	l, name := c.listings, listName{c.account, path}
	l.mu.Lock()
	defer l.mu.Unlock()
	if shared, found := l.scanners[name]; found {
		shared.idle.Reset(listingPeriod)
		return shared.Scanner
	}
	scanner := &scan.Scanner[string]{Period: listingPeriod, PagesPerFind: maxPages}
	scanner.Read = func(ctx context.Context, from, to time.Time, cursor string) (scan.Page[string], error) {
		items, next, err := c.readPage(ctx, path, url.Values{"created[gte]": {unixTime(from)}, "created[lte]": {unixTime(to)}}, cursor)
		entries := make([]scan.Entry[string], len(items))
		for i := range items {
			entries[i] = scan.Entry[string]{Reference: items[i].Metadata.Reference, ID: items[i].ID}
		}
		return scan.Page[string]{Entries: entries, Next: next}, err
	}
	if l.scanners == nil {
		l.scanners = map[listName]sharedScanner{}
	}
	l.scanners[name] = sharedScanner{scanner, time.AfterFunc(listingPeriod, func() { l.forget(name) })}
	return scanner
}

func (l *listings) forget(name listName) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.scanners, name)
}
