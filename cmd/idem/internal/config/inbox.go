package config

import "github.com/idem/idem/inbox"

const largestWebhook = 32 << 20

// inbox completes config.Inbox, and reads the destinations that it shares with the payments.
func (r *reader) inbox(config *Config) {
	table := &r.file.Inbox
	config.Destinations = r.destinations(config)
	if config.Inbox == nil && config.WantsIncidents() {
		// Incidents are queued among the payments' events.
		config.Payments = r.paymentSettings()
		config.Inbox = &inbox.Config{}
		if config.Store.RequestsOnly() {
			r.wrong("store", "is Redis, which keeps only requests: a [[destination]] needs SQLite or PostgreSQL")
		}
	}
	if config.Inbox == nil {
		if table.DeliverTo != "" {
			r.wrong("inbox.deliver_to", "would get no events: add a [provider.NAME] table")
		}
		if len(r.file.Destinations) > 0 {
			r.wrong("[[destination]]", `would get no events: add a [provider.NAME] table, or "attention.opened" to its types`)
		}
		return
	}

	settings, payments := config.Inbox, config.Payments
	settings.Prefix, settings.KeySecret, settings.Downstream = payments.Prefix, payments.KeySecret, payments.Downstream
	settings.Retention = r.duration("inbox.retention", table.Retention, 0)
	settings.MaxBody = r.size("inbox.max_body", table.MaxBody)
	if settings.MaxBody > largestWebhook {
		r.wrong("inbox.max_body", "must be at most 32 MiB")
	}
	settings.NoKeys = true
	payments.NoKeys = true
	payments.EventRetention = settings.Retention
}
