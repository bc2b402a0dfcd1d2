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

// Providers give up on a webhook well before this.
const readTimeout = 30 * time.Second

// Handler returns the endpoint of the named account. It answers 200 once a webhook is stored, 4xx
// to one that is not the provider's, and 503 if it must come again.
//
// With [Config.FindAccount], it is cheap enough to call for each request, and the endpoint answers 404
// while there is no such account. Otherwise Handler panics on an unknown name.
func (in *Inbox) Handler(account string) http.Handler {
	if _, known := in.config.Accounts[account]; !known && in.config.FindAccount == nil {
		panic(fmt.Sprintf("inbox: there is no account %q", account))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		found, err := in.findAccount(r.Context(), account)
		switch {
		case err != nil:
			in.config.Logger.Error("could not take a webhook", "error", err)
			http.Error(w, "Its account could not be found just now. Send it again.", http.StatusServiceUnavailable)
		case found == nil:
			http.Error(w, "There is no such account.", http.StatusNotFound)
		default:
			in.serve(w, r, found)
		}
	})
}

func (in *Inbox) serve(w http.ResponseWriter, r *http.Request, account *account) {
	ctx, end := observe.Begin(r.Context(), in.config.Observer, observe.Webhook, account.name)
	outcome := observe.Error
	defer func() { end(outcome) }()
	share := in.budget.Share()
	defer share.Release()
	body, status, reason := in.readBody(w, r, &share)
	switch status {
	case 0:
		outcome, status, reason = in.receive(ctx, r.Header, account.name, account.Receiver, body)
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
		from := originalOf(receiver, header, body, &notices[i])
		one, err = in.store(context.WithoutCancel(ctx), account, receiver.Kind(), &notices[i], from)
		// Of several events in one webhook, the most notable counts.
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

// store applies the rule of identity. The receipt is its own work, so one write commits both.
func (in *Inbox) store(ctx context.Context, account, kind string, notice *provider.Notice, from original) (outcome string, err error) {
	digest := sha256.Sum256(notice.Data)
	note := receiptNote{
		Kind: kind, Type: notice.Type, Identity: notice.Identity, Stable: notice.Stable, Hash: hex.EncodeToString(digest[:]),
		Mode: notice.Mode, Occurrence: notice.Occurrence, Original: from,
	}
	id := identityPrefix(notice.Identity) + downstream.Origin(nil, kind, account, notice.Identity)[:32]
	// A later receipt of the same identity adds what sets it apart to its ID and its origin.
	put := func(apart ...string) (existing *queue.Message, err error) {
		m := &queue.Message{
			ID:     id,
			Event:  event.Event{Type: kind + "." + notice.Type, Timestamp: time.Now().UTC(), Account: account, Data: notice.Data},
			Origin: downstream.Origin(in.config.KeySecret, append([]string{"event", in.config.Prefix, kind, account, notice.Identity}, apart...)...),
		}
		if len(apart) > 0 {
			m.ID += provider.Digest(apart...)[:digestLength]
		}
		if err := setNote(m, &note); err != nil {
			return nil, err
		}
		return in.receipts.Put(ctx, m)
	}

	first, err := put()
	if err != nil || first == nil {
		return observe.Stored, err
	}
	firstNote, err := noteOf[receiptNote](first)
	switch {
	case err != nil:
		return observe.Error, err
	case firstNote.Stable != notice.Stable:
		earlier, err := in.viewOf(ctx, first)
		if err != nil {
			return observe.Error, err
		}
		// Should an operator accept it, it is an event of its own.
		note.Quarantine = "It has the identity of an earlier event, and other contents."
		note.First = string(earlier.Payload)
		_, err = put(notice.Stable)
		return observe.Quarantined, err
	case firstNote.variant() != note.variant():
		note.Repeat = true
		_, err = put(notice.Stable, note.variant())
	}
	return observe.Duplicate, err
}

// identityPrefix starts the ID of every receipt with this identity, by which an operator finds it.
func identityPrefix(identity string) string {
	hash := fnv.New32a()
	hash.Write([]byte(identity))
	return hex.EncodeToString(hash.Sum(nil))
}
