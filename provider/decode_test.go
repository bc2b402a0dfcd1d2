package provider_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
)

func TestFieldsWithNoTagAreFilled(t *testing.T) {
	const body = `{"data":[{"id":"p1","amount_received":5}]}`
	type list struct {
		Data []*struct {
			ID             string
			AmountReceived int
		} `json:"data"`
	}
	bank := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) })
	var got, read list
	require.NoError(t, provider.Get(t.Context(), provider.NewAPI(provider.Profile{}, sim.Transport(bank), nil), "https://bank.test", &got))
	provider.ReadLeniently([]byte(body), &read)
	require.Len(t, got.Data, 1)
	assert.Equal(t, "p1", got.Data[0].ID)
	assert.Equal(t, 5, got.Data[0].AmountReceived)
	assert.Equal(t, got, read)
}

func TestATypeWithTagsTakesOnlyExactNames(t *testing.T) {
	var event struct {
		Amount int `json:"amount"`
	}
	provider.ReadLeniently([]byte(`{"amount":1,"AMOUNT":1000}`), &event)
	assert.Equal(t, 1, event.Amount)
}
