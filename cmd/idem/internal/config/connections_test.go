package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/cmd/idem/internal/connlimit"
)

func TestTheDefaultCapLeavesFilesForTheRest(t *testing.T) {
	for files, want := range map[uint64]int{256: 32, 1024: 128, 10240: 2432, 524288: 4096, 1<<64 - 1: 4096} {
		assert.Equal(t, connlimit.Limits{Connections: want, Header: 32 << 10}, new(reader).connectionLimits(files))
	}
}

func TestConnectionLimitsCanBeSet(t *testing.T) {
	config, err := load(t, base+"max_connections = 50\nmax_header = '64KiB'")
	require.NoError(t, err)
	assert.Equal(t, connlimit.Limits{Connections: 50, Header: 64 << 10}, config.Limits)
}

func TestACapThatTheFilesCannotHoldIsRefused(t *testing.T) {
	if openFiles() > filesPerConnection*maxConnections {
		t.Skip("this process may open any number of files")
	}
	_, err := load(t, base+"max_connections = 1000000")
	require.ErrorContains(t, err, "needs 4000512 open files")
}
