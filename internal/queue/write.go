package queue

import (
	"context"
	"slices"
	"time"

	"github.com/idem/idem/internal/retry"
	"github.com/idem/idem/store"
)

// freshFor is the longest that a commit may take for its messages to stay [Message.Fresh]. One that
// was repeated through an outage may have been applied long before.
const freshFor = 100 * time.Millisecond

// Commit is [retry.Commit] with new messages, which are queued if head is applied. It sets their
// IDs. Where a worker is free, a message is stored already leased and runs at once.
func (q *Queue) Commit(ctx context.Context, head store.Write, also []store.Write, messages ...*Message) (store.Result, error) {
	b := q.newBatch()
	defer b.release()
	if err := b.addNew(ctx, messages); err != nil {
		return store.Result{}, err
	}
	stored, err := retry.Commit(ctx, q.config.DB, head, slices.Concat(also, b.writes())...)
	if err == nil && stored.Version == head.Version {
		b.applied()
	}
	return stored, err
}

// Put is Commit for one message with no ordering key. If its ID is taken, Put queues nothing and
// returns the message that has it.
func (q *Queue) Put(ctx context.Context, m *Message) (existing *Message, err error) {
	b := q.newBatch()
	defer b.release()
	if err := b.addNew(ctx, []*Message{m}); err != nil {
		return nil, err
	}
	w := b.messages[0].write
	var stored store.Result
	if len(b.messages) == 1 {
		stored, err = q.config.DB.Put(ctx, w)
	} else {
		stored, err = retry.Commit(ctx, q.config.DB, w, b.writes()[1:]...)
	}
	if err != nil {
		return nil, err
	}
	if stored.Version == w.Version {
		b.applied()
		return nil, nil
	}
	return Decode(stored.Record)
}

// save stores m as it now is, with nobody running it. If it is queued and not waiting, it is due
// after pause. save reports false if someone else has changed the message.
func (q *Queue) save(ctx context.Context, m *Message, pause time.Duration) (bool, error) {
	b := q.newBatch()
	if err := b.add(m, pause); err != nil {
		return false, err
	}
	return b.save(ctx)
}

// write returns the write that stores m at a new version. Unfinished work never expires.
func (q *Queue) write(m *Message, version store.Version, dueIn time.Duration) (store.Write, error) {
	q.completeFormat1(m)
	body, err := m.encode()
	w := store.Write{Key: m.Record.Key, Labels: m.labels(), Expect: m.Record.Version, Version: version, Body: body, Created: m.Record.Created}
	if m.End == "" && !m.Waiting {
		w.DueIn = dueIn
		if dueIn <= 0 {
			w.DueIn = store.AtOnce
		}
	}
	if m.End != "" && m.End != Dead {
		w.TTL = q.config.Retention
	}
	return w, err
}

// batch is the queue's part of one commit, and what must follow if that is applied.
type batch struct {
	q         *Queue
	began     time.Time
	messages  []pending
	reminders []store.Write
}

// pending is a message in a batch. It has a slot if it is stored as leased.
type pending struct {
	*Message
	write store.Write
	slot  *slot
}

func (q *Queue) newBatch() *batch { return &batch{q: q, began: time.Now()} }

func (b *batch) addNew(ctx context.Context, given []*Message) error {
	var messages []*Message
	for _, m := range given {
		if m.OrderingKey != "" {
			m.ID = RecordID(m.OrderingKey, m.Sequence)
		}
		m.Record = store.Record{Key: store.Key{Kind: b.q.config.Kind, ID: m.ID}, Created: b.began}
		if m.Event.ID == "" {
			m.Event.ID = m.Record.String()
		}
		// These are copies, which a handler may change while the producer still reads its own.
		copies, err := b.q.address(ctx, *m)
		if err != nil {
			return err
		}
		messages = append(messages, copies...)
	}

	for i, m := range messages {
		sameLine := func(other *Message) bool {
			return m.OrderingKey != "" && other.OrderingKey == m.OrderingKey && other.Destination == m.Destination && other.End == m.End
		}
		m.state.Followed = m.End == "" && slices.ContainsFunc(messages[i+1:], sameLine)
		m.state.Postponed = m.Delay > 0 && m.Failures == 0
		var err error
		switch {
		case m.Delay > 0 || m.End != "":
			err = b.add(m, m.Delay)
		case slices.ContainsFunc(messages[:i], sameLine):
			m.Waiting = true
			err = b.add(m, 0)
		case m.Sequence > shortLine:
			m.Waiting = true
			b.remind(nextMessage, m.line(), store.AtOnce)
			err = b.add(m, 0)
		default:
			err = b.addToRun(ctx, m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// add is [Queue.save] within the batch.
func (b *batch) add(m *Message, pause time.Duration) error {
	version := store.NewVersion()
	m.state.Idle = version
	if m.End != "" {
		// Whoever ends a message starts the next. The reminder is for a crash in between.
		if m.state.Followed {
			b.remind(nextMessage, m.line(), messageLease)
		}
		m.state = state{}
	}
	w, err := b.q.write(m, version, pause)
	b.messages = append(b.messages, pending{Message: m, write: w})
	return err
}

// addToRun stores m as leased if this instance can run it now, and otherwise as due. The batch must
// then be released.
func (b *batch) addToRun(ctx context.Context, m *Message) error {
	var slot *slot
	if g := m.group(); b.q.canDo(ctx, g) {
		slot = b.q.messages.reserve(g)
	}
	if slot == nil {
		return b.add(m, 0)
	}
	b.q.start(m)
	w, err := b.q.write(m, store.NewVersion(), messageLease)
	b.messages = append(b.messages, pending{Message: m, write: w, slot: slot})
	return err
}

func (b *batch) writes() []store.Write {
	writes := make([]store.Write, 0, len(b.messages)+len(b.reminders))
	for i := range b.messages {
		writes = append(writes, b.messages[i].write)
	}
	return append(writes, b.reminders...)
}

// committer is the Commit of a database or of a transaction.
type committer func(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error)

// commit writes a batch whose first message is the head, and reports whether that was applied.
func (b *batch) commit(ctx context.Context, commit committer) (bool, error) {
	writes := b.writes()
	stored, err := commit(ctx, writes[0], writes[1:]...)
	if err != nil || stored.Version != writes[0].Version {
		return false, err
	}
	b.applied()
	return true, nil
}

// save is commit to the queue's store, repeated until the outcome is known.
func (b *batch) save(ctx context.Context) (bool, error) {
	return b.commit(ctx, func(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
		return retry.Commit(ctx, b.q.config.DB, head, also...)
	})
}

// applied starts the messages that were stored as leased, and tells the workers of the others.
func (b *batch) applied() {
	for i := range b.messages {
		p := &b.messages[i]
		p.Record.Version = p.write.Version
		if p.slot != nil {
			p.leasedAt = b.began
			p.Fresh = p.Fresh && time.Since(b.began) < freshFor
			p.slot.start(p.write.Key, func(ctx context.Context) error { return b.q.work(ctx, p.Message) })
			p.slot = nil
		} else if p.write.DueIn != 0 {
			b.q.messages.Wake(p.group(), p.write.DueIn)
		}
	}
	for i := range b.reminders {
		b.q.reminders.Wake(ParseGroup(b.reminders[i].Group), b.reminders[i].DueIn)
	}
}

// release frees the workers that were set aside and not used.
func (b *batch) release() {
	for i := range b.messages {
		if slot := b.messages[i].slot; slot != nil {
			slot.release()
		}
	}
}
