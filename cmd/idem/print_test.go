package main

import (
	"encoding/csv"
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/admin"
)

func TestClientsTextStaysText(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"\x1b[2J", "\n", "\t", "\x7f", "\u009b", "\u202e", "\U000e0041", "\xff"}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		item := admin.Item{ID: text, What: text, Why: text, Order: text}

		var table, details, encoded strings.Builder
		for _, printer := range []listPrinter{&tablePrinter{out: &table}, &jsonPrinter{out: &encoded}} {
			require.NoError(t, printer.add([]admin.Item{item}))
			require.NoError(t, printer.end(admin.Page{}))
		}
		require.NoError(t, printRecords(&details, admin.Record{
			Item: item, Reply: text, Payload: []byte(text), Fields: []admin.Field{{Name: text, Value: text}}, History: []admin.Entry{{By: text, What: text}},
		}))
		require.Equal(t, 2, strings.Count(table.String(), "\n"))
		all := table.String() + details.String() + encoded.String()
		require.True(t, utf8.ValidString(all))
		require.False(t, strings.ContainsFunc(all, func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) }))

		var decoded admin.Page
		require.NoError(t, json.Unmarshal([]byte(encoded.String()), &decoded))
		require.Equal(t, string([]rune(text)), decoded.Items[0].What)
	})
}

func TestCSVHasNoFormulas(t *testing.T) {
	piece := rapid.SampledFrom([]string{"=", "+", "-", "@", "＝", " ", "\t", "\r", "\n", ",", ";", "|", `"`, "a", "SUM(A1)"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		var out strings.Builder
		printer := newCSVPrinter(&out)
		require.NoError(t, printer.add([]admin.Item{{ID: text, Order: text, Caller: text, What: text}}))
		require.NoError(t, printer.end(admin.Page{}))

		for _, separator := range ",;|" {
			reader := csv.NewReader(strings.NewReader(out.String()))
			reader.Comma = separator
			reader.LazyQuotes = true
			reader.FieldsPerRecord = -1
			rows, err := reader.ReadAll()
			require.NoError(t, err)
			require.Len(t, rows, 2)
			for _, cell := range rows[1] {
				require.NotRegexp(t, `^\s*[=+@＝-]`, cell)
			}
		}
	})
}
