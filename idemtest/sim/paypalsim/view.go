package paypalsim

import (
	"net/http"
	"strings"
	"time"
)

// resource is an order or a transaction on the wire.
type resource struct {
	ID        string                       `json:"id"`
	Status    string                       `json:"status"`
	Intent    string                       `json:"intent,omitempty"`
	Units     []unit                       `json:"purchase_units,omitempty"`
	Source    map[string]cardView          `json:"payment_source,omitempty"`
	Amount    money                        `json:"amount,omitzero"`
	Invoice   string                       `json:"invoice_id,omitempty"`
	Custom    string                       `json:"custom_id,omitempty"`
	Final     *bool                        `json:"final_capture,omitzero"`
	Breakdown map[string]money             `json:"seller_receivable_breakdown,omitempty"`
	Related   map[string]map[string]string `json:"supplementary_data,omitempty"`
	Expires   string                       `json:"expiration_time,omitempty"`
	Created   string                       `json:"create_time,omitempty"`
	Updated   string                       `json:"update_time,omitempty"`
	Links     []link                       `json:"links"`
}

type unit struct {
	Reference string                `json:"reference_id"`
	Amount    money                 `json:"amount"`
	Invoice   string                `json:"invoice_id,omitempty"`
	Custom    string                `json:"custom_id,omitempty"`
	Payments  map[string][]resource `json:"payments,omitempty"`
}

type link struct {
	Href   string `json:"href"`
	Rel    string `json:"rel"`
	Method string `json:"method"`
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func (o *order) subject() subject { return subject{o.id, o.origin} }

func (o *order) url() string { return o.origin + "/v2/checkout/orders/" + o.id }

func (o *order) view() resource {
	payments := map[string][]resource{}
	for _, t := range o.transactions {
		list := string(t.kind) + "s"
		payments[list] = append(payments[list], t.view())
	}
	links := []link{{o.url(), "self", http.MethodGet}}
	switch buyer, step := o.origin+buyerPath+"?token="+o.id, strings.ToLower(o.intent); o.status {
	case "CREATED":
		links = append(links, link{buyer, "approve", http.MethodGet})
	case "PAYER_ACTION_REQUIRED":
		links = append(links, link{buyer, "payer-action", http.MethodGet})
	case "APPROVED":
		links = append(links, link{o.url() + "/" + step, step, http.MethodPost})
	}
	return resource{
		ID: o.id, Status: o.status, Intent: o.intent, Created: stamp(o.created), Updated: stamp(o.updated), Links: links,
		Units: []unit{{"default", newMoney(o.amount, o.currency), o.Invoice, o.Custom, payments}}, Source: o.sourceView(),
	}
}

func (t *transaction) url() string {
	return t.order.origin + "/v2/payments/" + string(t.kind) + "s/" + t.id
}

func (t *transaction) view() resource {
	currency, up, related := t.order.currency, t.order.url(), map[string]string{"order_id": t.order.id}
	if t.parent != nil {
		up = t.parent.url()
		related[string(t.parent.kind)+"_id"] = t.parent.id
	}
	v := resource{
		ID: t.id, Status: t.status, Amount: newMoney(t.amount, currency), Invoice: t.invoice, Custom: t.custom,
		Related: map[string]map[string]string{"related_ids": related}, Created: stamp(t.created), Updated: stamp(t.updated),
		Links: []link{{t.url(), "self", http.MethodGet}, {up, "up", http.MethodGet}},
	}
	switch t.kind {
	case authorization:
		v.Expires = stamp(t.created.Add(authorizationLife))
	case capture:
		v.Final = new(t.final)
		if t.status != "PENDING" && t.status != "DECLINED" {
			v.Breakdown = map[string]money{
				"gross_amount": v.Amount, "paypal_fee": newMoney(fee(t.amount), currency), "net_amount": newMoney(t.amount-fee(t.amount), currency),
			}
		}
	case refund:
		v.Related = nil // only the "up" link names its capture
		if t.reversal { // unconfirmed: the amount is negative
			v.Amount = newMoney(-t.amount, currency)
		}
	}
	return v
}
