package console

import (
	"net/http"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

const maxName = 60

// signedIn lets only operators reach a page.
func signedIn(p page) page {
	return func(v *visit) error {
		if err := v.heedSignOut(); err != nil {
			return err
		}
		if v.Operator == "" {
			scheme, token, _ := strings.Cut(v.r.Header.Get("Authorization"), " ")
			switch {
			case v.auth == nil:
				return refusal{http.StatusForbidden, "Sign in to the application first."}
			case !strings.EqualFold(scheme, "Bearer"):
				return v.sendToLogin()
			}
			if err := v.checkToken(token); err != nil {
				return err
			}
		}
		v.Admitted = true
		return p(v)
	}
}

// sendToLogin keeps what the operator has typed into a form, so that they find it again after signing in.
func (v *visit) sendToLogin() error {
	form := loginForm{Next: v.Here, Draft: v.draft()}
	if len(form.Draft) == 0 {
		return v.redirect(v.link("login", "next", v.Here))
	}
	return v.showLogin(form, refusal{http.StatusUnauthorized, "Your session has ended, so nothing has been done yet. Sign in, and the form comes back with what you typed."})
}

// draft returns the fields of an action's form that the request has.
func (v *visit) draft() map[string]string {
	draft := map[string]string{}
	for _, name := range []string{"reason", "provider_id", "status", "content_type", "body"} {
		if value := v.r.PostFormValue(name); value != "" {
			draft[name] = value
		}
	}
	return draft
}

func (v *visit) checkToken(token string) error {
	return v.auth.check(token, v.r.RemoteAddr, v.session.known)
}

type loginForm struct {
	Name, Next string
	// Draft is what the operator had typed when their session ended.
	Draft map[string]string
}

func (v *visit) typedLogin() loginForm {
	return loginForm{Name: v.field("name"), Next: v.field("next"), Draft: v.draft()}
}

func (v *visit) askLogin() error {
	return v.render("login", "Sign in", loginForm{Next: v.query("next")})
}

func (v *visit) showLogin(form loginForm, problem error) error {
	v.complain(problem)
	v.Here = v.link("login", "next", form.Next)
	return v.render("login", "Sign in", form)
}

func (v *visit) login() error {
	form := v.typedLogin()
	err := checkName(form.Name)
	if err == nil {
		err = v.checkToken(v.field("token"))
	}
	if err != nil {
		return v.showLogin(form, err)
	}
	v.setCookie(sessionCookie, v.auth.issue(form.Name, time.Now().Add(sessionLife)))
	return v.leaveLogin(form)
}

// loginAgain answers a sign-in page that is older than the session, as a second tab's is.
func (v *visit) loginAgain() error {
	if err := v.heedSignOut(); err != nil {
		return err
	}
	if v.Operator != "" {
		return v.leaveLogin(v.typedLogin())
	}
	return v.showLogin(v.typedLogin(), refusal{http.StatusForbidden, "The page had expired, or cookies are off. Sign in again."})
}

func (v *visit) leaveLogin(form loginForm) error {
	if len(form.Draft) == 0 {
		return v.redirect(v.within(form.Next))
	}
	// The browser posts the draft on. Its form token is the old session's, so it is shown and not acted on.
	http.Redirect(v.w, v.r, v.within(form.Next), http.StatusTemporaryRedirect)
	return nil
}

func checkName(name string) error {
	if name == "" || utf8.RuneCountInString(name) > maxName || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return refusal{http.StatusBadRequest, "Give your name, in at most 60 characters. It is recorded with each action."}
	}
	return nil
}

func (v *visit) logout() error {
	if v.Operator == "" {
		return v.redirect(v.link("login"))
	}
	v.endSession()
	if err := v.session.signOut(v.r.Context(), v.store); err != nil {
		v.config.Logger.Error("a console sign-out was not stored", "error", err)
		return refusal{http.StatusServiceUnavailable, "This browser is signed out. But the store did not answer, so a copy of its cookie may work for up to 12 hours, or until the admin token changes."}
	}
	return v.redirect(v.link("login"))
}

// heedSignOut ends a session that was signed out with another copy of its cookie.
func (v *visit) heedSignOut() error {
	if v.session.operator == "" {
		return nil
	}
	out, err := v.session.signedOut(v.r.Context(), v.store)
	if out {
		v.endSession()
	}
	return err
}

// endSession leaves an ended session behind, by which the authenticator knows the browser.
func (v *visit) endSession() {
	v.Operator = ""
	ended := v.auth.issue("", time.Unix(0, 0))
	v.setCookie(sessionCookie, ended)
	v.bindForms(ended)
}
