package main

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem"
)

func TestClientsTextStaysText(t *testing.T) {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"\x1b[2J", "\n", "\t", "\x7f", "\u009b", "\u202e", "\U000e0041", "\xff"}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		request := idem.Request{Caller: text, Key: text, Target: text, Doubt: text}
		one := func(yield func(idem.Request, error) bool) { yield(request, nil) }

		var table, details, encoded strings.Builder
		require.NoError(t, printTable(&table, one))
		require.NoError(t, printDetails(&details, request))
		require.NoError(t, printItems(&encoded, one))
		require.Equal(t, 2, strings.Count(table.String(), "\n"))
		all := table.String() + details.String() + encoded.String()
		require.True(t, utf8.ValidString(all))
		require.False(t, strings.ContainsFunc(all, func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) }))

		var decoded struct{ Items []idem.Request }
		require.NoError(t, json.Unmarshal([]byte(encoded.String()), &decoded))
		require.Equal(t, string([]rune(text)), decoded.Items[0].Key)
	})
}
