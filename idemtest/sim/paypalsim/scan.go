package paypalsim

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

// ScanLag is how far the transaction scan is behind: the most that PayPal allows
// itself. Statuses in it are that old too.
const ScanLag = 3 * time.Hour

const (
	maxSpan           = 31 * day
	maxPageSize       = 500
	codeAuthorization = "T1300"
	// scanTime is not RFC 3339: its offset has no colon.
	scanTime = "2006-01-02T15:04:05-0700"
)

type scanInfo struct {
	ID         string `json:"transaction_id"`
	Parent     string `json:"paypal_reference_id,omitempty"`
	ParentType string `json:"paypal_reference_id_type,omitempty"`
	Code       string `json:"transaction_event_code"`
	Initiated  string `json:"transaction_initiation_date"`
	Updated    string `json:"transaction_updated_date"`
	Amount     money  `json:"transaction_amount"`
	Fee        money  `json:"fee_amount,omitzero"`
	Status     string `json:"transaction_status"`
	Invoice    string `json:"invoice_id,omitempty"`
	Custom     string `json:"custom_field,omitempty"`
}

type scanDetail struct {
	Info scanInfo `json:"transaction_info"`
}

type scanPage struct {
	Details   []scanDetail `json:"transaction_details"`
	Start     string       `json:"start_date"`
	End       string       `json:"end_date"`
	Refreshed string       `json:"last_refreshed_datetime"`
	Page      int          `json:"page"`
	Items     int          `json:"total_items"`
	Pages     int          `json:"total_pages"`
	Links     []link       `json:"links"`
}

func (s *PayPal) scan(req *request) sim.Reply {
	q, refreshed := req.query, s.Clock.Now().Add(-ScanLag)
	start, end := parseTime(q.Get("start_date")), parseTime(q.Get("end_date"))
	page, pageErr := strconv.Atoi(cmp.Or(q.Get("page"), "1"))
	size, sizeErr := strconv.Atoi(cmp.Or(q.Get("page_size"), "100"))
	switch {
	case start.IsZero():
		return invalid("INVALID_PARAMETER_VALUE", "start_date")
	case end.Before(start) || end.Sub(start) > maxSpan:
		return invalid("INVALID_PARAMETER_VALUE", "end_date")
	case pageErr != nil || page < 1:
		return invalid("INVALID_PARAMETER_VALUE", "page")
	case sizeErr != nil || size < 1 || size > maxPageSize:
		return invalid("INVALID_PARAMETER_VALUE", "page_size")
	case start.After(refreshed): // unconfirmed: an error, and not an empty page
		return sim.JSON(http.StatusNotFound, apiError{Name: "INVALID_REQUEST", Message: "There is no data yet for this start date.", DebugID: "simulated"})
	}

	var found []scanDetail
	wanted := func(filter, value string) bool { return cmp.Or(q.Get(filter), value) == value }
	for _, info := range s.scanInfosAt(refreshed) {
		began := parseTime(info.Initiated)
		// Unconfirmed: what is pending or denied does not count as affecting the balance.
		affectsBalance := info.Code != codeAuthorization && (info.Status == "S" || info.Status == "V")
		if !began.Before(start) && !began.After(end) && (affectsBalance || q.Get("balance_affecting_records_only") == "N") &&
			wanted("transaction_id", info.ID) && wanted("transaction_type", info.Code) &&
			wanted("transaction_status", info.Status) && wanted("transaction_currency", info.Amount.Currency) {
			found = append(found, scanDetail{info})
		}
	}
	if len(found) > s.ScanLimit {
		return sim.JSON(http.StatusBadRequest, apiError{Name: "RESULTSET_TOO_LARGE", Message: "Search a shorter span.", DebugID: "simulated"})
	}
	out := scanPage{
		Details: []scanDetail{}, Start: scanStamp(start), End: scanStamp(end), Refreshed: scanStamp(refreshed),
		Page: page, Items: len(found), Pages: (len(found) + size - 1) / size, Links: []link{},
	}
	if page <= out.Pages {
		out.Details = found[(page-1)*size : min(page*size, len(found))]
	}
	if page < out.Pages {
		q.Set("page", strconv.Itoa(page+1))
		out.Links = append(out.Links, link{req.origin + "/v1/reporting/transactions?" + q.Encode(), "next", http.MethodGet})
	}
	return sim.JSON(http.StatusOK, out)
}

