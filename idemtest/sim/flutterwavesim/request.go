package flutterwavesim

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/idemtest/sim"
)

const maxReference = 100

// request is a call, decoded. Its checks keep the first complaint.
type request struct {
	call sim.Call
	// id and flwRef are from the path.
	id, flwRef string
	// origin is the scheme and host at which the caller reaches the simulator.
	origin    string
	query     url.Values
	body      body
	complaint string
}

// body has the members of every call's body. Others have no effect.
type body struct {
	Amount       jsontext.Value `json:"amount"`
	Comments     string         `json:"comments"`
	Currency     string         `json:"currency"`
	Email        string         `json:"email"`
	Link         string         `json:"link"`
	Narration    string         `json:"narration"`
	Preauthorize bool           `json:"preauthorize"`
	RedirectURL  string         `json:"redirect_url"`
	Token        string         `json:"token"`
	TxRef        string         `json:"tx_ref"`
	Customer     customer       `json:"customer"`
}

// order is what a charge or a hosted link asks for.
type order struct {
	txRef, currency, email string
	amount                 int64
	// redirect is where the buyer returns to, if anywhere.
	redirect string
}

var (
	currencyCode = regexp.MustCompile(`^[A-Z]{3}$`)
	decimal      = regexp.MustCompile(`^"?(\d{1,12})(?:\.(\d+))?"?$`)
)

func (r *request) check(ok bool, complaint string) {
	if !ok {
		r.complaint = cmp.Or(r.complaint, complaint)
	}
}

func (r *request) require(name, value string) string {
	r.check(value != "", name+" is required")
	return value
}

func (r *request) order(email string) order {
	o := order{
		txRef: r.require("tx_ref", r.body.TxRef), currency: r.require("currency", r.body.Currency),
		email: r.require("email", email), redirect: r.body.RedirectURL,
	}
	r.check(utf8.RuneCountInString(o.txRef) <= maxReference, fmt.Sprintf("tx_ref must be at most %d characters", maxReference))
	r.check(currencyCode.MatchString(o.currency), "currency must be three capital letters")
	_, err := url.Parse(o.redirect)
	r.check(err == nil, "redirect_url must be a URL")
	o.amount = r.amount(o.currency)
	return o
}

// amount reads a number or a string in major units, and returns minor units.
func (r *request) amount(currency string) int64 {
	parts := decimal.FindStringSubmatch(r.require("amount", string(r.body.Amount)))
	if parts == nil {
		r.check(false, "amount must be a positive number")
		return 0
	}
	decimals, fraction := sim.Decimals(currency), strings.TrimRight(parts[2], "0")
	if len(fraction) > decimals {
		r.check(false, fmt.Sprintf("amount must be given to at most %d decimals", decimals))
		return 0
	}
	minor, _ := strconv.ParseInt(parts[1]+fraction+strings.Repeat("0", decimals-len(fraction)), 10, 64) // at most 15 digits
	r.check(minor > 0, "amount must be a positive number")
	return minor
}
