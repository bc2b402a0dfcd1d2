package inbox

import (
	"context"
	"slices"
	"strings"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/store"
)

// Collections makes the inbox an admin.Source.
func (in *Inbox) Collections() []*operator.Collection {
	if in == nil {
		return nil
	}
	receipts := in.receipts.Collection(in.describe)
	receipts.Plan = planReceipts
	receipts.Named = func(_ context.Context, identity string) ([]store.Query, error) {
		return []store.Query{withIdentity(identity)}, nil
	}
	deliveries := in.deliveries.Collection(in.describe)
	deliveries.Plan = planDeliveries
	return []*operator.Collection{receipts, deliveries}
}

// A webhook is listed once for each destination. Its receipt stands for the first, unless the query asks
// how far it has come and only its delivery can tell.

func planReceipts(q *store.Query) operator.Match {
	switch q.Status {
	case AttentionQuarantined:
		q.Status = ""
		q.State = AttentionQuarantined
		return operator.Exact
	case string(queue.Dead):
		q.State = AttentionDead
		return operator.Exact
	case string(queue.Done):
		return operator.Superset
	default:
		return operator.Exact
	}
}

func planDeliveries(q *store.Query) operator.Match {
	if q.Status == string(queue.Done) || q.Status == "" && q.Reason == "" && !q.Attention {
		q.Merchant = queue.FurtherCopy
	}
	return operator.Exact
}

// describe takes a receipt or a delivery, and describes its webhook.
func (in *Inbox) describe(ctx context.Context, m *queue.Message) (*operator.View, error) {
	r, err := in.view(ctx, m)
	if err != nil {
		return nil, err
	}
	v := in.queueOf(r.step.Record.Kind).View(r.step)
	v.Names = []string{r.ID, r.Identity}
	v.ID = r.Key
	v.EventID = r.ID
	v.ProviderID = r.Identity
	v.Status = r.Status()
	v.Destination = r.Destination
	v.What = strings.TrimSpace(r.Type + " " + r.Identity)
	v.Since = r.Received
	v.First = queue.AsJSON(r.First)
	v.History = append([]operator.Entry{{At: r.Received, Source: "webhook", What: "received " + r.Type}}, queue.Entries(r.History)...)
	if _, resourceID, found := strings.Cut(r.Resource, "/"); found {
		v.RelatedNames = []string{resourceID, r.paymentID}
	}
	v.AddField("identity", r.Identity)
	v.AddField("resource", r.Resource)
	v.AddField("transition", r.Transition)
	v.AddField("effect", string(r.Effect))
	v.AddField("SHA-256", r.Hash)

	// Routing a webhook again could only repeat what it did.
	if r.Effect != ForHandler && r.Status() == string(queue.Done) {
		v.Retries = false
		v.NoRetry = "this webhook is done, and was not for the handler"
	}
	if r.Quarantined() {
		describeQuarantine(v, r)
	} else {
		v.AddField("was quarantined", r.Quarantine)
	}
	v.Retry = func(ctx context.Context, a operator.Action) error { return in.Retry(ctx, r, a.By, a.Reason) }
	v.RetryLater = v.Retry
	if len(r.Payload)+len(r.First) > 0 {
		v.Forget = func(ctx context.Context, a operator.Action) error { return in.forget(ctx, r, a) }
	}
	v.Resolve = func(ctx context.Context, resolution *operator.Resolution) error {
		if resolution.As == operator.Accepted {
			return in.Accept(ctx, r, resolution.By, resolution.Reason)
		}
		return in.Discard(ctx, r, resolution.By, resolution.Reason)
	}
	return v, nil
}

func describeQuarantine(v *operator.View, r *Receipt) {
	v.Status = AttentionQuarantined
	v.Reason = ""
	v.Reasons = nil
	v.AddReason(operator.Quarantined, r.Quarantine)
	v.Choices = slices.Insert(v.Choices, 0, operator.Choice{As: operator.Accepted, Effect: "It acts as an event of its own."})
	v.Retries = false
	v.NoRetry = "a quarantined event is resolved as accepted or discarded"
}

// forget erases a webhook's payload, and the earlier one that its receipt keeps after a quarantine.
func (in *Inbox) forget(ctx context.Context, r *Receipt, a operator.Action) error {
	receipt := r.step
	if r.step.Record.Kind == in.kinds.delivery {
		receipt = r.receipt
		if len(r.Payload) > 0 {
			if err := in.forgetDelivery(ctx, r.step, a); err != nil {
				return err
			}
		}
		if len(r.First) == 0 || r.step.IsFurtherCopy() {
			return nil
		}
	}
	note, err := noteOf[receiptNote](receipt)
	if err != nil {
		return err
	}
	note.First = ""
	note.Original = original{}
	if err := setNote(receipt, note); err != nil {
		return err
	}
	return in.receipts.Forget(ctx, receipt, nil, a.By, a.Reason)
}

func (in *Inbox) forgetDelivery(ctx context.Context, delivery *queue.Message, a operator.Action) error {
	note, err := noteOf[deliveryNote](delivery)
	if err != nil {
		return err
	}
	note.Original = original{}
	if err := setNote(delivery, note); err != nil {
		return err
	}
	return in.deliveries.Forget(ctx, delivery, nil, a.By, a.Reason)
}
