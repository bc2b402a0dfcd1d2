package adyen

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/adyensim"
	"github.com/idem/idem/provider/idemadyen"
	"github.com/idem/idem/test/nodetest"
)

func TestTheReceiverAcceptsWhatTheSDKSigns(t *testing.T) {
	body := nodetest.Run(t, "sign.mjs", adyensim.DefaultWebhookSecret, `[
		{"pspReference":"P","merchantAccountCode":"Shop","merchantReference":"shop:order:7 \\ é&😀",
			"amount":{"value":1000,"currency":"EUR"},"eventCode":"AUTHORISATION","success":"true"},
		{"pspReference":"R","originalReference":"P","merchantAccountCode":"Shop","merchantReference":null,
			"amount":{"value":0,"currency":"EUR"},"eventCode":"REFUND","success":false}]`)
	receiver, err := idemadyen.NewReceiver(idemadyen.Config{MerchantAccount: "Shop", WebhookSecrets: []string{adyensim.DefaultWebhookSecret}})
	require.NoError(t, err)
	notices, err := receiver.Verify(t.Context(), nil, []byte(body))
	require.NoError(t, err)
	require.Len(t, notices, 2)
	assert.Equal(t, []string{"Shop:P:AUTHORISATION:true", "Shop:R:REFUND:false"}, []string{notices[0].Identity, notices[1].Identity})
}
