package errorcode_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/errorcode"
)

func TestNewTable(t *testing.T) {
	table := errorcode.NewTable(map[provider.Outcome]string{provider.Declined: "A\n\tB", provider.Rejected: "C"})
	assert.Equal(t, errorcode.Table[provider.Outcome]{"A": provider.Declined, "B": provider.Declined, "C": provider.Rejected}, table)
	assert.Equal(t, []string{"D"}, table.Unlisted("# A comment\nA\n\nD\n"))
	assert.Panics(t, func() {
		errorcode.NewTable(map[provider.Outcome]string{provider.Declined: "A", provider.Rejected: "A"})
	})
}
