package queue_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/queue"
)

func (r *rig) named(name, was string) func(*queue.Config) {
	return func(c *queue.Config) {
		c.Destinations = []queue.Destination{{Name: name, Was: was, Handle: r.logging(succeed)}}
	}
}

func (in *instance) destinations() (all []string) {
	backlogs, err := in.Destinations(in.rig.Context())
	require.NoError(in.rig, err)
	for _, b := range backlogs {
		all = append(all, fmt.Sprint(b.Destination, " ", b.Messages))
	}
	return all
}

func (in *instance) remove(name string, removal queue.Removal) error {
	return queue.RemoveDestination(in.rig.Context(), []*queue.Queue{in.Queue}, name, removal)
}

func TestEventsWaitForAnInstanceThatHasTheirDestination(t *testing.T) {
	inRig(t, func(r *rig) {
		// This one starts first, and has yet to hear of the destination when it queues its events.
		bare := r.start(nil)
		r.start(succeed).stop()
		bare.addLine("a", 30)
		for i := range 30 {
			bare.add(single(fmt.Sprint(i)))
		}
		r.start(nil)
		assert.Empty(r, r.after(day))
		assert.Equal(r, []string{"default 60"}, bare.destinations())

		r.start(succeed)
		assert.Len(r, r.after(time.Second), 60)
	})
}

func TestWithNoDestinationEventsAreKeptAndCanBeReplayed(t *testing.T) {
	inRig(t, func(r *rig) {
		// Another queue's destination is no concern of this one.
		r.start(succeed, func(c *queue.Config) { c.Kind = "relay"; c.Name = "inbox" })
		var log bytes.Buffer
		bare := r.start(nil, func(c *queue.Config) { c.Logger = slog.New(slog.NewTextHandler(&log, nil)) })
		assert.Contains(r, log.String(), "no destination is known")
		bare.addLine("a", 10)
		r.after(time.Minute)
		schedule, err := r.db.Schedule(r.Context())
		require.NoError(r, err)
		assert.Empty(r, schedule.Groups)

		r.start(succeed)
		for _, id := range line("a", upTo(10)...) {
			m := bare.get(id)
			require.Equal(r, queue.Unclaimed, m.End)
			require.NoError(r, bare.Retry(r.Context(), m, "ann", "there is a handler now"))
		}
		assert.Equal(r, line("a", upTo(10)...), r.after(2*time.Second))
	})
}

func TestRenamedDestinationTakesOverItsBacklogInTurn(t *testing.T) {
	inRig(t, func(r *rig) {
		r.start(succeed).stop()
		bare := r.start(nil)
		bare.addLine("a", 3)
		r.start(nil, r.named("billing", "default")).stop()
		bare.add(keyed("a", 4))
		r.start(nil, r.named("finance", "billing"))
		assert.Equal(r, line("a", 1, 2, 3, 4), r.after(time.Minute))
		assert.Equal(r, []string{"finance 0"}, bare.destinations())
	})
}

func TestRemovalMustSayWhatBecomesOfTheBacklog(t *testing.T) {
	withBacklog := func(test func(*rig, *instance)) {
		inRig(t, func(r *rig) {
			r.start(succeed).stop()
			r.start(nil, r.named("other", ""), func(c *queue.Config) { c.Destinations[0].Filter.Types = []string{"another"} })
			bare := r.start(nil)
			bare.addLine("a", 12)
			assert.Empty(r, r.after(time.Minute))
			test(r, bare)
		})
	}
	withBacklog(func(r *rig, in *instance) {
		assert.ErrorIs(r, in.remove("nobody", queue.Removal{}), operator.ErrNotFound)
		for _, removal := range []queue.Removal{{}, {MoveTo: "nobody"}, {MoveTo: "default"}, {MoveTo: "other", Discard: true}} {
			assert.ErrorIs(r, in.remove("default", removal), operator.ErrRefused, "%+v", removal)
		}
		assert.Equal(r, []string{"default 12", "other 0"}, in.destinations())
		require.NoError(r, in.remove("default", queue.Removal{MoveTo: "other"}))
		assert.Equal(r, line("a", upTo(12)...), r.after(time.Minute))
	})
	withBacklog(func(r *rig, in *instance) {
		require.NoError(r, in.remove("default", queue.Removal{Discard: true, By: "ann", Reason: "gone"}))
		in.add(single("later"))
		assert.Empty(r, r.after(time.Minute))
		assert.Equal(r, []string{"other 0"}, in.destinations())
		assert.Equal(r, queue.Unclaimed, in.get("later").End)
		for _, id := range line("a", upTo(12)...) {
			assert.Equal(r, []string{"discarded"}, history(in.get(id)))
		}
	})
}

func TestDestinationThatIsStillInUseComesBack(t *testing.T) {
	inRig(t, func(r *rig) {
		in := r.start(succeed)
		require.NoError(r, in.remove("default", queue.Removal{}))
		r.after(time.Minute)
		in.add(single("e"))
		assert.Equal(r, []string{"e"}, r.after(0))
		assert.Equal(r, []string{"default 0"}, in.destinations())
	})
}

func TestOwnWorkWaitsForAnInstanceThatHasWhatItNeeds(t *testing.T) {
	inRig(t, func(r *rig) {
		instance := func(has string) *instance {
			return r.start(nil, func(c *queue.Config) {
				c.Accepts = func(_ context.Context, g queue.Group) bool { return g.Needs == "" || g.Needs == has }
				c.Handle = r.logging(func(_ context.Context, m *queue.Message) error {
					m.Needs = "credentials"
					if has != m.Needs {
						return queue.Postpone(0)
					}
					return nil
				})
			})
		}
		in := instance("")
		in.add(single("e"))
		assert.Empty(r, r.after(time.Hour))
		backlogs, err := in.Backlogs(r.Context(), operator.LongWait)
		require.NoError(r, err)
		require.Len(r, backlogs, 1)
		assert.Equal(r, "shop credentials e", fmt.Sprint(backlogs[0].Account, " ", backlogs[0].Needs, " ", backlogs[0].ExampleID))

		instance("credentials")
		assert.Equal(r, []string{"e"}, r.after(0))
	})
}
