package payment

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

const (
	// A buyer usually asks about a second charge when the statement comes, so the note outlasts that.
	refusedRetention = 90 * 24 * time.Hour
	maxRefused       = 100
)

// noteRefused lets an operator see that an attempt was refused. The note is apart from the order and
// decides nothing, so the attempt's ID stays free, and only its first refusal is stored.
func (s *Service) noteRefused(ctx context.Context, id ID, request *Request, refusal error) {
	body, err := json.Marshal(operator.RefusedAttempt{
		At: time.Now().UTC(), Attempt: id.Attempt, Provider: request.Provider, Money: operator.Money(request.Money), Why: refusal.Error(),
	})
	if err == nil {
		key := store.Key{Kind: s.kinds.refused, ID: id.StoreID()}
		_, err = s.db.Put(ctx, store.Write{Key: key, Version: store.NewVersion(), Body: body, TTL: refusedRetention})
	}
	if err != nil {
		s.config.Logger.Warn("could not note a refused attempt", "id", id.String(), "error", err)
	}
}

// refusedAttempts returns up to maxRefused of an order's, oldest first.
func (s *Service) refusedAttempts(ctx context.Context, merchant, name string) (refused []operator.RefusedAttempt, _ error) {
	query := ofOrder(merchant, name)
	query.Kind = s.kinds.refused
	query.Limit = maxRefused
	notes, err := s.db.List(ctx, query)
	if err != nil && !errors.Is(err, store.ErrUnreadable) {
		return nil, err
	}
	for _, note := range notes {
		var attempt operator.RefusedAttempt
		if json.Unmarshal(note.Body, &attempt) == nil {
			refused = append(refused, attempt)
		}
	}
	slices.SortFunc(refused, func(a, b operator.RefusedAttempt) int { return a.At.Compare(b.At) })
	return refused, nil
}
