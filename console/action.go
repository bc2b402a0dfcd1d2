package console

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/idem/idem/admin"
)

const retry = "retry"

// action is something that an operator can do to a record now.
type action struct {
	admin.Choice
	Label string
}

var labels = map[string]string{
	"succeeded": "Mark as succeeded",
	"failed":    "Mark as failed",
	"released":  "Release",
	"accepted":  "Accept",
	"discarded": "Discard",
}

// actionsOf puts a retry first, since it may settle the record with nobody's word for it.
func actionsOf(record admin.Record) (actions []action) {
	switch {
	case record.Retries && record.Kind == admin.Event:
		actions = append(actions, action{admin.Choice{As: retry, Effect: "Delivers the event again, under the same ID."}, "Deliver again"})
	case record.Retries:
		actions = append(actions, action{admin.Choice{As: retry, Effect: "Asks the provider now, and resends only if that is safe."}, "Look up now"})
	}
	for _, choice := range record.Choices {
		actions = append(actions, action{choice, labels[string(choice.As)]})
	}
	return actions
}

// actionForm is the confirmation step, with what the operator has typed so far.
type actionForm struct {
	Record admin.Record
	Action action

	Name, Reason, ProviderID  string
	Status, ContentType, Body string
}

func (f actionForm) movesMoney() bool {
	return f.Record.Kind == admin.Payment || f.Record.Kind == admin.Refund
}

func (f actionForm) TakesProviderID() bool { return f.movesMoney() && f.Action.As == "succeeded" }

func (f actionForm) TakesResponse() bool {
	return f.Record.Kind == admin.Request && f.Action.As != "released"
}

func (f actionForm) MayWait() bool { return f.movesMoney() && f.Action.As == "failed" }

func (v *visit) confirm() error { return v.ask(actionForm{ContentType: "application/json"}, nil) }

// ask shows the form on the record as it now stands, or the record if the action no longer fits.
func (v *visit) ask(form actionForm, problem error) (err error) {
	if form.Record, err = v.records.Get(v.r.Context(), v.query("id")); err != nil {
		return err
	}
	actions := actionsOf(form.Record)
	chosen := slices.IndexFunc(actions, func(a action) bool { return string(a.As) == v.query("as") })
	switch {
	case problem != nil:
		v.complain(problem)
	case v.query("version") != strconv.FormatInt(int64(form.Record.Version), 10):
		v.complain(admin.ErrChanged)
	case chosen < 0:
		v.complain(refusal{http.StatusUnprocessableEntity, "That action does not fit this record."})
	}
	if chosen < 0 {
		return v.show(form.Record)
	}
	form.Action, v.Tab = actions[chosen], form.Record.Kind
	return v.render("action", form.Action.Label, form)
}

func (v *visit) act() error {
	form := actionForm{
		Name: v.Operator, Reason: v.field("reason"), ProviderID: v.field("provider_id"),
		Status: v.field("status"), ContentType: v.field("content_type"),
		// Browsers send every line break of a text area as CRLF.
		Body: strings.ReplaceAll(v.r.PostFormValue("body"), "\r\n", "\n"),
	}
	if form.Name == "" {
		form.Name = v.field("name")
	}
	err := v.apply(form)
	_, refused := errors.AsType[refusal](err)
	switch {
	case err == nil:
		return v.redirect(v.link("record", "id", v.query("id"), "done", "1"))
	case refused, errors.Is(err, admin.ErrChanged), errors.Is(err, admin.ErrRefused):
		return v.ask(form, err)
	}
	return err
}

func (v *visit) apply(form actionForm) (err error) {
	version, _ := admin.ParseVersion(v.query("version"))
	resolution := admin.Resolution{As: admin.Finding(v.query("as")), By: form.Name, Reason: form.Reason, Version: version, ProviderID: form.ProviderID}
	switch {
	case version == 0: // which would stand for any version
		return admin.ErrChanged
	case form.Reason == "":
		return refusal{http.StatusBadRequest, "Give a reason. It stays with the record."}
	case v.Operator == "":
		if err := checkName(form.Name); err != nil {
			return err
		}
	}
	if form.Status != "" || form.Body != "" {
		response := admin.Response{ContentType: form.ContentType, Body: form.Body}
		if response.Status, err = strconv.Atoi(form.Status); err != nil {
			return refusal{http.StatusBadRequest, "A response needs a status, such as 201."}
		}
		if err := response.AddTo(&resolution); err != nil {
			return err
		}
	}
	if resolution.As == retry {
		_, err = v.records.Retry(v.r.Context(), v.query("id"), admin.Action{By: form.Name, Reason: form.Reason, Version: version})
	} else {
		_, err = v.records.Resolve(v.r.Context(), v.query("id"), resolution)
	}
	return err
}
