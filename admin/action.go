package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

// Finding is what an operator has found out about a record.
type Finding = operator.Finding

// The findings. A record's Choices say which it takes, and what each would do.
const (
	Succeeded = operator.Succeeded
	Failed    = operator.Failed
	Released  = operator.Released
	Accepted  = operator.Accepted
	Discarded = operator.Discarded
)

// Resolution is a finding, As, with who made it and why. By and Reason are required. A Version, if
// set, must still be the record's. ProviderID is for money that moved, if idem never learnt its ID.
// With Status, a request's retries get that response, with Header and Body.
type Resolution = operator.Resolution

// Action says who acts, By, and the Reason. Both are required. A Version, if set, must still be the record's.
type Action = operator.Action

// The longest name and reason of an [Action], in characters.
const (
	MaxName   = 255
	MaxReason = 900
)

// ParseVersion reads a version as an [Item]'s JSON has it. Empty text gives zero, which stands for any
// version. Other text that is no version gives [ErrChanged], since no record has it.
func ParseVersion(text string) (Version, error) {
	if text == "" {
		return 0, nil
	}
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil || number == 0 {
		return 0, ErrChanged
	}
	return Version(number), nil
}

// Response is what an operator gives a request's retries.
type Response struct {
	Status      int    `json:"status"`
	ContentType string `json:"content_type,omitempty"`
	Body        string `json:"body,omitempty"`
}

// AddTo checks the response, and makes it that of a resolution.
func (r Response) AddTo(resolution *Resolution) error {
	if r.Status == 0 {
		return refuse("a response needs a status")
	}
	resolution.Status = r.Status
	resolution.Body = []byte(r.Body)
	if r.ContentType == "" {
		return nil
	}
	if _, _, err := mime.ParseMediaType(r.ContentType); err != nil || strings.ContainsAny(r.ContentType, "\r\n") {
		return refuse("%q is not a content type", r.ContentType)
	}
	resolution.Header = http.Header{"Content-Type": {r.ContentType}}
	return nil
}

// Resolve applies a finding to the record that has this ID, and returns it as it then stands. To
// fail a payment or a refund, it may wait up to 30 seconds for the last send to run out.
func (s *Service) Resolve(ctx context.Context, id string, r Resolution) (Record, error) {
	return s.act(ctx, id, Action{By: r.By, Reason: r.Reason, Version: r.Version}, func(view *operator.View) error {
		if err := checkResolution(view, &r); err != nil {
			return err
		}
		return view.Resolve(ctx, &r)
	})
}

func checkResolution(view *operator.View, r *Resolution) error {
	var choices []Finding
	for _, choice := range view.Choices {
		choices = append(choices, choice.As)
	}
	switch {
	case len(choices) == 0:
		return refuse("this %s is %s, and there is nothing to resolve", view.Kind, view.Status)
	case !slices.Contains(choices, r.As):
		return refuse("this %s can be resolved as %s, not as %q", view.Kind, oneOf(choices), r.As)
	case r.HasResponse() && view.Kind != Request && view.Kind != Call:
		return refuse("only a request or a call takes a response")
	case r.ProviderID != "" && (r.As != Succeeded || !view.Kind.MovesMoney()):
		return refuse("only money that moved takes a provider's ID")
	}
	return nil
}

// Retry looks a payment or a refund up now, or delivers an event again. It returns the record as it then stands.
func (s *Service) Retry(ctx context.Context, id string, action Action) (Record, error) {
	return s.act(ctx, id, action, func(view *operator.View) error {
		if err := checkRetry(view); err != nil {
			return err
		}
		return view.Retry(ctx, action)
	})
}

func checkRetry(view *operator.View) error {
	if view.Retries {
		return nil
	}
	return operator.Refuse(cmp.Or(view.NoRetry, fmt.Sprintf("this %s is %s, and there is nothing to try again", view.Kind, view.Status)))
}

func (s *Service) act(ctx context.Context, id string, action Action, do func(*operator.View) error) (Record, error) {
	if err := checkAction(action); err != nil {
		return Record{}, err
	}
	view, err := s.get(ctx, id)
	switch {
	case err != nil:
		return Record{}, err
	case view.Reason == Unreadable:
		return Record{}, operator.Refuse(view.Why)
	case action.Version != 0 && action.Version != view.Version:
		return Record{}, ErrChanged
	}
	err = do(view)
	if _, isBadInput := errors.AsType[*provider.InputError](err); isBadInput {
		err = fmt.Errorf("%w: %w", ErrRefused, err)
	}
	if err != nil {
		return Record{}, err
	}
	return s.Get(context.WithoutCancel(ctx), view.ID)
}

func checkAction(action Action) error {
	fits := func(text string, most int) bool {
		return utf8.ValidString(text) && utf8.RuneCountInString(text) <= most
	}
	switch {
	case strings.TrimSpace(action.By) == "" || strings.TrimSpace(action.Reason) == "":
		return refuse("say who does it, and the reason")
	case !fits(action.By, MaxName) || !fits(action.Reason, MaxReason):
		return refuse("who does it is up to %d characters of UTF-8, and the reason up to %d", MaxName, MaxReason)
	}
	return nil
}
