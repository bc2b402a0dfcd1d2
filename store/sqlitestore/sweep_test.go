package sqlitestore

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// expiring returns n writes that are expired as soon as they are made.
func expiring(n int, body []byte) []store.Write {
	writes := make([]store.Write, n)
	for i := range writes {
		writes[i] = claim()
		writes[i].TTL, writes[i].Body = time.Nanosecond, body
	}
	return writes
}

func countRows(t require.TestingT, w *writer) (rows int) {
	require.NoError(t, w.transact(context.Background(), func(time.Time) error {
		n, err := w.number("SELECT count(*) FROM " + table)
		rows = int(n)
		return err
	}))
	return rows
}

func TestSweepClearsOnlyExpiredRecords(t *testing.T) {
	t.Parallel()
	s := openAt(t, tempPath(t))
	kept, forever := serve(t, s), claim()
	_, err := s.Commit(t.Context(), forever, expiring(2*sweepRows+1, nil)...)
	require.NoError(t, err)

	require.EventuallyWithT(t, func(t *assert.CollectT) { assert.Equal(t, 2, countRows(t, s.writer)) }, time.Minute, 50*time.Millisecond)
	requireStored(t, s, kept)
	requireStored(t, s, forever)
}

func TestSweepStepsAreSmall(t *testing.T) {
	t.Parallel()
	for name, writes := range map[string][]store.Write{
		"rows":  expiring(sweepRows+1, nil),
		"bytes": expiring(3, make([]byte, sweepBytes/2)),
	} {
		t.Run(name, func(t *testing.T) {
			w, err := openWriter(t.Context(), tempPath(t), (*writer).migrate)
			require.NoError(t, err)
			defer w.close()
			require.NoError(t, w.apply([]*batch.Call{{First: writes[0], Also: writes[1:]}}))

			for _, left := range []int{1, 0} {
				more, err := w.sweepStep(t.Context())
				require.NoError(t, err)
				assert.Equal(t, left, countRows(t, w))
				assert.Equal(t, left > 0, more)
			}
		})
	}
}
