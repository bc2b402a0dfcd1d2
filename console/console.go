// Package console is a web page for the person on call: what needs attention, why, and the actions
// that settle it. It is plain HTML and CSS from the binary, with no script and no outside assets.
package console

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"log/slog"
	"net/http"
	"regexp"
	"strings"

	"golang.org/x/sync/singleflight"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

// DefaultPath is where a console is mounted unless [Config.Path] says otherwise.
const DefaultPath = "/console/"

// Config sets up a console. It needs one of Token and Authenticate.
type Config struct {
	// Guard, Payments and Inbox hold the records. Leave out what the application does not use.
	Guard    *idem.Guard
	Payments *payment.Service
	Inbox    *inbox.Inbox
	// Records, if set, is what the pages show in their place. It is for an application that has further
	// services, such as a reconciler. The charts are still those of Guard, Payments and Inbox.
	Records *admin.Service

	// Token is the secret that operators sign in with, beside their name. Instances with the same
	// token and store honour each other's sessions and sign-outs, and a new token ends all sessions.
	Token string
	// Authenticate puts the application's own login in place of the console's. It returns the
	// operator's name, which is recorded with each action, or "" to refuse the request.
	Authenticate func(*http.Request) string

	// Path is where the handler is mounted, [DefaultPath] by default. Do not strip it from requests.
	Path string
	// Traffic, if set, keeps this instance's counts in the store. The charts add up those of all instances.
	Traffic *Traffic
	// Logger gets the cause of a page that failed. It is [slog.Default] by default.
	Logger *slog.Logger
}

type console struct {
	config  Config
	records *admin.Service
	// store keeps the sign-outs and the bulk actions.
	store store.Store
	// auth is nil with the application's own login.
	auth      *authenticator
	series    [chartCount]*series
	incidents *incidentCounter
	templates *template.Template

	// actions joins the two requests of a double click.
	actions singleflight.Group
	// jobSlots has an element for each bulk action that runs here.
	jobSlots chan struct{}
}

var plainPath = regexp.MustCompile(`^(/[\w-][\w.-]*)*/$`)

// New returns the console's handler. Marking a payment or a refund as failed can take 30 seconds,
// so allow for that in the server's WriteTimeout.
func New(config Config) (http.Handler, error) {
	config.Path = strings.TrimSuffix(cmp.Or(config.Path, DefaultPath), "/") + "/"
	config.Logger = cmp.Or(config.Logger, slog.Default())
	records := cmp.Or(config.Records, admin.New(config.Guard, config.Payments, config.Inbox))
	collections := records.Collections()
	switch {
	case (config.Token == "") == (config.Authenticate == nil):
		return nil, errors.New("console: it needs a login: set exactly one of Token and Authenticate")
	case config.Authenticate == nil && strings.TrimSpace(config.Token) == "":
		return nil, errors.New("console: Token is blank")
	case len(collections) == 0:
		return nil, errors.New("console: it has nothing to show: set Guard, Payments or Inbox")
	case !plainPath.MatchString(config.Path):
		return nil, fmt.Errorf("console: Path %q must start with a slash and hold only letters, digits and -_./", config.Path)
	}
	c := &console{
		config: config, records: records, store: collections[0].Store, incidents: newIncidentCounter(records),
		series: seriesOf(config.Guard, config.Payments, config.Inbox), jobSlots: make(chan struct{}, maxJobs),
	}
	if config.Traffic != nil {
		config.Traffic.Attach(config.Guard, config.Payments, config.Inbox)
	}
	if config.Token != "" {
		c.auth = newAuthenticator(config.Token)
	}
	c.templates = c.parseTemplates()
	return secure(http.NewCrossOriginProtection().Handler(c.routes())), nil
}

func (c *console) routes() http.Handler {
	mux := http.NewServeMux()
	get := func(name string, p page) { mux.Handle("GET "+c.config.Path+name, c.serve(p)) }
	// A form that the console did not give to this session goes to stale, which must change nothing.
	post := func(name string, p, stale page) { mux.Handle("POST "+c.config.Path+name, c.serve(withForm(p, stale))) }

	get("{$}", signedIn((*visit).attention))
	get("list", signedIn((*visit).list))
	get("export", signedIn((*visit).export))
	get("search", signedIn((*visit).search))
	get("record", signedIn((*visit).record))
	get("order", signedIn((*visit).order))
	get("action", signedIn((*visit).confirm))
	post("action", signedIn((*visit).act), signedIn((*visit).confirmAgain))
	get("bulk", signedIn((*visit).askBulk))
	post("bulk", signedIn((*visit).preview), signedIn((*visit).askBulkAgain))
	get("job", signedIn((*visit).job))
	post("job", signedIn((*visit).steerJob), signedIn((*visit).jobAgain))
	get("", signedIn(func(*visit) error { return refusal{http.StatusNotFound, "There is no such page."} }))
	post("theme", (*visit).switchTheme, refuseStale)
	if c.auth != nil {
		get("login", (*visit).askLogin)
		post("login", (*visit).login, (*visit).loginAgain)
		post("logout", (*visit).logout, refuseStale)
	}
	for _, name := range []string{"style.css", "icon.svg"} {
		mux.HandleFunc("GET "+c.config.Path+name, func(w http.ResponseWriter, r *http.Request) {
			http.ServeFileFS(w, r, assets, "assets/"+name)
		})
	}
	return mux
}

func secure(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
		h.Set("Cache-Control", "no-store")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}
