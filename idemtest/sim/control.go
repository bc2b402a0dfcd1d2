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
func WithControl(s Simulator) http.Handler {
	c, mux := s.State(), http.NewServeMux()
	mux.Handle("/", s)
	mux.Handle("/_sim/", http.NotFoundHandler())

	show(mux, "ledger", c.Ledger.Movements)
	show(mux, "calls", c.Calls)
	show(mux, "events", c.Events)
	show(mux, "faults", func() (waiting []faultOrder) {
		for _, f := range c.Faults() {
			waiting = append(waiting, faultOrder{f.Kind, f.Operation, f.Times, f.Status, duration(f.For)})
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

	type none struct{}
	do(mux, "resume", func(string, none) error { c.Resume(); return nil })
	do(mux, "settle", func(string, none) error { s.Settle(); return nil })
	do(mux, "payments/{id}/reverse", func(id string, _ none) error { return s.Reverse(id) })
	do(mux, "refunds/{id}/fail", func(id string, _ none) error { return s.FailRefund(id) })
	do(mux, "payments/{id}/refund", func(id string, in refundOrder) error {
		if in.Amount <= 0 {
			return errors.New("amount must be above zero, in minor units")
		}
		_, err := s.Refund(id, in.Amount)
		return err
	})
	do(mux, "faults", func(_ string, in faultOrder) error {
		return c.Script(Fault{Kind: in.Kind, Operation: in.Operation, Times: in.Times, Status: in.Status, For: time.Duration(in.For)})
	})
	do(mux, "clock", func(_ string, in clockOrder) error {
		if in.Advance <= 0 {
			return errors.New(`advance must be a duration above zero, such as "7h"`)
		}
		c.Clock.Advance(time.Duration(in.Advance))
		return nil
	})
	do(mux, "webhooks", func(_ string, in webhookOrder) error {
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

type (
	refundOrder struct {
		Amount int64 `json:"amount"`
	}
	clockOrder struct {
		Advance duration `json:"advance"`
	}
	webhookOrder struct {
		URL string `json:"url"`
	}
	faultOrder struct {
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
			if err = json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxControlBody), &in, json.RejectUnknownMembers(true)); err != nil {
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
