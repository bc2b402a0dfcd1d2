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
		scheme, token, _ := strings.Cut(v.r.Header.Get("Authorization"), " ")
		switch {
		case v.Operator != "":
		case v.gate == nil:
			return refusal{http.StatusForbidden, "Sign in to the application first."}
		case strings.EqualFold(scheme, "Bearer"):
			if err := v.checkToken(token); err != nil {
				return err
			}
		default:
			return v.redirect(v.link("login", "next", v.Here))
		}
		v.Admitted = true
		return p(v)
	}
}

func (v *visit) checkToken(token string) error {
	return v.gate.check(token, v.r.RemoteAddr, v.session.known)
}

type loginForm struct{ Name, Next string }

func (v *visit) askLogin() error {
	return v.render("login", "Sign in", loginForm{Next: v.query("next")})
}

func (v *visit) login() error {
	form := loginForm{Name: v.field("name"), Next: v.field("next")}
	err := checkName(form.Name)
	if err == nil {
		err = v.checkToken(v.field("token"))
	}
	if err != nil {
		v.complain(err)
		v.Here = v.link("login", "next", form.Next)
		return v.render("login", "Sign in", form)
	}
	v.setCookie(sessionCookie, v.gate.issue(form.Name, time.Now().Add(sessionLife)))
	return v.redirect(v.within(form.Next))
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

// endSession leaves an ended session behind, by which the gate knows the browser.
func (v *visit) endSession() {
	v.Operator = ""
	v.setCookie(sessionCookie, v.gate.issue("", time.Unix(0, 0)))
}
