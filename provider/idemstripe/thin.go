package idemstripe

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/webhook"
)

// thinEvent is an event that only names its object.
type thinEvent struct {
	Created  string `json:"created"`
	Livemode *bool  `json:"livemode"`
	// Context is set if the object belongs to another account, such as a connected one.
	Context string `json:"context"`
	Related struct {
		ID   string `json:"id"`
		Type string `json:"type"`
	} `json:"related_object"`
}

// thinPaths has the objects that can say something of a payment. The event gives a URL too, but the
// API key should go only where idem sends it.
var thinPaths = map[string]string{
	"payment_intent": intentsPath, sessionObject: sessionsPath, "charge": "/charges", "refund": "/refunds", "dispute": "/disputes", "transfer": "/transfers",
}

func readThin(notice provider.Notice) provider.Reading {
	var e thinEvent
	provider.ReadLeniently(notice.Data, &e)
	if e.Related.ID == "" {
		return provider.Reading{}
	}
	at := webhook.ParseTime(e.Created)
	_, verb := webhook.SplitType(notice.Type)
	life := lifecycles[e.Related.Type]
	reading := provider.Reading{
		Resource: e.Related.Type + "/" + e.Related.ID, State: statusNamed(life, verb), At: at, Change: notice.Type,
		Thin: thinPaths[e.Related.Type] != "",
	}
	reading.Rank = life.EventRank(reading.State, false)
	if strings.HasPrefix(notice.Type, "v1.") {
		// The same object's snapshot events have whole seconds, and must not seem earlier for that.
		reading.At = at.Truncate(time.Second)
	}
	if !life.EnteredOnce(reading.State) && (verb != "created" || life == nil) {
		// With no content to compare, only the exact time tells a duplicate.
		reading.Change = ""
		if !at.IsZero() {
			reading.Change = webhook.ChangeByContent(notice.Type, at)
		}
	}
	return reading
}

var _ provider.ThinEventReader = (*Adapter)(nil)

// ReadThinEvent implements [provider.ThinEventReader].
func (a *Adapter) ReadThinEvent(ctx context.Context, notice provider.Notice) (provider.Reading, error) {
	var e thinEvent
	provider.ReadLeniently(notice.Data, &e)
	reading := readThin(notice)
	mode, own := modeOf(e.Livemode), a.Describe().Mode
	if !reading.Thin || mode != "" && own != "" && mode != own {
		return reading, nil
	}

	asked := time.Now().UTC()
	found, account, err := a.getRelated(ctx, &e)
	switch {
	case err != nil:
		return reading, err
	case found.ID == "" && e.Context != "": // It is of an account that the key cannot read, so of none of its payments.
		return reading, nil
	case found.ID == "":
		return reading, provider.ErrUnconfirmed
	}
	addNews(&reading, notice.Type, found)
	webhook.DateDisputes(reading.News, asked)
	webhook.SetMode(&reading, mode)
	setConnectedAccount(&reading, account)
	return reading, nil
}

// getRelated returns an event's object, and the connected account that has it. It tries the key's own
// account first, because an organization's events have a context even for that.
func (a *Adapter) getRelated(ctx context.Context, e *thinEvent) (found *resource, account string, err error) {
	path := thinPaths[e.Related.Type]
	found, err = a.clientFor("").get(ctx, path, e.Related.ID, nil)
	account = e.Context[strings.LastIndexByte(e.Context, '/')+1:]
	if err != nil || found.ID != "" || !accountID.MatchString(account) {
		return found, "", err
	}
	found, err = a.clientFor(account).get(ctx, path, e.Related.ID, nil)
	if provider.IsStatus(err, http.StatusForbidden) {
		return found, "", nil
	}
	return found, account, err
}