// parseTime returns the zero time if text is not one.
func parseTime(text string) time.Time {
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t, _ = time.Parse(scanTime, text)
	}
	return t
}

// scanInfosAt returns the transactions, the disputes' holds and returns, and the payouts that the scan
// knows of at a time. A payout is left out while its latest status is newer than that.
func (s *PayPal) scanInfosAt(then time.Time) (infos []scanInfo) {
	for _, c := range s.statesAt(then) {
		if c.order.Payee == nil {
			infos = append(infos, c.scanInfo())
		}
	}
	for _, d := range s.disputes {
		for _, e := range d.entries {
			// A chargeback is among the transactions already.
			if e.code != codeChargeback && !e.at.After(then) {
				infos = append(infos, scanInfo{
					ID: e.id, Parent: d.capture.id, ParentType: "TXN", Code: e.code, Initiated: scanStamp(e.at), Updated: scanStamp(e.at),
					Amount: newMoney(e.credit, d.capture.order.currency), Status: "S", Invoice: d.capture.invoice,
				})
			}
		}
	}
	for _, item := range s.paidItems {
		if !item.updated.After(then) {
			infos = append(infos, scanInfo{
				ID: item.transactionID, Code: "T0001", Initiated: scanStamp(item.paid), Updated: scanStamp(item.updated),
				Amount: newMoney(-item.amount, item.Amount.Currency), Status: cmp.Or(scanStatuses[item.status], "S"), Custom: item.SenderID,
			})
		}
	}
	return infos
}

func scanStamp(t time.Time) string { return t.UTC().Format(scanTime) }

// statesAt returns each transaction's last change up to a time, oldest transaction first.
func (s *PayPal) statesAt(then time.Time) (states []change) {
	index := map[*transaction]int{}
	for _, c := range s.history {
		if c.at.After(then) {
			continue
		}
		if i, seen := index[c.transaction]; seen {
			states[i] = c
		} else {
			index[c.transaction] = len(states)
			states = append(states, c)
		}
	}
	return states
}

var scanStatuses = map[string]string{
	"PENDING": "P", "CREATED": "P", "UNCLAIMED": "P", "DECLINED": "D", "DENIED": "D", "FAILED": "D", "REFUNDED": "V", "RETURNED": "V", "VOIDED": "V",
}

func (c change) scanInfo() scanInfo {
	currency := c.order.currency
	info := scanInfo{
		ID: c.id, Code: c.eventCode(), Initiated: scanStamp(c.created), Updated: scanStamp(c.at),
		Amount: newMoney(c.amount, currency), Status: cmp.Or(scanStatuses[c.to], "S"), Invoice: c.invoice, Custom: c.custom,
	}
	if c.parent != nil {
		info.Parent = c.parent.id
		info.ParentType = "TXN"
	}
	if c.kind == refund {
		info.Amount = newMoney(-c.amount, currency)
	} else if c.kind == capture && info.Status != "P" && info.Status != "D" {
		info.Fee = newMoney(-fee(c.amount), currency)
	}
	return info
}

func (t *transaction) eventCode() string {
	switch {
	case t.kind == authorization:
		return codeAuthorization
	case t.chargeback:
		return codeChargeback
	case t.reversal:
		return "T1106"
	case t.kind == refund:
		return "T1107"
	case t.order.card:
		return "T0005"
	default:
		return "T0006"
	}
}
