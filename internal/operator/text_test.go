package operator

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASpreadsheetRunsNoCell(t *testing.T) {
	for cell, want := range map[string]string{
		"order-1": "order-1", "=1": "'=1", "a, @a": "a, '@a", "a;+1": "a;'+1", "a\n\"-1": "a\n\"'-1",
	} {
		assert.Equal(t, want, SpreadsheetText(cell))
	}
}
