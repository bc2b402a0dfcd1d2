package main

import (
	"context"
	"log"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	jobSchema = `
		CREATE TABLE jobs (id bigserial PRIMARY KEY, payload text, due bigint);
		CREATE INDEX by_due ON jobs (due);`

	addJob    = `INSERT INTO jobs (payload, due) VALUES ($1, $2)`
	finishJob = `DELETE FROM jobs WHERE id = $1`
	leaseJobs = `UPDATE jobs SET due = due + 60000
		WHERE id IN (SELECT id FROM jobs WHERE due <= $1 ORDER BY due LIMIT 64 FOR UPDATE SKIP LOCKED) RETURNING id, `

	// jobsAtOnce is how many events of one type idem handles at once.
	jobsAtOnce = 64
)

// jobQueue is the textbook's queue. It leases many jobs at a time, and deletes each in a transaction
// of its own. It keeps no order among them.
type jobQueue struct {
	db textbookDB
	// added wakes the worker, which so never waits for a poll.
	added chan struct{}
}

type job struct {
	id    int64
	event []byte
}

func newJobQueue(db textbookDB) *jobQueue { return &jobQueue{db: db, added: make(chan struct{}, 1)} }

// add commits a job together with its cause.
func (q *jobQueue) add(payload string, cause statement) error {
	defer signal(q.added)
	return q.db.transact(cause, bind(addJob, payload, time.Now().UnixMilli()))
}

// worker returns a function that handles jobs until its context ends. event is the SQL for a job's event.
func (q *jobQueue) worker(event string, handled handledEvents) func(context.Context) {
	return func(ctx context.Context) {
		var running errgroup.Group
		running.SetLimit(jobsAtOnce)
		for ctx.Err() == nil {
			jobs, err := q.db.lease(bind(leaseJobs+event, time.Now().UnixMilli()))
			if err != nil {
				log.Print(err) // The clients fail, since their events do not come.
			}
			for _, j := range jobs {
				running.Go(func() error {
					signal(handled)
					return q.db.transact(bind(finishJob, j.id))
				})
			}
			if len(jobs) < jobsAtOnce {
				select {
				case <-q.added:
				case <-ctx.Done():
				}
			}
		}
		if err := running.Wait(); err != nil {
			log.Print(err)
		}
	}
}

type jobRows interface {
	Next() bool
	Scan(...any) error
	Err() error
}

func scanJobs(rows jobRows) (jobs []job, err error) {
	for rows.Next() {
		var j job
		if err := rows.Scan(&j.id, &j.event); err != nil {
			return nil, err
		}
		jobs = append(jobs, j)
	}
	return jobs, rows.Err()
}
