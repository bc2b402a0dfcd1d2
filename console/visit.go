package console

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/payment"
)

const (
	sessionCookie = "idem_session"
	formCookie    = "idem_form"
	themeCookie   = "idem_theme"
	cookieSeconds = 90 * 24 * 60 * 60

	maxForm = 1 << 20
)

// A page answers a visit, or returns why it cannot.
type page func(*visit) error

// visit is one request. The templates read its exported fields.
type visit struct {
	*console
	w      http.ResponseWriter
	r      *http.Request
	status int
	// session is empty with the application's own login.
	session session
	// browser is the secret in its form cookie.
	browser string

	// Admitted without an Operator means by bearer token.
	Admitted bool
	Operator string
	// Here is the page's own address, and FormToken goes into each of its forms.
	Here, FormToken string
	Theme, Title    string
	Tab             admin.Kind
	Searched        string
	Problem         string
}

// refusal is an error whose text is for the operator.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

func (c *console) serve(p page) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &visit{console: c, w: w, r: r, status: http.StatusOK}
		v.begin()
		if err := p(v); err != nil {
			v.complain(err)
			if v.render("problem", http.StatusText(v.status), nil) != nil {
				http.Error(w, v.Problem, v.status)
			}
		}
	})
}

// begin finds who is there.
func (v *visit) begin() {
	v.Here = v.within(v.r.URL.RequestURI())
	v.Theme = v.cookie(themeCookie)
	login := v.cookie(sessionCookie)
	if v.auth != nil {
		v.session = v.auth.read(login)
		v.Operator = v.session.operator
	} else {
		v.Operator = v.config.Authenticate(v.r)
		login = v.Operator
	}
	v.browser = v.cookie(formCookie)
	if v.browser == "" {
		v.browser = rand.Text()
		v.setCookie(formCookie, v.browser)
	}
	v.bindForms(login)
}

// bindForms ties the page's forms to the browser and its login. Strangers get a form token too, so it
// must not derive from the admin token: they could guess that offline.
func (v *visit) bindForms(login string) { v.FormToken = sign([]byte(v.browser), login) }

// withForm reads a form. It calls p if the form has this session's token, and otherwise stale.
func withForm(p, stale page) page {
	return func(v *visit) error {
		v.r.Body = http.MaxBytesReader(v.w, v.r.Body, maxForm)
		if v.r.ParseForm() != nil {
			return refusal{http.StatusBadRequest, "The form is damaged, or larger than 1 MiB. Nothing was done."}
		}
		if !hmac.Equal([]byte(v.field("form_token")), []byte(v.FormToken)) {
			return stale(v)
		}
		return p(v)
	}
}

var errStaleForm = refusal{http.StatusForbidden, "Nothing has been done yet, because your session has changed since the form was shown. Check it, and send it again."}

func refuseStale(*visit) error {
	return refusal{http.StatusForbidden, "That page is from an earlier session, or cookies are off. Nothing was done. Go back, reload the page and try again."}
}

// complain puts an error on the page, and sets the status to fit.
func (v *visit) complain(err error) {
	problem, isRefusal := errors.AsType[refusal](err)
	switch {
	case isRefusal:
	case errors.Is(err, admin.ErrNotFound):
		problem = refusal{http.StatusNotFound, "There is no such record. It may have expired."}
	case errors.Is(err, admin.ErrChanged):
		problem = refusal{http.StatusConflict, "The record has changed since you saw it, so nothing was done. It is shown here as it now stands."}
	case errors.Is(err, admin.ErrRefused):
		problem = refusal{http.StatusUnprocessableEntity, capital(err.Error())}
	case errors.Is(err, payment.ErrLookup):
		v.config.Logger.Warn("an operator's lookup failed", "error", err)
		problem = refusal{http.StatusBadGateway, "The lookup failed, so the provider has confirmed nothing. The server's log has the cause."}
	default:
		v.config.Logger.Error("a console page failed", "page", v.r.Pattern, "error", err)
		problem = refusal{http.StatusServiceUnavailable, "The store or the provider did not answer; the server's log has the cause. If you were acting on a record, reload it to see whether that took effect."}
	}
	v.status = problem.status
	v.Problem = problem.text
}

// IDs travel in the query, where neither a path's cleaning nor a form's line endings can alter them.
func (v *visit) query(name string) string { return v.r.URL.Query().Get(name) }

func (v *visit) field(name string) string { return strings.TrimSpace(v.r.PostFormValue(name)) }

func (v *visit) cookie(name string) string {
	cookie, err := v.r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (v *visit) setCookie(name, value string) {
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: value, Path: v.config.Path, MaxAge: cookieSeconds, HttpOnly: true,
		// Lax, so that a link in an alert opens signed in.
		SameSite: http.SameSiteLaxMode,
		Secure:   v.r.TLS != nil || v.r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

func (v *visit) redirect(to string) error {
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

// reloadSoon makes the browser ask for the page again, which is how a page with no script shows progress.
func (v *visit) reloadSoon() { v.w.Header().Set("Refresh", "2") }

// link returns a page's address. pairs are the query's names and values.
func (c *console) link(name string, pairs ...string) string {
	return c.filterLink(name, admin.Filter{}, pairs...)
}

// filterLink is link for a page that takes a filter.
func (c *console) filterLink(name string, filter admin.Filter, pairs ...string) string {
	query := admin.FilterQuery(filter)
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	return (&url.URL{Path: c.config.Path + name, RawQuery: query.Encode()}).String()
}

// within rebuilds an address from a client so that it can only be one of the console's pages.
func (c *console) within(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return c.config.Path
	}
	name := path.Base(u.Path)
	if !slices.Contains([]string{"list", "search", "record", "order", "action", "bulk", "job", "login"}, name) {
		return c.config.Path
	}
	return (&url.URL{Path: c.config.Path + name, RawQuery: u.Query().Encode()}).String()
}

func (v *visit) switchTheme() error {
	v.setCookie(themeCookie, cmp.Or(map[string]string{"light": "light", "dark": "dark"}[v.field("theme")], "system"))
	return v.redirect(v.within(v.field("next")))
}
