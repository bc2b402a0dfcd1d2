package console

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/store"
)

const (
	// jobKind is that of the records by which any instance shows a bulk action's progress.
	jobKind store.Kind = "bulk"
	jobLife            = 24 * time.Hour

	// maxJobs is how many run at once on an instance.
	maxJobs = 4
	// A running job stores its progress in each heartbeat. After jobSilence without one, its instance has gone.
	heartbeat  = time.Second
	jobSilence = 30 * time.Second
)

type jobState string

const (
	jobRunning jobState = "running"
	jobDone    jobState = "done"
	// jobStopped is by an operator, jobFailed by an error, and jobLost by the end of its instance.
	jobStopped jobState = "stopped"
	jobFailed  jobState = "failed"
	jobLost    jobState = "lost"
)

// job is a bulk action or its preview. It outlives the request that starts it.
type job struct {
	ID     string       `json:"-"`
	Apply  bool         `json:"apply"`
	Filter admin.Filter `json:"filter"`
	As     string       `json:"as"`
	By     string       `json:"by"`
	Reason string       `json:"reason"`

	State jobState `json:"state"`
	// Stopping says that an operator has asked its instance to stop it.
	Stopping bool             `json:"stopping"`
	Seen     int64            `json:"seen"`
	Total    int64            `json:"total"`
	Result   admin.BulkResult `json:"result"`

	version store.Version
}

var (
	jobID = regexp.MustCompile(`^[A-Z2-7]{26}(` + appliedSuffix + `)?$`)

	// A cause in a result may be any text of the application.
	lenient = jsontext.AllowInvalidUTF8(true)

	errNoJob       = refusal{http.StatusNotFound, "There is no such bulk action. Its page is kept for a day."}
	errTooManyJobs = refusal{http.StatusTooManyRequests, "This instance is running as many bulk actions as it may. Try again when one has ended."}
)

func (c *console) readJob(ctx context.Context, id string) (job, error) {
	if !jobID.MatchString(id) {
		return job{}, errNoJob
	}
	stored, err := c.store.Get(ctx, store.Key{Kind: jobKind, ID: id})
	if err != nil {
		return job{}, err
	}
	if !stored.Found() {
		return job{}, errNoJob
	}
	j := job{ID: id, version: stored.Version}
	err = json.Unmarshal(stored.Body, &j, lenient)
	if j.State == jobRunning && stored.Now.Sub(stored.Updated) > jobSilence {
		j.State = jobLost
	}
	return j, err
}

// writeJob reports false if the job has changed since it was read, or exists already.
func (c *console) writeJob(ctx context.Context, j *job) (bool, error) {
	body, err := json.Marshal(j, lenient)
	if err != nil {
		return false, err
	}
	return put(ctx, c.store, store.Write{Key: store.Key{Kind: jobKind, ID: j.ID}, Expect: j.version, Body: body, TTL: jobLife})
}

// updateJob returns the job as change has left it.
func (c *console) updateJob(ctx context.Context, id string, change func(*job)) (job, error) {
	for {
		j, err := c.readJob(ctx, id)
		if err != nil {
			return j, err
		}
		change(&j)
		if written, err := c.writeJob(ctx, &j); written || err != nil {
			return j, err
		}
	}
}

func (c *console) stopJob(ctx context.Context, id string) error {
	_, err := c.updateJob(ctx, id, func(j *job) { j.Stopping = true })
	return err
}

// startJob starts a job unless one has its ID. It waits for a heartbeat, so that a small job has ended
// when its page is shown, and it returns the refusal of one that is not allowed.
func (c *console) startJob(ctx context.Context, j job) error {
	if !jobID.MatchString(j.ID) {
		return errNoJob
	}
	select {
	case c.jobSlots <- struct{}{}:
	default:
		return errTooManyJobs
	}
	ctx = context.WithoutCancel(ctx)
	j.State = jobRunning
	isNew, err := c.writeJob(ctx, &j)
	if !isNew {
		<-c.jobSlots
		return err
	}

	ended := make(chan error, 1)
	go func() {
		defer func() { <-c.jobSlots }()
		ended <- c.runJob(ctx, j)
	}()
	select {
	case err := <-ended:
		if isRefused(err) {
			return err
		}
	case <-time.After(heartbeat):
	}
	return nil
}

func (c *console) runJob(ctx context.Context, j job) error {
	working, stop := context.WithCancel(ctx)
	defer stop()
	var seen, total atomic.Int64
	noteProgress := func(stored *job) {
		stored.State = jobRunning
		stored.Seen = seen.Load()
		stored.Total = total.Load()
	}
	var beating sync.WaitGroup
	beating.Go(func() {
		for {
			select {
			case <-working.Done():
				return
			case <-time.After(heartbeat):
			}
			// After a failed heartbeat there are others.
			if stored, _ := c.updateJob(ctx, j.ID, noteProgress); stored.Stopping {
				stop()
			}
		}
	})

	result, failure := c.applyToAll(working, &j, admin.Bulk{Apply: j.Apply, Progress: func(done, of int64) {
		seen.Store(done)
		total.Store(of)
	}})
	stop()
	beating.Wait()
	if j.Apply {
		c.incidents.invalidate()
	}

	state := jobDone
	if errors.Is(failure, context.Canceled) {
		state = jobStopped
	} else if failure != nil {
		state = jobFailed
	}
	_, err := c.updateJob(ctx, j.ID, func(stored *job) {
		noteProgress(stored)
		stored.State = state
		stored.Result = result
	})
	if err != nil || state == jobFailed && !isRefused(failure) {
		c.config.Logger.Error("a bulk action in the console failed", "error", errors.Join(failure, err))
	}
	return failure
}

func (c *console) applyToAll(ctx context.Context, j *job, bulk admin.Bulk) (admin.BulkResult, error) {
	if j.As == asRetry {
		return c.records.RetryAll(ctx, j.Filter, admin.Action{By: j.By, Reason: j.Reason}, bulk)
	}
	return c.records.ResolveAll(ctx, j.Filter, admin.Resolution{As: admin.Finding(j.As), By: j.By, Reason: j.Reason}, bulk)
}
