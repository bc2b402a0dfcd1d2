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
	"slices"
	"strings"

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

	// Token is the secret that operators sign in with, beside their name. Instances with the same
	// token and store honour each other's sessions and sign-outs, and a new token ends all sessions.
	Token string
	// Authenticate puts the application's own login in place of the console's. It returns the
	// operator's name, which is recorded with each action, or "" to refuse the request.
	Authenticate func(*http.Request) string

	// Path is where the handler is mounted, [DefaultPath] by default. Do not strip it from requests.
	Path string
	// Traffic, if set, is drawn on the first page.
	Traffic *Traffic
	// Logger is [slog.Default] by default.
	Logger *slog.Logger
}

type console struct {
	config    Config
	records   *admin.Service
	store     store.Store // keeps the sign-outs
	gate      *gate       // nil with Authenticate
	templates *template.Template
}

var plainPath = regexp.MustCompile(`^(/[\w-][\w.-]*)*/$`)

// New returns the console's handler.
func New(config Config) (http.Handler, error) {
	config.Path = strings.TrimSuffix(cmp.Or(config.Path, DefaultPath), "/") + "/"
	config.Logger = cmp.Or(config.Logger, slog.Default())
	switch {
	case (config.Token == "") == (config.Authenticate == nil):
		return nil, errors.New("console: it needs a login: set exactly one of Token and Authenticate")
	case config.Authenticate == nil && strings.TrimSpace(config.Token) == "":
		return nil, errors.New("console: Token is blank")
	case config.Guard == nil && config.Payments == nil && config.Inbox == nil:
		return nil, errors.New("console: it has nothing to show: set Guard, Payments or Inbox")
	case !plainPath.MatchString(config.Path):
		return nil, fmt.Errorf("console: Path %q must start with a slash and hold only letters, digits and -_./", config.Path)
	}
	c := &console{config: config, records: admin.New(config.Guard, config.Payments, config.Inbox)}
	c.store = slices.Concat(config.Guard.Collections(), config.Payments.Collections(), config.Inbox.Collections())[0].Store
	if config.Token != "" {
		c.gate = newGate(config.Token)
	}
	c.templates = c.parseTemplates()
	return secure(http.NewCrossOriginProtection().Handler(c.routes())), nil
}

func (c *console) routes() http.Handler {
	mux := http.NewServeMux()
	open := func(method, name string, p page) { mux.Handle(method+" "+c.config.Path+name, c.serve(p)) }
	guarded := func(method, name string, p page) { open(method, name, signedIn(p)) }

	guarded("GET", "{$}", (*visit).attention)
	guarded("GET", "list", (*visit).list)
	guarded("GET", "search", (*visit).search)
	guarded("GET", "record", (*visit).record)
	guarded("GET", "order", (*visit).order)
	guarded("GET", "action", (*visit).confirm)
	guarded("POST", "action", (*visit).act)
	guarded("GET", "", func(*visit) error { return refusal{http.StatusNotFound, "There is no such page."} })
	open("POST", "theme", (*visit).switchTheme)
	if c.gate != nil {
		open("GET", "login", (*visit).askLogin)
		open("POST", "login", (*visit).login)
		open("POST", "logout", (*visit).logout)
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
