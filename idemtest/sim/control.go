package sim

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/xhit/go-str2duration/v2"
)

const maxControlBody = 64 << 10

// WithControl serves s, and under /_sim/ the calls that steer it, for tests in
// other languages. They need no credentials, so serve it on loopback only.
//
// docs/testing.md lists the usual calls. These are the others, which are POSTs unless a method is given:
//
//   - GET and DELETE faults list and drop the faults that have not struck.
//   - webhooks takes the "url" to which webhooks go.
//   - payments/{id}/reverse takes the money back, as a lost dispute does.
//   - payments/{id}/undo takes it back with no dispute, for an [Undoer].
//   - payments/{id}/form/pay and form/decline play a buyer on the merchant's own form, for Stripe.
//   - payments/{id}/capture/fail fails the latest capture, for Adyen.
//   - payments/{id}/capture/retry and refunds/{id}/retry make a failed one succeed after all, for Adyen.
//   - export/announce sends REPORT_AVAILABLE, for Adyen.
func WithControl(s Simulator) http.Handler {
	c, mux := s.State(), http.NewServeMux()
	mux.Handle("/", s)
	mux.Handle("/_sim/", http.NotFoundHandler())

	show(mux, "ledger", c.Ledger.Movements)
	show(mux, "calls", c.Calls)
	show(mux, "events", c.Events)
	show(mux, "faults", func() (waiting []faultBody) {
		for _, f := range c.Faults() {
			waiting = append(waiting, faultBody{f.Kind, f.Operation, f.Times, f.Status, duration(f.For)})
		}
		return waiting
	})
	mux.HandleFunc("DELETE /_sim/faults", func(w http.ResponseWriter, _ *http.Request) {
		c.ClearFaults()
		w.WriteHeader(http.StatusNoContent)
	})
	mux.HandleFunc("GET /_sim/export", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		_, _ = w.Write(s.Export()) // a client that has gone changes nothing
	})

	do(mux, "resume", func(string, none) error { c.Resume(); return nil })
	do(mux, "settle", func(string, none) error { s.Settle(); return nil })
	do(mux, "payments/{id}/reverse", func(id string, _ none) error { return s.Reverse(id) })
	do(mux, "refunds/{id}/fail", func(id string, _ none) error { return s.FailRefund(id) })
	doIfAble(mux, s, "payments/{id}/dispute", Disputer.OpenDispute)
	doIfAble(mux, s, "payments/{id}/dispute/lose", Disputer.LoseDispute)
	doIfAble(mux, s, "payments/{id}/dispute/win", Disputer.WinDispute)
	doIfAble(mux, s, "export/announce", func(a Announcer, _ string) error { return a.AnnounceReport() })
	doIfAble(mux, s, "payments/{id}/undo", Undoer.Undo)
	doIfAble(mux, s, "payments/{id}/expire", Expirer.ExpireAuthorization)
	doIfAble(mux, s, "payments/{id}/form/pay", func(f FormPayer, id string) error { return f.PayOnForm(id, false) })
	doIfAble(mux, s, "payments/{id}/form/decline", func(f FormPayer, id string) error { return f.PayOnForm(id, true) })
	doIfAble(mux, s, "payments/{id}/capture/fail", Retrier.FailCapture)
	doIfAble(mux, s, "refunds/{id}/retry", Retrier.RetryRefund)
	do(mux, "payments/{id}/capture/retry", func(id string, in retryBody) error {
		retrier, ok := s.(Retrier)
		if !ok {
			return errUnsupported
		}
		return retrier.RetryCapture(id, in.NewID)
	})
	do(mux, "payments/{id}/refund", func(id string, in amountBody) error {
		if in.Amount <= 0 {
			return errNoAmount
		}
		_, err := s.Refund(id, in.Amount)
		return err
	})
	do(mux, "payouts/{id}/reverse", func(id string, in amountBody) error {
		reverser, ok := s.(PayoutReverser)
		if !ok {
			return errUnsupported
		}
		if in.Amount <= 0 {
			return errNoAmount
		}
		return reverser.ReversePayout(id, in.Amount)
	})
	do(mux, "faults", func(_ string, in faultBody) error {
		return c.Script(Fault{Kind: in.Kind, Operation: in.Operation, Times: in.Times, Status: in.Status, For: time.Duration(in.For)})
	})
	do(mux, "clock", func(_ string, in clockBody) error {
		if in.Advance <= 0 {
			return errors.New(`advance must be a duration above zero, such as "7h"`)
		}
		c.Clock.Advance(time.Duration(in.Advance))
		return nil
	})
	do(mux, "webhooks", func(_ string, in webhookBody) error {
		if err := CheckWebhookURL(in.URL); err != nil {
			return err
		}
		c.SendWebhooksTo(in.URL, nil)
		return nil
	})
	return mux
}

// CheckWebhookURL reports why webhooks cannot be sent to address, if they cannot.
func CheckWebhookURL(address string) error {
	if parsed, err := url.Parse(address); err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return errors.New("the webhook URL must start with http:// or https:// and a host")
	}
	return nil
}

var (
	errUnsupported = errors.New("this provider's simulator cannot do that")
	errNoAmount    = errors.New("amount must be above zero, in minor units")
)

// doIfAble serves a method of an interface that s may lack.
func doIfAble[Able any](mux *http.ServeMux, s Simulator, path string, act func(Able, string) error) {
	do(mux, path, func(id string, _ none) error {
		able, ok := s.(Able)
		if !ok {
			return errUnsupported
		}
		return act(able, id)
	})
}

// The bodies of the steering calls.
type (
	none      struct{}
	retryBody struct {
		NewID bool `json:"new_id"`
	}
	amountBody struct {
		Amount int64 `json:"amount"`
	}
	clockBody struct {
		Advance duration `json:"advance"`
	}
	webhookBody struct {
		URL string `json:"url"`
	}
	faultBody struct {
		Kind      FaultKind `json:"kind"`
		Operation string    `json:"operation"`
		Times     int       `json:"times"`
		Status    int       `json:"status"`
		For       duration  `json:"for"`
	}
)

type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := str2duration.ParseDuration(string(text))
	if err != nil {
		return errors.New(`a duration is like "30s" or "7d"`)
	}
	*d = duration(parsed)
	return nil
}

func (d duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

func show[T any](mux *http.ServeMux, path string, list func() []T) {
	mux.HandleFunc("GET /_sim/"+path, func(w http.ResponseWriter, _ *http.Request) {
		JSON(http.StatusOK, map[string][]T{"items": append([]T{}, list()...)}).write(w)
	})
}

func do[In any](mux *http.ServeMux, path string, act func(id string, in In) error) {
	// A page in the developer's browser must not be able to steer the simulator.
	mux.Handle("POST /_sim/"+path, http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in In
		var err error
		if r.ContentLength != 0 {
			err = json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxControlBody), &in, json.RejectUnknownMembers(true))
			if err != nil {
				err = fmt.Errorf("the body cannot be read: %w", err)
			}
		}
		if err == nil {
			err = act(r.PathValue("id"), in)
		}
		status := http.StatusBadRequest
		switch {
		case err == nil:
			w.WriteHeader(http.StatusNoContent)
			return
		case errors.Is(err, ErrNotFound):
			status = http.StatusNotFound
		case errors.Is(err, ErrWrongState):
			status = http.StatusConflict
		}
		JSON(status, map[string]string{"error": err.Error()}).write(w)
	})))
}
