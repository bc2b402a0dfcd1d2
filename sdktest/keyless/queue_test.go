package keyless

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/test/testserver"
)

func publish(ctx context.Context, js jetstream.JetStream, order []byte) error {
	id, err := idem.DownstreamKey(ctx, "nats", "ship")
	if err != nil {
		return err
	}
	_, err = js.Publish(ctx, "shipments", order, jetstream.WithMsgID(id))
	return err
}

func consume(ctx context.Context, guard *idem.Guard, message jetstream.Msg, ship func(context.Context, []byte) (string, error)) error {
	job := idem.Job{Key: message.Headers().Get(jetstream.MsgIDHeader)}
	switch _, err := idem.Do(ctx, guard, job, message.Data(), ship); {
	case err == nil, errors.Is(err, idem.ErrGone):
		return message.DoubleAck(ctx)
	case errors.Is(err, idem.ErrUnknown), errors.Is(err, idem.ErrMismatch):
		return message.Term()
	default:
		return message.NakWithDelay(time.Second)
	}
}

// unacknowledged is a message whose acknowledgement is lost, so that it comes again.
type unacknowledged struct{ jetstream.Msg }

func (m unacknowledged) DoubleAck(context.Context) error { return m.Nak() }

func TestMessageID(t *testing.T) {
	server, err := testserver.StartNATS()
	testserver.Check(t, err)
	defer server.Close()
	conn, err := nats.Connect(server.URL)
	require.NoError(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	require.NoError(t, err)
	ctx, guard := t.Context(), newGuard(t)
	stream, err := js.CreateStream(ctx, jetstream.StreamConfig{Name: "shipments"})
	require.NoError(t, err)

	// The handler fails after it has published, so each retry publishes again.
	handler := guard.Require(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.NoError(t, publish(r.Context(), js, []byte("order "+r.Header.Get("Idempotency-Key"))))
		w.WriteHeader(http.StatusInternalServerError)
	}), idem.Route{Resumable: true})
	for _, key := range []string{"A", "A", "B"} {
		r := httptest.NewRequest(http.MethodPost, "/orders", nil)
		r.Header.Set("Idempotency-Key", key)
		handler.ServeHTTP(httptest.NewRecorder(), r)
	}

	consumer, err := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{AckPolicy: jetstream.AckExplicitPolicy})
	require.NoError(t, err)
	var shipped []string
	ship := func(_ context.Context, order []byte) (string, error) {
		shipped = append(shipped, string(order))
		return "label", nil
	}
	for delivery := range 3 {
		message, err := consumer.Next()
		require.NoError(t, err)
		if delivery == 0 {
			message = unacknowledged{message}
		}
		require.NoError(t, consume(ctx, guard, message, ship))
	}

	info, err := consumer.Info(ctx)
	require.NoError(t, err)
	assert.Zero(t, int(info.NumPending)+info.NumAckPending)
	assert.Equal(t, []string{"order A", "order B"}, shipped)
}
