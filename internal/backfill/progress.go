package backfill

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/store"
)

// Kind is the kind of the records that hold progress. Each has the ID of the kind that it is about.
const Kind store.Kind = "backfill"

var errOvertaken = errors.New("another instance saved its progress first")

// progress is how far the pass over one kind has come.
type progress struct {
	// After is the ID of the last record that was read.
	After     string `json:"after,omitzero"`
	Rewritten int64  `json:"rewritten,omitzero"`
	// Skipped is how many records could not be read or rewritten.
	Skipped  int64 `json:"skipped,omitzero"`
	Finished bool  `json:"finished,omitzero"`

	version store.Version
}

func progressKey(kind store.Kind) store.Key { return store.Key{Kind: Kind, ID: string(kind)} }

func load(ctx context.Context, st store.Store, kind store.Kind) (progress, error) {
	stored, err := st.Get(ctx, progressKey(kind))
	if err != nil || !stored.Found() {
		return progress{}, err
	}
	saved := progress{version: stored.Version}
	if err := json.Unmarshal(stored.Body, &saved); err != nil {
		return progress{}, fmt.Errorf("%w: %s: %w", store.ErrUnreadable, stored.Key, err)
	}
	return saved, nil
}

// save stores p in the place of the progress that it was made from.
func (p *progress) save(ctx context.Context, st store.Store, kind store.Kind) error {
	body, err := json.Marshal(p)
	if err != nil {
		return err
	}
	w := store.Write{Key: progressKey(kind), Expect: p.version, Version: store.NewVersion(), Body: body}
	result, err := st.Put(ctx, w)
	if err != nil {
		return err
	}
	p.version = result.Version
	if result.Version != w.Version {
		return errOvertaken
	}
	return nil
}
