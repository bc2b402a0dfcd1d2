package flutterwavesim

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const pageSize = 10

type pageInfo struct {
	Total       int `json:"total"`
	CurrentPage int `json:"current_page"`
	TotalPages  int `json:"total_pages"`
}

func verify(_ *request, t *transaction) sim.Reply {
	return success("Transaction fetched successfully", t.view())
}

// verifyByReference shows the first try, which is unconfirmed: a failure then hides
// a later success, and a success a second one. Only the list shows them all.
func (f *Flutterwave) verifyByReference(req *request) sim.Reply {
	txRef := req.query.Get("tx_ref")
	for _, t := range f.transactions {
		if t.txRef == txRef {
			return verify(req, t)
		}
	}
	return noTransaction()
}

// listedTransaction has its ID as a string, as in the sample of Flutterwave's SDK.
type listedTransaction struct {
	transactionView
	ID string `json:"id"`
}

func (f *Flutterwave) listTransactions(req *request) sim.Reply {
	inRange := f.dateRange(req)
	return list(req, "Transactions fetched", f.transactions, func(t *transaction) (listedTransaction, bool) {
		return listedTransaction{t.view(), itoa(t.id)}, inRange(t.created) && req.allows("tx_ref", t.txRef) && req.allows("status", t.status)
	})
}

// listRefunds takes a transaction's ID in id.
func (f *Flutterwave) listRefunds(req *request) sim.Reply {
	inRange := f.dateRange(req)
	return list(req, "Refunds fetched", f.refunds, func(r *refund) (refundView, bool) {
		return f.viewRefund(r), inRange(r.created) && req.allows("id", itoa(r.of.id)) && req.allows("status", r.status)
	})
}

// readRefund answers with no envelope, as Flutterwave may.
func (f *Flutterwave) readRefund(req *request) sim.Reply {
	r := f.findRefund(req.id)
	if r == nil {
		return refuse("No refund was found for this id")
	}
	return sim.JSON(http.StatusOK, f.viewRefund(r))
}

func (f *Flutterwave) listChargebacks(req *request) sim.Reply {
	inRange := f.dateRange(req)
	return list(req, "Chargebacks fetched", f.chargebacks, func(c *chargeback) (listedChargeback, bool) {
		return listedChargeback{*c, c.of.id, c.of.txRef}, inRange(c.created) && req.allows("flw_ref", c.FlwRef)
	})
}

// allows reports whether a value passes the query's filter of that name.
func (r *request) allows(filter, value string) bool {
	return cmp.Or(r.query.Get(filter), value) == value
}

// dateRange reads from and to, as whole days in UTC. Their defaults are unconfirmed,
// so each is today.
func (f *Flutterwave) dateRange(req *request) func(time.Time) bool {
	day := func(name string) time.Time {
		date, err := time.Parse(time.DateOnly, cmp.Or(req.query.Get(name), f.Clock.Now().UTC().Format(time.DateOnly)))
		req.check(err == nil, name+" must be a date such as 2026-01-31")
		return date
	}
	from, end := day("from"), day("to").AddDate(0, 0, 1)
	return func(t time.Time) bool { return !t.Before(from) && t.Before(end) }
}

// list answers with a page, newest first, of the items that show keeps.
func list[Item, View any](req *request, message string, items []Item, show func(Item) (View, bool)) sim.Reply {
	page, err := strconv.ParseUint(cmp.Or(req.query.Get("page"), "1"), 10, 24)
	req.check(err == nil && page > 0, "page must be a positive number")
	if req.complaint != "" {
		return refuse(req.complaint)
	}
	views := []View{}
	for _, item := range slices.Backward(items) {
		if view, keep := show(item); keep {
			views = append(views, view)
		}
	}
	total, end := len(views), int(page)*pageSize
	return sim.JSON(http.StatusOK, envelope[[]View]{
		Status: "success", Message: message, Data: views[min(end-pageSize, total):min(end, total)],
		Meta: meta{PageInfo: pageInfo{Total: total, CurrentPage: int(page), TotalPages: (total + pageSize - 1) / pageSize}},
	})
}
