//go:build unix

package stored

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/store/sqlitestore"
)

func TestAttentionIsWholeBeforeTheBackfill(t *testing.T) {
	t.Parallel()
	f := sqlite.in(1)
	path := filepath.Join(t.TempDir(), "idem.db")
	copyFile(t, f.dataPath(), path)
	db, err := sqlitestore.Open(t.Context(), path)
	require.NoError(t, err)
	defer db.Close()
	s := f.open(t, db, sim.Transport(stripesim.New()), nil, storeKey)
	records := admin.New(s.guard, s.payments, s.inbox)

	var want []string
	for _, request := range collect(t, s.guard.Unknown(t.Context())) {
		want = append(want, request.ID+" unknown")
	}
	for _, detail := range collect(t, s.payments.Attention(t.Context())) {
		want = append(want, fmt.Sprint(detail.Common().ID, " ", detail.Common().Attention))
	}
	for _, receipt := range collect(t, s.inbox.All(t.Context())) {
		if receipt.Quarantined() {
			want = append(want, receipt.Key+" quarantined")
		}
	}

	waiting, err := records.Attention(t.Context(), admin.Filter{}, 0)
	require.NoError(t, err)
	var listed []string
	for _, item := range waiting.Items {
		listed = append(listed, fmt.Sprint(item.ID, " ", item.Reason))
	}
	require.NotEmpty(t, want)
	assert.Subset(t, listed, want)
	assert.True(t, waiting.Incomplete)
	for _, incident := range waiting.Incidents {
		assert.NotZero(t, incident.Since)
	}
	page, err := records.List(t.Context(), admin.Filter{Kind: admin.Payment}, "", 0)
	require.NoError(t, err)
	assert.True(t, page.Incomplete)
}
