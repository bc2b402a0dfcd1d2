package reconcile_test

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/reconcile"
	"github.com/idem/idem/test/subjects"
)

var decimal = regexp.MustCompile(`^(-?\d+?)(\d{3})?\.(\d\d)$`)

// resave writes a file as some spreadsheet would.
func resave(t *rapid.T, file []byte) []byte {
	pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	reader := csv.NewReader(bytes.NewReader(file))
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	require.NoError(t, err)

	number := pick("number", "$1$2.$3", "$1$2,$3", "${1}G$2.$3", "${1}G$2,$3", "$1\u00a0$2,$3")
	group := map[bool]string{true: ",", false: "."}[strings.Contains(number, ".")]
	date := pick("date", time.RFC3339, "02.01.2006 15:04", "1/2/2006 3:04:05 PM", "02/01/06", "2-Jan-06", "January 2, 2006", "2006/01/02")
	recase := map[string]func(string) string{"upper": strings.ToUpper, "lower": strings.ToLower, "same": strings.Clone}[pick("case", "same", "upper", "lower")]
	pad := pick("padding", "", " ")

	var out bytes.Buffer
	out.WriteString(pick("title", "", "Settlements, \"March\n\n", "sep=;\n"))
	writer := csv.NewWriter(&out)
	writer.Comma = rune(pick("delimiter", ",", ";", "\t")[0])
	for _, row := range rows {
		for i, cell := range row {
			if parts := decimal.FindStringSubmatch(cell); parts != nil && parts[2] == "" {
				cell = decimal.ReplaceAllString(cell, strings.NewReplacer("G", "", "\u00a0", "").Replace(number))
			} else if parts != nil {
				cell = strings.ReplaceAll(decimal.ReplaceAllString(cell, number), "G", group)
			}
			for _, layout := range []string{time.DateTime, time.RFC3339, "2006/01/02 15:04:05 -0700"} {
				if at, err := time.Parse(layout, cell); err == nil {
					cell = at.Format(date)
				}
			}
			row[i] = pad + recase(cell) + pad
		}
		require.NoError(t, writer.WriteAll([][]string{append(row, make([]string, rapid.IntRange(0, 1).Draw(t, "more cells"))...), make([]string, 2)}))
	}
	text := strings.ReplaceAll(out.String(), "\n", pick("line end", "\n", "\r\n", "\r"))
	switch pick("encoding", "plain", "BOM", "UTF-16") {
	case "BOM":
		text = "\ufeff" + text
	case "UTF-16":
		text, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
	}
	return []byte(text)
}

func TestAResavedFileGivesTheSameResult(t *testing.T) {
	kinds := []string{"stripe", "adyen", "paypal", "square", "flutterwave"}
	rapid.Check(t, func(t *rapid.T) {
		subject := subjects.All()[rapid.SampledFrom(kinds).Draw(t, "provider")]
		rapid.SyncTest(t, func(t *rapid.T) {
			time.Sleep(time.Until(time.Date(2027, 3, 15, 12, 0, 0, 0, time.UTC)))
			s := fixture{adaptertest.NewFixture(t, &subject, nil)}
			s.order("large", adaptertest.USD(rapid.Int64Range(100, 999_999).Draw(t, "amount")))
			reversed := s.order("reversed", adaptertest.USD(123_450))
			s.paid()
			_, err := s.Refund("r", 250)
			require.NoError(t, err)
			s.Finish()
			require.NoError(t, s.Sim.Reverse(reversed.ProviderID))

			sums := func(summary reconcile.Summary) (totals []reconcile.Total) {
				for _, total := range summary.Totals {
					if total.Name != "headings" {
						totals = append(totals, total)
					}
				}
				return totals
			}
			want, clean := s.run(s.Sim.Export(), false)
			require.Equal(t, [2]int{4, 1}, [2]int{clean.Counts[reconcile.Matched], clean.Differences})
			got, resaved := s.run(resave(t, s.Sim.Export()), false)
			require.Equal(t, want, got)
			require.Equal(t, sums(clean), sums(resaved))
		})
	})
}
