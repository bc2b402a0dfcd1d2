package adyensim

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/idem/idem/idemtest/sim"
)

const reportPath = "/reports/download/MerchantAccount/"

var _ sim.Announcer = (*Adyen)(nil)

// AnnounceReport keeps the export as it now stands, and announces it with REPORT_AVAILABLE to the
// merchant account of the latest payment, at the origin to which that was sent.
func (a *Adyen) AnnounceReport() error {
	export := a.Export()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.lastPayment == nil {
		return sim.ErrWrongState
	}
	name := fmt.Sprintf("settlement_detail_report_batch_%d.csv", len(a.reports)+1)
	a.reports[name] = export
	merchant := a.lastPayment.MerchantAccount
	a.emit(notification{
		EventCode: "REPORT_AVAILABLE", PSPReference: name, MerchantAccountCode: merchant, Amount: amount{Currency: "EUR"},
		Reason: a.lastPayment.origin + reportPath + url.PathEscape(merchant) + "/" + name,
	}, "")
	return nil
}

func (a *Adyen) serveReport(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	export := a.reports[r.PathValue("name")]
	a.mu.Unlock()
	switch {
	case r.Header.Get("X-API-Key") == "":
		http.Error(w, "Send any key as X-API-Key", http.StatusUnauthorized)
	case export == nil:
		http.NotFound(w, r)
	default:
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		_, _ = w.Write(export) // A client that has gone changes nothing.
	}
}
