package stores_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/cmd/idem/internal/stores"
)

func TestNameSaysWhereRecordsGoAndHasNoSecret(t *testing.T) {
	t.Setenv("PGPORT", "5432")
	for url, name := range map[string]string{
		"postgres://u:hunter2@h/db":                            "postgres://h:5432/db?schema=idem",
		" PostgreSQL://h/db?password=hunter2&schema=idme\r\n":  "postgres://h:5432/db?schema=idme",
		"postgres://u:hunter2@h1:5433,h2,[::1]:5434/db":        "postgres://h1:5433,h2:5432,[::1]:5434/db?schema=idem",
		"postgres://%2Fvar%2Frun%2Fpostgresql/db":              "postgres://%2Fvar%2Frun%2Fpostgresql:5432/db?schema=idem",
		"postgres:///db?host=/var/run/postgresql":              "postgres://%2Fvar%2Frun%2Fpostgresql:5432/db?schema=idem",
		"redis://:hunter2@h":                                   "redis://h:6379/0?prefix=idem",
		" Rediss://h:1/2?prefix=shop&addr=i:2":                 "rediss://h:1,i:2/2?prefix=shop",
		"redis://h:1?master_set=main&sentinel_password=hunter": "redis://h:1/0?prefix=idem&master_set=main",
	} {
		location, err := stores.Parse(url, "")
		require.NoError(t, err, url)
		assert.Equal(t, name, location.String())
	}
}

func TestURLWhosePasswordCouldBeMisreadIsRefused(t *testing.T) {
	for _, url := range []string{
		"redis://:/hunter2@h:6379", "postgres://u:12/hunter2@h/db", "postgres://u:a@hunter/2@h/db", "postgres:u:hunter2@h/db?a=b",
	} {
		_, err := stores.Parse(url, "")
		require.Error(t, err, url)
		assert.NotContains(t, err.Error(), "hunter")
	}
}
