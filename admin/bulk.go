package admin

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/internal/operator"
)

const (
	// bulkWorkers is enough writes at once for a store to sync many of them together.
	bulkWorkers = 128
	// maxTallies bounds a result, since a cause may be any text of the application's.
	maxTallies = 50
	maxListed  = 100
)

// Bulk says how to run an action on many records. Such an action is safe to interrupt and to repeat:
// it changes each record in one write, with one entry in its history, and never a second time.
type Bulk struct {
	// Apply makes the changes. Without it, the result only says what they would be.
	Apply bool
	// Progress, if set, is called after each record, and never by two goroutines at once.
	Progress func(seen, total int64)
}

// BulkResult says what an action on many records did, or would do. With an error, it says how far that came.
type BulkResult struct {
	Applied bool `json:"applied"`
	// Done counts the records that were changed, or would be, and Causes counts them by what had happened to them.
	Done   int64   `json:"done"`
	Causes []Tally `json:"causes"`
	// Skipped counts the records that were left alone, by why.
	Skipped []Tally `json:"skipped"`
	// Unchanged counts those that needed no change, as when the action is repeated.
	Unchanged int64 `json:"unchanged"`
	// Warning, if set, is for the operator to read before the action is applied.
	Warning string `json:"warning,omitempty"`
	// Incomplete is as in a [Page].
	Incomplete bool `json:"incomplete,omitzero"`
}

// Tally is a number of records that have something in common.
type Tally struct {
	Text  string `json:"text"`
	Count int64  `json:"count"`
	// IDs names up to 100 of those that were skipped.
	IDs []string `json:"ids,omitempty"`
}

// A target gives one record of a bulk action, and may read it to do so.
type target func(context.Context) (*operator.View, error)

func targetOf(view *operator.View) target {
	return func(context.Context) (*operator.View, error) { return view, nil }
}

// A planner returns the change to make to a record, or nil if it needs none. A refusal skips the record.
type planner func(context.Context, *operator.View) (change func(context.Context) error, err error)

// bulkRun is a bulk action under way.
type bulkRun struct {
	Bulk
	plan  planner
	total int64

	mu     sync.Mutex
	seen   int64
	result BulkResult
}

// runBulk works on each of about total targets. If ctx ends, it finishes the records that it has begun.
func (s *Service) runBulk(ctx context.Context, bulk Bulk, kind Kind, total int64, targets iter.Seq2[target, error], plan planner) (BulkResult, error) {
	run := &bulkRun{Bulk: bulk, plan: plan, total: total, result: BulkResult{Applied: bulk.Apply, Causes: []Tally{}, Skipped: []Tally{}}}
	var err error
	run.result.Incomplete, err = s.isIncomplete(ctx, kind)
	if err != nil {
		return BulkResult{}, err
	}

	workers, running := errgroup.WithContext(ctx)
	workers.SetLimit(bulkWorkers)
	for next, listErr := range targets {
		err = cmp.Or(listErr, context.Cause(running))
		if err != nil {
			break
		}
		workers.Go(func() error { return run.work(context.WithoutCancel(ctx), next) })
	}
	err = cmp.Or(workers.Wait(), err)

	for _, tallies := range [][]Tally{run.result.Causes, run.result.Skipped} {
		slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Text, b.Text)) })
	}
	return run.result, err
}

func (r *bulkRun) work(ctx context.Context, next target) error {
	view, err := next(ctx)
	if view == nil {
		return err
	}
	var change func(context.Context) error
	if err == nil && view.Reason == Unreadable {
		err = refuse("it cannot be read")
	}
	if err == nil {
		change, err = r.plan(ctx, view)
	}
	if err == nil && change != nil && r.Apply {
		err = change(ctx)
	}
	if err != nil && !errors.Is(err, ErrRefused) && !errors.Is(err, ErrChanged) && !errors.Is(err, ErrNotFound) {
		return err
	}
	r.count(view, change != nil, err)
	return nil
}

func (r *bulkRun) count(view *operator.View, changed bool, refusal error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case refusal != nil:
		skipped := addTo(&r.result.Skipped, whySkipped(refusal))
		if len(skipped.IDs) < maxListed {
			skipped.IDs = append(skipped.IDs, view.ID)
		}
	case changed:
		r.result.Done++
		addTo(&r.result.Causes, causeOf(&view.Item))
	default:
		r.result.Unchanged++
	}
	r.seen++
	if r.Progress != nil {
		r.Progress(r.seen, max(r.total, r.seen))
	}
}

// addTo counts one more record under text, and returns its tally.
func addTo(tallies *[]Tally, text string) *Tally {
	i := slices.IndexFunc(*tallies, func(t Tally) bool { return t.Text == text })
	if i < 0 && len(*tallies) >= maxTallies && text != others {
		return addTo(tallies, others)
	}
	if i < 0 {
		i = len(*tallies)
		*tallies = append(*tallies, Tally{Text: text})
	}
	(*tallies)[i].Count++
	return &(*tallies)[i]
}

const others = "others"

func whySkipped(err error) string {
	if refusal, ok := errors.AsType[*operator.RefusalError](err); ok {
		return refusal.Why
	}
	if errors.Is(err, ErrRefused) {
		return err.Error()
	}
	return "it changed meanwhile"
}

func causeOf(item *Item) string {
	what := cmp.Or(item.Route, item.Type, strings.TrimSpace(item.Provider+" "+string(item.Kind)))
	if item.Kind == Request && item.Why != "" {
		return what + ": " + item.Why
	}
	return what + ": " + item.Status
}
