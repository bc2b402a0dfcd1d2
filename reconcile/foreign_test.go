package reconcile_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/reconcile"
)

func TestAnotherSystemsReferenceIsNoSpreadsheetDamage(t *testing.T) {
	at(t, "adyen", func(t *testing.T, s fixture) {
		p := s.paid()
		export := string(s.Sim.Export())
		own := strings.Split(export, "\n")[1]
		withRow := func(reference string) []byte {
			return fmt.Appendln([]byte(export), strings.NewReplacer(p.ProviderID, "OTHERSYSTEM12345", p.Reference, reference).Replace(own))
		}
		for _, reference := range []string{"48213007.0", "1.234.567", "4.8213007E+07"} {
			found, _ := s.run(withRow(reference), false)
			assert.ElementsMatch(t, []string{"matched payment O1", "missing_here payment"}, found, reference)
		}
		_, err := reconcile.Run(ctx, s.A, "it", bytes.NewReader(withRow("4.82130E+31")), reconcile.Options{})
		require.ErrorContains(t, err, "spreadsheet", "a number of 32 digits may have been one of idem's references")
	})
}
