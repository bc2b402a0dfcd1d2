package idemstripe

import (
	"context"
	"net/http"
	"net/url"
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
var thinPaths = map[string]string{"payment_intent": "/payment_intents/", "charge": "/charges/", "refund": "/refunds/", "dispute": "/disputes/"}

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

	var found resource
	asked := time.Now().UTC()
	err := provider.Get(ctx, a.api, a.url+thinPaths[e.Related.Type]+url.PathEscape(e.Related.ID), &found)
	switch missing := provider.IsStatus(err, http.StatusNotFound); {
	case missing && e.Context != "": // it is of another account, so of none of this one's payments
		return reading, nil
	case missing:
		return reading, provider.ErrUnconfirmed
	case err != nil:
		return reading, err
	}
	addNews(&reading, notice.Type, &found)
	webhook.DateDisputes(reading.News, asked)
	webhook.SetMode(&reading, mode)
	return reading, nil
}
