package flutterwavesim

import (
	"fmt"
	"net/http"
	"net/url"
	"path"

	"github.com/idem/idem/idemtest/sim"
)

const (
	hostedPath    = "/v3/hosted/pay/"
	challengePath = "/v3/hosted/3ds/"
)

// link is a hosted checkout. It has no transaction until a buyer tries to pay, and
// stays open, even once paid, until it is disabled.
type link struct {
	order
	url      string
	disabled bool
}

func (f *Flutterwave) createLink(req *request) sim.Reply {
	l := &link{order: req.order(req.body.Customer.Email)}
	req.require("redirect_url", l.redirect)
	if req.complaint != "" {
		return refuse(req.complaint)
	}
	id := fmt.Sprintf("flwlnk-%d", len(f.links)+1)
	l.url = req.origin + hostedPath + id
	f.links[id] = l
	return success("Hosted Link", map[string]string{"link": l.url})
}

const inactiveLink = "This payment link is currently inactive"

// disableLink stops new tries. One that is pending can still succeed.
func (f *Flutterwave) disableLink(req *request) sim.Reply {
	l := f.links[path.Base(req.body.Link)]
	switch {
	case l == nil || l.url != req.body.Link:
		return refuse("link must be a payment link of this account")
	case l.disabled:
		return refuse(inactiveLink)
	}
	l.disabled = true
	return success("LINK DISABLED", true)
}

// linkResults gives the card that the buyer uses for each ?result=.
var linkResults = map[string]string{"": Pays, "fail": Declines, "pending": Pending, "cancel": Cancelled}

// visitLink plays a buyer who makes one try on a hosted link.
func (f *Flutterwave) visitLink(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch l, token := f.links[r.PathValue("id")], linkResults[r.URL.Query().Get("result")]; {
	case l == nil:
		http.NotFound(w, r)
	case l.disabled:
		http.Error(w, inactiveLink, http.StatusGone)
	case token == "":
		http.Error(w, "result must be fail, pending or cancel, or be left out", http.StatusBadRequest)
	default:
		sendBack(w, r, f.attempt(&transaction{order: l.order, token: token, link: l.url}))
	}
}

// visitChallenge plays a buyer at 3-D Secure. Only the first visit counts.
func (f *Flutterwave) visitChallenge(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	t, result := f.byName[r.PathValue("id")], r.URL.Query().Get("result")
	switch {
	case t == nil || t.token != NeedsAction:
		http.NotFound(w, r)
		return
	case result != "" && result != "fail":
		http.Error(w, "result must be fail, or be left out", http.StatusBadRequest)
		return
	case t.awaitsBuyer() && result == "fail":
		f.become(t, failed)
	case t.awaitsBuyer():
		f.approve(t)
	}
	sendBack(w, r, t)
}

func sendBack(w http.ResponseWriter, r *http.Request, t *transaction) {
	if t.redirect == "" {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	back, _ := url.Parse(t.redirect) // checked with the order
	query := back.Query()
	query.Set("status", t.status)
	query.Set("tx_ref", t.txRef)
	query.Set("transaction_id", itoa(t.id))
	back.RawQuery = query.Encode()
	http.Redirect(w, r, back.String(), http.StatusFound)
}
