package queue

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/store"
)

// A reminder is a record that asks any instance to look at some messages again.
//
// A commit can compare only one record's version, so it cannot safely change a second message that an
// operator or a worker may be changing. It writes a reminder instead. That holds nothing but its due
// time, so overwriting one loses nothing, and many writes about one subject make one reminder.
type reminder string

const (
	// nextMessage is about a line, whose first unfinished message may be waiting.
	nextMessage reminder = "next"
	// recovered is about a destination that works again after an outage.
	recovered reminder = "recovered"
)

func (b *batch) remind(what reminder, subject string, dueIn time.Duration) {
	q := b.q
	key := store.Key{Kind: q.reminders.config.Kind, ID: q.config.Name + ":" + string(what) + ":" + subject}
	if slices.ContainsFunc(b.reminders, func(w store.Write) bool { return w.Key == key }) {
		return
	}
	group := Group{Destination: q.config.Name, Type: string(what)}
	b.reminders = append(b.reminders, store.Write{Key: key, Labels: store.Labels{Group: group.String()}, Version: store.NewVersion(), DueIn: dueIn})
}

func (q *Queue) acceptsReminders(_ context.Context, g Group) bool {
	return g.Destination == q.config.Name
}

// workOnReminder leaves a reminder that is still needed to fall due again when its lease ends.
func (q *Queue) workOnReminder(ctx context.Context, record store.Record) error {
	what, subject, _ := strings.Cut(strings.TrimPrefix(record.ID, q.config.Name+":"), ":")
	now := record.Due.Add(-messageLease)
	needed := false
	var err error
	if reminder(what) == recovered {
		err = q.retryBacklog(ctx, subject, record.Updated, now)
	} else {
		needed, err = q.watchFirst(ctx, subject, now)
	}
	if needed || err != nil {
		return err
	}
	// If it has been written again meanwhile, this is refused and the new one stays.
	_, err = retry.Commit(ctx, q.config.DB, store.Write{Key: record.Key, Expect: record.Version, Version: store.NewVersion(), TTL: time.Second})
	return err
}
