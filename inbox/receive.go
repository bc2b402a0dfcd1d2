package inbox

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"net/http"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
)

// Providers give up on a delivery well before this.
const readTimeout = 30 * time.Second

// Handler returns the endpoint of the named account. It answers 200 once a delivery is stored, 4xx
// to one that is not the provider's, and 503 if it must come again. It panics on an unknown name.
func (in *Inbox) Handler(account string) http.Handler {
	receiver := in.config.Accounts[account].Receiver
	if receiver == nil {
		panic(fmt.Sprintf("inbox: there is no account %q", account))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, end := observe.Begin(r.Context(), in.config.Observer, observe.Webhook, account)
		outcome := observe.Error
		defer func() { end(outcome) }()
		share := in.budget.Share()
		defer share.Release()
		body, status, reason := in.readBody(w, r, &share)
		switch status {
		case 0:
			outcome, status, reason = in.receive(ctx, r.Header, account, receiver, body)
		case http.StatusServiceUnavailable:
			outcome = observe.Shed
		default:
			outcome = observe.Refused
		}
		if status != http.StatusOK {
			http.Error(w, reason, status)
			return
		}
		w.WriteHeader(http.StatusOK)
	})
}

// readBody gives a status only to refuse.
func (in *Inbox) readBody(w http.ResponseWriter, r *http.Request, share *budget.Share) (body []byte, status int, reason string) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(readTimeout)) // not every writer can
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		return nil, http.StatusMethodNotAllowed, "A webhook is a POST."
	}
	limit := int64(in.config.MaxBody)
	var buffer bytes.Buffer
	var err error
	if r.ContentLength <= limit {
		buffer.Grow(int(min(max(r.ContentLength, 0), 16<<10)) + bytes.MinRead)
		_, err = buffer.ReadFrom(share.Meter(io.LimitReader(r.Body, limit+1), 2)) // a buffer doubles
	}
	switch {
	case r.ContentLength > limit || int64(buffer.Len()) > limit:
		return nil, http.StatusRequestEntityTooLarge, fmt.Sprintf("A webhook has at most %d bytes.", limit)
	case errors.Is(err, budget.ErrUsedUp):
		w.Header().Set("Connection", "close") // or net/http holds the reply until the body has come
		return nil, http.StatusServiceUnavailable, "Too many webhooks are in memory. Send it again."
	case err != nil:
		return nil, http.StatusBadRequest, "The body is cut short."
	case buffer.Len() == 0:
		return nil, http.StatusBadRequest, "The body is empty."
	}
	return buffer.Bytes(), 0, ""
}

func (in *Inbox) receive(ctx context.Context, header http.Header, account string, receiver provider.Receiver, body []byte) (outcome string, status int, reason string) {
	notices, err := receiver.Verify(ctx, header, body)
	if errors.Is(err, provider.ErrSignature) {
		in.config.Logger.Warn("refused a webhook", "account", account, "error", err)
		return observe.Refused, http.StatusUnauthorized, "The signature is missing, wrong or too old."
	}
	for i := 0; i < len(notices) && err == nil; i++ {
		var one string
		one, err = in.store(context.WithoutCancel(ctx), account, receiver.Kind(), &notices[i])
		// Of several events in one delivery, the most notable counts.
		if outcome != observe.Quarantined && one != observe.Duplicate {
			outcome = one
		}
	}
	if err != nil {
		in.config.Logger.Error("could not take a webhook", "account", account, "error", err)
		return observe.Error, http.StatusServiceUnavailable, "It could not be verified or stored just now. Send it again."
	}
	return cmp.Or(outcome, observe.Duplicate), http.StatusOK, ""
}

// store is the first gate. The receipt is its own work, so one write commits both.
func (in *Inbox) store(ctx context.Context, account, kind string, notice *provider.Notice) (outcome string, err error) {
	digest := sha256.Sum256(notice.Data)
	note := receipt{Kind: kind, Type: notice.Type, Identity: notice.Identity, Stable: notice.Stable, Hash: hex.EncodeToString(digest[:])}
	m := &queue.Message{
		Event:  event.Event{Type: kind + "." + notice.Type, Timestamp: time.Now().UTC(), Account: account, Data: notice.Data},
		Origin: downstream.Origin(in.config.KeySecret, "event", in.config.Prefix, kind, account, notice.Identity),
	}
	id := identityPrefix(notice.Identity) + downstream.Origin(nil, kind, account, notice.Identity)[:32]
	first, firstNote, err := in.add(ctx, id, m, &note)
	if err != nil || first == nil {
		return observe.Stored, err
	}
	if firstNote.Stable == notice.Stable {
		return observe.Duplicate, nil
	}

	// Should an operator accept it, it is an event of its own.
	note.Quarantine, note.First = "It has the identity of an earlier event, and other contents.", string(first.Event.Data)
	m.Origin = downstream.Origin(in.config.KeySecret, "event", in.config.Prefix, kind, account, notice.Identity, notice.Stable)
	_, _, err = in.add(ctx, id+provider.Digest(notice.Stable)[:16], m, &note)
	return observe.Quarantined, err
}

// add queues a receipt, or else returns the one that has its ID.
func (in *Inbox) add(ctx context.Context, id string, m *queue.Message, note *receipt) (*queue.Message, *receipt, error) {
	if err := setNote(m, note); err != nil {
		return nil, nil, err
	}
	m.ID, m.Event.ID = id, ""
	earlier, err := in.receipts.Put(ctx, m)
	if earlier == nil {
		return nil, nil, err
	}
	earlierNote, err := noteOf[receipt](earlier)
	return earlier, earlierNote, err
}

// identityPrefix starts the ID of every receipt with this identity, by which an operator finds it.
func identityPrefix(identity string) string {
	hash := fnv.New32a()
	hash.Write([]byte(identity))
	return hex.EncodeToString(hash.Sum(nil))
}
