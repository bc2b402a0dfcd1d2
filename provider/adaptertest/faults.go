package adaptertest

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
)

// fault is something that goes wrong with one call.
type fault struct {
	name   string
	faults []sim.Fault
	// dies says that the instance is killed as it makes the call, and so never stores the answer.
	dies bool
	// arrives says that the operation runs at the provider.
	arrives bool
}

var faults = []fault{
	{name: "ReplyLost", arrives: true, faults: []sim.Fault{{Kind: sim.LoseReply}}},
	{name: "RequestLost", faults: []sim.Fault{{Kind: sim.LoseRequest}}},
	{name: "ResendsRefused", arrives: true, faults: []sim.Fault{{Kind: sim.LoseReply}, {Kind: sim.Refuse, Times: 4}}},
	{name: "SavedError", arrives: true, faults: []sim.Fault{{Kind: sim.SavedError}}},
	{name: "Timeout", arrives: true, faults: []sim.Fault{{Kind: sim.Hang, For: time.Minute}}},
	{name: "LandsLate", arrives: true, faults: []sim.Fault{{Kind: sim.Delay, For: 45 * time.Second}}},
	{name: "KilledBefore", dies: true},
	{name: "KilledDuring", dies: true, arrives: true, faults: []sim.Fault{{Kind: sim.Hang, For: 10 * time.Second}}},
	{name: "KilledAfter", dies: true, arrives: true},
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// doomedInstance returns an instance that dies at its first write to the provider.
func (s *Fixture) doomedInstance(arrives bool) *payment.Service {
	db := &killableStore{Database: s.DB}
	return s.Start(db, func(base http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) {
			if r.Method == http.MethodGet || strings.HasSuffix(r.URL.Path, "/token") {
				return base.RoundTrip(r)
			}
			if !db.dead.Swap(true) && arrives {
				if response, err := base.RoundTrip(r); err == nil {
					_ = response.Body.Close()
				}
			}
			return nil, io.ErrUnexpectedEOF
		})
	})
}

// performWithFault makes a call that meets a fault, and then repeats it as a caller would.
func (s *Fixture) performWithFault(operation string, f fault, perform func(*payment.Service) error) {
	s.Webhooks()
	for _, scripted := range f.faults {
		scripted.Operation = operation
		require.NoError(s.T, s.Sim.State().Script(scripted))
	}
	instance := s.A
	if f.dies {
		instance = s.doomedInstance(f.arrives)
	}
	if f.dies {
		go func() { _ = perform(instance) }() // It never returns an answer.
		time.Sleep(time.Second)
	} else {
		require.NoError(s.T, perform(instance))
	}
	require.NoError(s.T, perform(s.A), "the caller's retry")
}

// survive checks that money moves at most once, and that the record ends true, or else with an
// operator where the provider offers no way to know.
func survive(s *Fixture, operation string, f fault) {
	switch operation {
	case sim.OpRefund:
		s.Pay(s.Subject.Pays)
	case sim.OpCapture, sim.OpCancel:
		s.authorize()
	}
	s.performWithFault(operation, f, func(instance *payment.Service) (err error) {
		switch operation {
		case sim.OpCharge:
			_, err = instance.Pay(background, first, Request(s.Subject.Pays))
		case sim.OpCapture:
			_, err = instance.Capture(background, first, "c", USD(1000))
		case sim.OpCancel:
			_, err = instance.Cancel(background, first)
		default:
			_, err = instance.Refund(background, first, "R1", payment.RefundRequest{Money: USD(600)})
		}
		return err
	})
	if operation != sim.OpCancel {
		s.orderIsFree(false)
	}
	s.Finish()
	s.Finish()

	keyless := !slices.ContainsFunc(s.Sim.State().Calls(), func(c sim.Call) bool { return c.Key != "" })
	switch {
	case operation == sim.OpRefund && (keyless && !f.arrives || s.Subject.BlindRefunds):
		assert.Equal(s.T, payment.ReasonUnknown, s.refundOf("R1").Attention)
		count, _ := s.Moved(sim.Refund)
		assert.Equal(s.T, f.arrives, count == 1)
		_, err := s.Refund("R2", 600)
		assert.ErrorIs(s.T, err, payment.ErrOverCap)
	case operation == sim.OpRefund:
		s.refunded(1, 600)
		s.emitted(s.refundOf("R1").ID, "refund.succeeded")
	case operation == sim.OpCancel:
		assert.Empty(s.T, s.requireStatus(payment.Canceled, 0).Attention)
	case operation == sim.OpCharge && keyless && !f.arrives:
		assert.Equal(s.T, payment.ReasonUnknown, s.requireStatus(payment.Unknown, 0).Attention)
		s.orderIsFree(false)
	default:
		p := s.requireStatus(payment.Succeeded, 1000)
		assert.Empty(s.T, p.Attention)
		s.emitted(p.ID, "payment.succeeded")
	}
}
