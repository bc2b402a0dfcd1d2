package ops

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/idem/idem"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// The findings.
const (
	asSucceeded = "succeeded"
	asFailed    = "failed"
	asReleased  = "released"
	asAccepted  = "accepted"
	asDiscarded = "discarded"
)

// A payment's history keeps no more than these.
const (
	longestBy     = 255
	longestReason = 900
)

// Resolve applies a finding to the record that has this ID, and returns it as it then stands. To
// fail a payment or a refund, it may wait up to 30 seconds for the last send to run out.
func (d *Desk) Resolve(ctx context.Context, id string, r Resolution) (Record, error) {
	return d.act(ctx, id, r.By, r.Reason, r.Version, func(f *file) error {
		var choices []string
		for _, choice := range f.Choices {
			choices = append(choices, choice.As)
		}
		switch {
		case len(choices) == 0:
			return refuse("this %s is %s, and there is nothing to resolve", f.Kind, f.Status)
		case !slices.Contains(choices, r.As):
			return refuse("this %s can be resolved as %s, not as %q", f.Kind, strings.Join(choices, " or "), r.As)
		case r.Response != nil && f.Kind != Request:
			return refuse("only a request takes a response")
		case r.ProviderID != "" && (r.As != asSucceeded || f.Kind == Request):
			return refuse("only a payment or a refund that succeeded takes a provider's ID")
		}
		return f.resolve(ctx, &r)
	})
}

// Retry looks a payment or a refund up now, or delivers an event again. A version, if it is given,
// must still be the record's.
func (d *Desk) Retry(ctx context.Context, id, by, reason, version string) (Record, error) {
	return d.act(ctx, id, by, reason, version, func(f *file) error {
		switch {
		case f.Retries:
			return f.retry(ctx, by, reason)
		case f.Kind == Request:
			return refuse("only its client can retry a request: to let it run again, resolve it as released")
		case f.Reason == reasonQuarantined:
			return refuse("a quarantined event is resolved as accepted or discarded")
		default:
			return refuse("this %s is %s, and there is nothing to try again", f.Kind, f.Status)
		}
	})
}

func (d *Desk) act(ctx context.Context, id, by, reason, version string, do func(*file) error) (Record, error) {
	switch {
	case strings.TrimSpace(by) == "" || strings.TrimSpace(reason) == "":
		return Record{}, refuse("say who does it, and the reason")
	case len(by) > longestBy || len(reason) > longestReason || !utf8.ValidString(by) || !utf8.ValidString(reason):
		return Record{}, refuse("who does it is up to %d bytes of UTF-8, and the reason up to %d", longestBy, longestReason)
	}
	f, err := d.get(ctx, id)
	switch {
	case err != nil:
		return Record{}, err
	case f.Reason == reasonUnreadable:
		return Record{}, refuse("%s", f.Why)
	case version != "" && version != f.Version:
		return Record{}, ErrChanged
	}
	if err := do(f); err != nil {
		return Record{}, ownError(err)
	}
	return d.Get(context.WithoutCancel(ctx), id)
}

func refuse(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrRefused, fmt.Sprintf(format, args...))
}

// ownError turns the errors of the guard, the payments and the queues into the desk's.
func ownError(err error) error {
	is := func(targets ...error) bool {
		return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
	}
	_, badInput := errors.AsType[*provider.InputError](err)
	switch {
	case is(idem.ErrNotFound, payment.ErrNotFound):
		return ErrNotFound
	case is(idem.ErrChanged):
		return ErrChanged
	case badInput, is(idem.ErrRefused, payment.ErrWrongStatus):
		return fmt.Errorf("%w: %w", ErrRefused, err)
	default:
		return err
	}
}
