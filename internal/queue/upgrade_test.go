package queue_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// putFormat1 stores a message as format 1 did, with more members in its first line.
func (r *rig) putFormat1(id, more string, dueIn time.Duration) {
	body := `{"format":1,"event":{"type":"payment.succeeded","timestamp":"1999-12-31T00:00:00Z","account":"shop","state":"","stale":false,"data":null}` + more + "}\n{}"
	_, err := r.db.Put(r.Context(), store.Write{Key: store.Key{Kind: "event", ID: id}, Version: store.NewVersion(), Body: []byte(body), DueIn: dueIn})
	require.NoError(r, err)
}

// onDisk hides that a store is in memory, where no backfill is needed.
type onDisk struct{ store.Database }

func TestFormat1EventsComeOnceInTurnUnderTheirOldIDs(t *testing.T) {
	inRig(t, func(r *rig) {
		r.putFormat1("a-00000001", `,"end":"done","ended":"1999-12-31T00:00:01Z"`, 0)
		r.putFormat1("a-00000002", `,"failures":20,"error":"no"`, 5*time.Hour)
		r.putFormat1("a-00000003", `,"waiting":true`, 6*time.Hour)
		r.putFormat1("a-00000004", `,"event_id":"hook:4"`, store.AtOnce)
		// The old process was killed before it woke this one.
		r.putFormat1("b-00000002", `,"waiting":true`, time.Hour)
		r.putFormat1("unclaimed", `,"end":"unclaimed","ended":"1999-12-31T00:00:01Z"`, 0)
		r.putFormat1("damaged", `!`, store.AtOnce)
		upgrading := func(c *queue.Config) {
			c.DB = onDisk{c.DB}
			c.Upgrade = func(m *queue.Message) { m.Merchant = "acme" }
		}

		// Neither an instance with no handler nor a new event may get ahead of them.
		bare := r.open(nil, upgrading)
		bare.add(keyed("a", 5))
		r.start(nil, upgrading)
		assert.Empty(r, r.after(time.Second))
		eventIDs := make(chan string, 10)
		for range 2 {
			r.start(func(_ context.Context, m *queue.Message) error {
				if m.OrderingKey == "a" {
					eventIDs <- m.Event.ID
				}
				return nil
			}, upgrading)
		}
		assert.ElementsMatch(r, append(line("a", 2, 3, 4, 5), "b-00000002"), r.after(lease))
		for _, want := range []string{"event:a-00000002", "event:a-00000003", "hook:4", "event:a-00000005"} {
			assert.Equal(r, want, <-eventIDs)
		}

		listed, err := r.db.List(r.Context(), store.Query{Kind: "event", Labels: store.Labels{Merchant: "acme"}, Newest: true, Limit: 10})
		require.NoError(r, err)
		assert.Len(r, listed, 6)

		require.NoError(r, bare.Retry(r.Context(), bare.get("unclaimed"), "ann", "there is a handler now"))
		assert.Len(r, r.after(day), 6)
		assert.Equal(r, []string{"unclaimed", "retried", "done"}, history(bare.get("unclaimed")))
	})
}
