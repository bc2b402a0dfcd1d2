package inbox_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

const format1Receipt = "00000000aaaaaaaaaaaaaaaabbbbbbbbbbbbbbbb"

func (f *fixture) putFormat1(kind store.Kind, id string, dueIn time.Duration, body string) {
	_, err := f.db.Put(ctx, store.Write{Key: store.Key{Kind: kind, ID: id}, Version: store.NewVersion(), DueIn: dueIn, Body: []byte(body)})
	require.NoError(f.t, err)
}

// putHalfRouted stores what format 1 left when it was killed between queueing a delivery and ending its receipt.
func (f *fixture) putHalfRouted(eventType, payload, deliveryID, resourceID string) {
	event := fmt.Sprintf(`"event":{"type":"stripe.%s","timestamp":"2000-01-01T00:00:00Z","account":"a"}`, eventType)
	f.putFormat1("hook", format1Receipt, store.AtOnce,
		fmt.Sprintf(`{"format":1,%s,"note":{"kind":"stripe","type":%q,"identity":"evt_1"}}`+"\n%s", event, eventType, payload))
	f.putFormat1("relay", deliveryID, store.AtOnce,
		fmt.Sprintf(`{"format":1,"event_id":"hook:%s",%s,"note":{"receipt":%[1]q,"resource":%[3]q}}`+"\n%s", format1Receipt, event, resourceID, payload))
}

func (f *fixture) checkCameOnce() {
	require.Len(f.t, f.work(time.Minute), 1)
	assert.Equal(f.t, "hook:"+format1Receipt, f.handled[0].ID)
	receipt := f.receipts(f.inbox.All)[0]
	assert.Equal(f.t, []string{"done", string(f.handled[0].Data)}, []string{receipt.Status(), string(receipt.Payload)})
}

func TestHalfRoutedUpdateOfFormat1ComesOnce(t *testing.T) {
	withFixture(t, func(f *fixture) {
		resourceID := provider.Digest("stripe", "a", "customer/x")
		f.putHalfRouted("customer.updated", stripeEvent(1, "customer.updated", 1, "customer", `"name":"n"`), "0123456789abcdef-00000001", resourceID)
		f.putFormat1("thing", resourceID, 0, fmt.Sprintf(
			`{"format":1,"latest":{},"lane":"0123456789abcdef","events":1,"changes":[{"digest":%q,"receipt":"bbbbbbbbbbbbbbbb","event":1}]}`,
			provider.Digest(format1Receipt)[:16]))
		f.checkCameOnce()
	})
}

func TestHalfRoutedEventThatStoodAloneInFormat1ComesOnce(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.putHalfRouted("v1.invoice.paid", `{"id":"evt_1","related_object":{"id":"in_1","type":"invoice"}}`, format1Receipt, "")
		f.checkCameOnce()
	})
}
