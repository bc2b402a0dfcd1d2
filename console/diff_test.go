package console

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestADiffShowsOnlyWhatChanged(t *testing.T) {
	assert.Empty(t, diff([]byte(`{"a":1,"b":2}`), []byte(`{ "b":2, "a":1 }`)))
	assert.Equal(t,
		[]diffLine{{"same", "{"}, {"removed", `  "n": 9007199254740993`}, {"added", `  "n": 9007199254740992`}, {"same", "}"}},
		diff([]byte(`{"n":9007199254740993}`), []byte(`{"n":9007199254740992}`)))
}

func TestPrettyLeavesOtherTextAndDeepNestingAlone(t *testing.T) {
	for _, text := range []string{"", "502 <b>", `{"cut`, strings.Repeat("[", 5000) + strings.Repeat("]", 5000)} {
		assert.Equal(t, text, pretty(text))
	}
}
