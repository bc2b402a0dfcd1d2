package payment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// deliver sends what c has begun, and records the answer. It outlives a caller who hangs up.
func (s *Service) deliver(ctx context.Context, c *change, o *outgoing) (*change, error) {
	if o == nil {
		return c, nil
	}
	ctx = context.WithoutCancel(ctx)
	account := s.accounts[o.attempt.View.Provider]
	run := &downstream.Run{Origin: o.Origin, Repeat: o.Tries > 1, FirstSeen: c.readAt.Add(o.First.Sub(c.now)), Deriver: s.deriver}
	sendCtx, cancel := context.WithDeadline(downstream.NewContext(ctx, run), c.readAt.Add(o.Deadline.Sub(c.now)))
	defer cancel()
	sendCtx, call := provider.Begin(sendCtx, o.operation())
	call.NotFound() // a transition is begun again only after a lookup

	var a answer
	sendCtx, end := observe.Begin(sendCtx, s.config.Observer, observe.Provider, o.attempt.View.Provider)
	a.news, a.err = account.Send(sendCtx, o.describe(), o.Request)
	end(call.Outcome().Label())
	if a.Result = call.Result(); a.Status == http.StatusTooManyRequests {
		account.backOff(a.RetryAfter)
	}
	a.landed = o.Tries == 1 && o.Request.Kind != provider.Keyed && a.Status == http.StatusBadRequest

	try := o.Tries
	return s.insist(ctx, c, FromReply, func(c *change) error {
		o, err := c.locate(ctx, o)
		if err != nil {
			return err
		}
		return c.record(ctx, o, try, &a)
	})
}

// locate returns an earlier change's send as this one has it. Its send is nil if it was never stored.
func (c *change) locate(ctx context.Context, earlier *outgoing) (o outgoing, err error) {
	switch o.attempt = c.attempt; {
	case c.attempt == nil:
	case earlier.refund == nil:
		o.send = c.attempt.sendOf(earlier.Kind, earlier.Name)
	default:
		if o.refund, err = c.refundAt(ctx, earlier.refund.place); o.refund != nil {
			o.send = o.refund.Send
		}
	}
	return o, err
}

// insist is update for what must not be lost to a short outage, such as the reply to a
// call that takes no key.
func (s *Service) insist(ctx context.Context, last *change, source Source, decide func(*change) error) (*change, error) {
	id, began := last.id, time.Now()
	for failures := 0; ; failures++ {
		c, err := s.update(ctx, id, source, hint{from: last}, decide)
		if err == nil || time.Since(began) > longestSend {
			return c, err
		}
		last = nil
		time.Sleep(retry.Backoff(failures, 50*time.Millisecond, 2*time.Second))
	}
}

// answer is what came of one try.
type answer struct {
	provider.Result
	news []provider.News
	err  error
	// landed says that the send's only call has been answered, if only with an unclear refusal. A
	// verdict from a lookup then need not wait for the deadline.
	landed bool
}

func (c *change) record(ctx context.Context, o outgoing, try int, a *answer) error {
	if a.Body != nil {
		o.books().Reply = string(a.Body[:min(len(a.Body), longestReply)])
	}
	news := slices.Clone(a.news)
	for i := range news {
		if string(news[i].Subject) == string(o.Kind) {
			news[i].Reference = o.Reference
		}
	}
	if err := c.hear(ctx, news); err != nil {
		return err
	}
	// An earlier try's late reply is news, and says nothing of the try under way.
	if try != o.Tries {
		return nil
	}

	o.Busy, o.Sender = false, 0
	refused := !a.Open && (a.Outcome == provider.Declined || a.Outcome == provider.Rejected)
	if !a.Open || a.landed && o.Phase == closed {
		o.Deadline = time.Time{}
	}
	switch {
	case o.Phase != open:
	case o.Kind == provider.Continue && errors.Is(a.err, provider.ErrOtherPayment):
		o.refuse(nil, false)
		o.books().note(o.operation() + " rejected: " + a.err.Error())
	case refused:
		failure := &provider.Failure{Code: cmp.Or(a.Code, "unreachable"), Message: cmp.Or(a.Message(), fmt.Sprintf("The provider answered %d.", a.Status))}
		if a.Status == 0 {
			failure.Message = "The provider could not be reached, and nothing was sent."
		}
		o.refuse(failure, a.Outcome == provider.Declined)
		o.books().note(o.operation() + " " + string(a.Outcome) + ": " + failure.Code)
	case !a.Open && len(news) > 0 && o.Kind == provider.Capture:
		o.Phase, o.attempt.captureOf(o.send).Facts.Pending = accepted, true
	case !a.Open && len(news) > 0:
		o.Phase = closed
	case try == 1:
		o.books().note(o.operation() + " has no verdict: " + a.trouble())
	}
	return nil
}

func (a *answer) trouble() string {
	switch {
	case a.Status != 0 && a.Open:
		return fmt.Sprint("the provider answered ", a.Status, " ", a.Code)
	case a.Status != 0:
		return "the reply could not be read"
	case errors.Is(a.err, context.DeadlineExceeded):
		return "it timed out"
	default:
		return "the reply was lost"
	}
}

// refuse closes a send that had no effect. A continue that was only turned away, and not
// declined, leaves the buyer to try again.
func (o outgoing) refuse(failure *provider.Failure, declined bool) {
	o.Phase, o.Rejected = closed, true
	var refused *verdicts
	switch o.Kind {
	case provider.Refund:
		refused = &o.refund.Facts
	case provider.Capture:
		refused = &o.attempt.captureOf(o.send).Facts
	case provider.Charge:
		o.attempt.Facts.Failure = cmp.Or(o.attempt.Facts.Failure, failure)
	case provider.Continue:
		if declined {
			o.attempt.Facts.Failure = cmp.Or(o.attempt.Facts.Failure, failure)
		}
	default:
	}
	if refused != nil {
		refused.Pending, refused.Refused, refused.Failure = false, true, failure
	}
}
