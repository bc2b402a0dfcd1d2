package sqlitestore

import (
	"context"
	"log/slog"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

// format1File returns a copy of the file that the first release wrote.
func format1File(t *testing.T) string {
	content, err := os.ReadFile("../../test/testdata/v1/idem.sqlite")
	require.NoError(t, err)
	path := tempPath(t)
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// stepLog calls a function with each step that a migration reports.
type stepLog struct {
	slog.Handler
	begun func(step int64)
}

func (l stepLog) Enabled(context.Context, slog.Level) bool { return true }

func (l stepLog) Handle(_ context.Context, r slog.Record) error {
	r.Attrs(func(a slog.Attr) bool {
		if a.Key == "step" {
			l.begun(a.Value.Int64())
		}
		return true
	})
	return nil
}

func TestMigrationGoesOnFromTheStepThatWasCutShort(t *testing.T) {
	path := format1File(t)
	var records int
	before := otherConnection(t, path)
	require.NoError(t, before.QueryRow("SELECT count(*) FROM records WHERE expires IS NULL").Scan(&records))
	require.NoError(t, before.Close())

	const cutAt = 8
	ctx, cut := context.WithCancel(t.Context())
	defer cut()
	var reported, want []int64
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(stepLog{slog.DiscardHandler, func(step int64) {
		reported = append(reported, step)
		if step == cutAt {
			cut()
		}
	}}))
	_, err := Open(ctx, path)
	require.ErrorContains(t, err, "migration step 8 of")

	s := openAt(t, path)
	for step := 3; step <= len(steps); step++ {
		want = append(want, int64(step))
		if step == cutAt {
			want = append(want, cutAt)
		}
	}
	assert.Equal(t, want, reported)

	kinds, err := s.Kinds(t.Context())
	require.NoError(t, err)
	for _, kind := range kinds {
		for r, err := range store.All(t.Context(), s, store.Query{Kind: kind}) {
			require.NoError(t, err)
			if r.Expires.IsZero() {
				records--
			}
		}
	}
	assert.Zero(t, records)
	requireIntact(t, path)
}

func TestMigrationShutsOutARunningFormat1Process(t *testing.T) {
	path := format1File(t)
	read, err := otherConnection(t, path).Prepare("SELECT count(*) FROM records")
	require.NoError(t, err)
	defer read.Close()
	require.NoError(t, read.QueryRow().Scan(new(int)))

	openAt(t, path)
	require.ErrorContains(t, read.QueryRow().Scan(new(int)), "no such table")
	require.NoError(t, otherConnection(t, path).QueryRow("SELECT count(*) FROM payments").Scan(new(int)), "the views follow")
}

func TestAToolLeavesAnEarlierReleasesFileAsItIs(t *testing.T) {
	path := format1File(t)
	_, err := OpenCurrent(t.Context(), path)
	require.ErrorContains(t, err, "from an earlier release")
	require.NoError(t, otherConnection(t, path).QueryRow("SELECT count(*) FROM records").Scan(new(int)))
}
