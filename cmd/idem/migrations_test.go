package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store/pgstore"
)

func TestMigrationsAfter(t *testing.T) {
	steps, err := pgstore.Migrations("")
	require.NoError(t, err)
	for after, start := range map[int]string{0: "-- 001_", 1: "-- 002_", len(steps): "-- Nothing to apply"} {
		var out strings.Builder
		require.NoError(t, (&migrationsCmd{After: after}).Run(&out))
		assert.Regexp(t, "^"+start, out.String())
	}
	for _, after := range []int{-1, len(steps) + 1} {
		assert.ErrorContains(t, (&migrationsCmd{After: after}).Run(io.Discard), "--after must be from 0 to")
	}
}
