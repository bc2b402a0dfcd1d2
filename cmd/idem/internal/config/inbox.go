package config

import (
	"strings"

	"github.com/idem/idem/event"
)

const largestWebhook = 32 << 20

// inbox completes config.Inbox, and gives both it and the payments their receiver of events.
func (r *reader) inbox(config *Config) {
	table := &r.file.Inbox
	if config.Inbox == nil {
		if table.DeliverTo != "" {
			r.wrong("inbox.deliver_to", "would get no events: add a [provider.NAME] table")
		}
		return
	}
	settings, payments := config.Inbox, config.Payments
	settings.Prefix, settings.KeySecret, settings.Downstream = payments.Prefix, payments.KeySecret, payments.Downstream
	settings.Retention = r.duration("inbox.retention", table.Retention, 0)
	if settings.MaxBody = r.size("inbox.max_body", table.MaxBody); settings.MaxBody > largestWebhook {
		r.wrong("inbox.max_body", "must be at most 32 MiB")
	}
	settings.Handler, settings.NoKeys = r.deliverer(table), true
	payments.Handler, payments.NoKeys, payments.EventRetention = settings.Handler, true, settings.Retention
}

func (r *reader) deliverer(table *inboxTable) event.Handler {
	if table.DeliverTo == "" {
		if table.Secret != "" {
			r.wrong("inbox.secret", "signs nothing without deliver_to")
		}
		return nil
	}
	r.httpURL("inbox.deliver_to", table.DeliverTo)
	handler, err := event.Deliver(event.Endpoint{
		URL: table.DeliverTo, Secrets: strings.Fields(table.Secret),
		Timeout: r.duration("inbox.timeout", table.Timeout, 0),
	})
	if err != nil {
		r.wrong("inbox.secret", "is wrong: "+err.Error())
	}
	return handler
}
