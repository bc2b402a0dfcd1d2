package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

type destinationsCmd struct {
	List   listDestinationsCmd  `cmd:"" default:"withargs" help:"List the destinations that the store remembers, with their backlogs."`
	Remove removeDestinationCmd `cmd:"" help:"Forget a destination, so that events no longer wait for it."`
}

type destinationFlags struct {
	operatorFlags
	Queue string `enum:"payment,inbox," default:"" placeholder:"NAME" help:"Only idem's own events (payment), or only providers' webhooks (inbox)."`
}

// withQueues runs do on the chosen queues of a store that exists.
func (f *destinationFlags) withQueues(ctx context.Context, need config.Need, do func([]*queue.Queue) error) error {
	settings, err := f.load(need)
	if err != nil {
		return err
	}
	return withStore(ctx, settings, func(plain store.Store) error {
		db, ok := settings.Store.Seal(plain).(store.Database)
		if !ok {
			return errors.New("this store holds only requests, so it has no events and no destinations")
		}
		all, err := queue.WithDestinations(ctx, db, settings.Payments.Prefix)
		if err != nil {
			return destinationError(err)
		}
		var chosen []*queue.Queue
		for _, q := range all {
			if f.Queue == "" || q.Name() == f.Queue {
				chosen = append(chosen, q)
			}
		}
		return destinationError(do(chosen))
	})
}

func destinationError(err error) error {
	if _, ok := errors.AsType[*queue.BacklogError](err); ok {
		err = fmt.Errorf("%w: add --move-to NAME or --discard", err)
	}
	return withExitCode(err)
}

type listDestinationsCmd struct{ destinationFlags }

func (c *listDestinationsCmd) Run(ctx context.Context, out io.Writer) error {
	return c.withQueues(ctx, config.ToLook, func(queues []*queue.Queue) error { return c.print(ctx, out, queues) })
}

type destinationRow struct {
	Name   string    `json:"name"`
	Queue  string    `json:"queue"`
	Queued int64     `json:"queued"`
	Oldest time.Time `json:"oldest,omitzero"`
	Types  []string  `json:"types,omitempty"`
	From   string    `json:"from,omitempty"`
	Format string    `json:"format"`
}

func (f *destinationFlags) print(ctx context.Context, out io.Writer, queues []*queue.Queue) error {
	rows := []destinationRow{}
	for _, q := range queues {
		backlogs, err := q.Destinations(ctx)
		if err != nil {
			return err
		}
		for _, b := range backlogs {
			filter := q.FilterNamed(b.Destination)
			rows = append(rows, destinationRow{
				Name: b.Destination, Queue: q.Name(), Queued: b.Messages, Oldest: b.Oldest.UTC(),
				Types: filter.Types, From: filter.From, Format: filter.Format.String(),
			})
		}
	}
	if f.JSON {
		return printJSON(out, `{"items":`, &rows, "}\n")
	}
	if len(rows) == 0 {
		tell("the store knows no destination, so events are kept as unclaimed and can be replayed")
		return nil
	}
	table := newTable(out)
	printRow(table, "NAME", "QUEUE", "QUEUED", "OLDEST", "FORMAT", "FROM", "TYPES")
	for _, row := range rows {
		printRow(table, row.Name, row.Queue, strconv.FormatInt(row.Queued, 10), when(row.Oldest),
			row.Format, cmp.Or(row.From, "all"), cmp.Or(strings.Join(row.Types, " "), "all"))
	}
	return table.Flush()
}

type removeDestinationCmd struct {
	destinationFlags
	Name    string `arg:"" help:"The destination's name."`
	MoveTo  string `xor:"backlog" placeholder:"NAME" help:"Give its backlog to this destination."`
	Discard bool   `xor:"backlog" help:"Give its backlog up. Each event can still be retried."`
	By      string `placeholder:"NAME" help:"Who does it (default: your user name)."`
	Reason  string `default:"its destination was removed" placeholder:"TEXT" help:"Why. It stays with each discarded event."`
}

func (c *removeDestinationCmd) Run(ctx context.Context, out io.Writer) error {
	removal := queue.Removal{MoveTo: c.MoveTo, Discard: c.Discard, By: operatorName(c.By), Reason: c.Reason}
	return c.withQueues(ctx, config.ToChange, func(queues []*queue.Queue) error {
		if err := queue.RemoveDestination(ctx, queues, c.Name, removal); err != nil {
			return err
		}
		tell("removed %q; an instance that still has it will add it again", c.Name)
		return c.print(ctx, out, queues)
	})
}
