package reconcile

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// The statuses of a difference.
const (
	open     = "open"
	accepted = "accepted"
	matched  = "matched"
)

// closedRetention is how long a difference that is no longer open is kept, so that later runs do not raise it again.
const closedRetention = 400 * 24 * time.Hour

// difference is a finding that needs an operator, as it is stored.
type difference struct {
	Account string           `json:"account"`
	Status  string           `json:"status"`
	Finding Finding          `json:"finding"`
	History []operator.Entry `json:"history"`
}

func (d *difference) note(entry operator.Entry) {
	entry.At = time.Now().UTC()
	entry.Status = d.Status
	d.History = append(d.History, entry)
}

// put stores a difference over the version that was read, and reports false if that has changed.
func (s *Service) put(ctx context.Context, id string, d *difference, expect store.Version) (bool, error) {
	body, err := json.Marshal(d, queue.Lenient)
	if err != nil {
		return false, err
	}
	w := store.Write{
		Key: store.Key{Kind: s.differenceKind, ID: id}, Expect: expect, Version: store.NewVersion(), Body: body, Created: d.History[0].At,
		Labels: store.Labels{Status: d.Status, Provider: d.Account, Merchant: d.Finding.Merchant},
	}
	if d.Status == open {
		w.State = string(operator.Unreconciled)
	} else {
		w.TTL = closedRetention
	}
	stored, err := s.db.Put(ctx, w)
	return stored.Version == w.Version, err
}

func decodeDifference(stored *store.Record) (*difference, error) {
	d := new(difference)
	if json.Unmarshal(stored.Body, d, queue.Lenient) != nil || len(d.History) == 0 {
		return nil, fmt.Errorf("%w: %s is encrypted or damaged", store.ErrUnreadable, stored.Key)
	}
	return d, nil
}

// recorder keeps one account's differences up to date with a run's findings.
type recorder struct {
	service *Service
	account string
	// wasOpen has the IDs of those that were open when the run began.
	wasOpen map[string]bool
	// differs says, for each of those that the run has met, whether any of its rows still differs.
	differs map[string]bool
}

func (s *Service) newRecorder(ctx context.Context, account string) (*recorder, error) {
	r := &recorder{service: s, account: account, wasOpen: map[string]bool{}, differs: map[string]bool{}}
	for stored, err := range store.All(ctx, s.db, store.Query{Kind: s.differenceKind, Attention: true, Labels: store.Labels{Provider: account}}) {
		if err != nil {
			return nil, err
		}
		r.wasOpen[stored.ID] = true
	}
	return r, nil
}

// before returns a function that records each finding, and then gives it to next, which may be nil.
func (r *recorder) before(ctx context.Context, next func(Finding) error) func(Finding) error {
	return func(f Finding) error {
		if err := r.record(ctx, &f); err != nil || next == nil {
			return err
		}
		return next(f)
	}
}

func (r *recorder) record(ctx context.Context, f *Finding) error {
	// It is named by what moved, since a row that lacks a record now may have one later.
	id := provider.Digest(r.account, string(f.Type), strings.ToLower(cmp.Or(f.ProviderID, f.Reference)), cmp.Or(f.There, f.Here).String())
	isSettled := f.Outcome == Matched || f.Applied
	if r.wasOpen[id] {
		// Several rows can have one name, as a payment's captures of one amount do.
		r.differs[id] = r.differs[id] || !isSettled
	}
	// A record that was changed, or that was flagged before, speaks for itself.
	if isSettled || f.Flagged {
		return nil
	}
	return r.change(ctx, id, func(d *difference) bool {
		if d.Status == open || d.Status == accepted {
			return false
		}
		d.Status = open
		d.Finding = *f
		d.note(operator.Entry{Source: "report", What: f.describe()})
		return true
	})
}

// closeMatched ends the differences of which every row has now matched.
func (r *recorder) closeMatched(ctx context.Context) error {
	for id, differs := range r.differs {
		if differs {
			continue
		}
		err := r.change(ctx, id, func(d *difference) bool {
			if d.Status != open {
				return false
			}
			d.Status = matched
			d.note(operator.Entry{Source: "report", What: "a later run found that it matches"})
			return true
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// change stores a difference, which may be new, if edit reports that it has changed it.
func (r *recorder) change(ctx context.Context, id string, edit func(*difference) bool) error {
	stored, err := r.service.db.Get(ctx, store.Key{Kind: r.service.differenceKind, ID: id})
	d := &difference{Account: r.account}
	if err == nil && stored.Found() {
		d, err = decodeDifference(&stored.Record)
	}
	if err != nil || !edit(d) {
		return err
	}
	// Whoever has changed it meanwhile knows at least as much.
	_, err = r.service.put(ctx, id, d, stored.Version)
	return err
}

func (f *Finding) describe() string {
	text := strings.ReplaceAll(string(f.Type)+" "+string(f.Outcome), "_", " ")
	if f.Note != "" {
		text += ": " + f.Note
	}
	return text
}

// Collections makes the service an admin.Source.
func (s *Service) Collections() []*operator.Collection {
	if s == nil {
		return nil
	}
	return []*operator.Collection{{
		Kind: operator.Difference, Store: s.db, Stored: s.differenceKind, Labels: operator.ByProvider | operator.ByMerchant, Describe: s.describe,
	}}
}

func (s *Service) describe(_ context.Context, stored *store.Result) (*operator.View, error) {
	d, err := decodeDifference(&stored.Record)
	if err != nil {
		return nil, err
	}
	f := &d.Finding
	v := &operator.View{RelatedNames: []string{cmp.Or(f.ID, f.ProviderID)}}
	v.History = d.History
	v.Item = operator.Item{
		ID: stored.String(), Kind: operator.Difference, Status: d.Status, What: f.describe(), Money: operator.Money(cmp.Or(f.There, f.Here)),
		Provider: d.Account, ProviderID: f.ProviderID, Merchant: f.Merchant, Order: f.Order, Since: d.History[0].At, Version: stored.Version,
	}
	v.AddField("record", f.ID)
	v.AddField("provider ID", f.ProviderID)
	v.AddField("reference", f.Reference)
	v.AddTime("date", f.Date)
	if d.Status != open {
		return v, nil
	}
	v.AddReason(operator.Unreconciled, "")
	v.Choices = []operator.Choice{{As: operator.Accepted, Effect: "It leaves the attention list, and later runs do not raise it again. No money moves."}}
	v.Resolve = func(ctx context.Context, r *operator.Resolution) error {
		d.Status = accepted
		d.note(operator.Entry{Source: "operator", What: "accepted: " + r.Reason, By: r.By})
		done, err := s.put(ctx, stored.ID, d, stored.Version)
		if err == nil && !done {
			return operator.ErrChanged
		}
		return err
	}
	return v, nil
}
