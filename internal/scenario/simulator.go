package scenario

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/idemtest/sim"
)

// Simulator steers a simulated provider through the calls of [sim.WithControl].
type Simulator struct {
	// Origin is its scheme and host.
	Origin string
	Client *http.Client
}

type faultBody struct {
	Kind      sim.FaultKind `json:"kind"`
	Operation string        `json:"operation"`
	Times     int           `json:"times"`
	For       string        `json:"for"`
}

// With runs a step while a fault is queued, and then drops what is left of the fault.
func (s *Simulator) With(ctx context.Context, fault sim.Fault, step func() error) error {
	body, err := json.Marshal(faultBody{Kind: fault.Kind, Operation: fault.Operation, Times: fault.Times, For: fault.For.String()})
	if err != nil {
		return err
	}
	if _, err := s.call(ctx, http.MethodPost, "faults", body); err != nil {
		return err
	}
	stepErr := step()

	// Even an interrupted check must leave no fault behind.
	cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_, err = s.call(cleanup, http.MethodDelete, "faults", nil)
	if stepErr != nil {
		return stepErr
	}
	return err
}

func (s *Simulator) faultsHaveStruck(ctx context.Context) (bool, error) {
	waiting, err := list[faultBody](ctx, s, "faults")
	return len(waiting) == 0, err
}

// history is all that a simulator has seen so far.
type history struct {
	calls     []sim.Call
	movements []sim.Movement
}

// settledHistory first completes what is pending, so that the ledger shows it.
func (s *Simulator) settledHistory(ctx context.Context) (history, error) {
	if _, err := s.call(ctx, http.MethodPost, "settle", nil); err != nil {
		return history{}, err
	}
	calls, err := list[sim.Call](ctx, s, "calls")
	if err != nil {
		return history{}, err
	}
	movements, err := list[sim.Movement](ctx, s, "ledger")
	return history{calls: calls, movements: movements}, err
}

func list[Item any](ctx context.Context, s *Simulator, path string) ([]Item, error) {
	body, err := s.call(ctx, http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	var page struct {
		Items []Item `json:"items"`
	}
	if err := json.Unmarshal(body, &page); err != nil {
		return nil, fmt.Errorf("the simulator's %s cannot be read: %s", path, quote(string(body)))
	}
	return page.Items, nil
}

func (s *Simulator) call(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.Origin+"/_sim/"+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := s.Client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("the simulator does not answer: %w", err)
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("the simulator answered %s /_sim/%s with %d %s", method, path, response.StatusCode, quote(string(reply)))
	}
	return reply, err
}
