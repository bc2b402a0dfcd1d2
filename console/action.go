package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/payment"
)

const (
	asRetry = "retry"

	// longestAction allows for a lookup, the wait for a last send, and a cancel.
	longestAction = 2 * time.Minute
)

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
		actions = append(actions, action{admin.Choice{As: asRetry, Effect: "Delivers the event again, under the same ID."}, "Deliver again"})
	case record.Retries:
		actions = append(actions, action{admin.Choice{As: asRetry, Effect: "Asks the provider now, and resends only if that is safe."}, "Look up now"})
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

func (f actionForm) TakesProviderID() bool {
	return f.Record.Kind.MovesMoney() && f.Action.As == admin.Succeeded
}

func (f actionForm) TakesResponse() bool {
	return (f.Record.Kind == admin.Request || f.Record.Kind == admin.Call) && f.Action.As != admin.Released
}

func (f actionForm) MayWait() bool {
	return f.Record.Kind.MovesMoney() && f.Record.Kind != admin.Call && f.Action.As == admin.Failed
}

// Actions counts what operators have done to the record so far. This form's action will be the next.
func (f actionForm) Actions() int { return len(operatorEntries(&f.Record)) }

func (v *visit) typedAction() actionForm {
	return actionForm{
		Name: cmp.Or(v.Operator, v.field("name")), Reason: v.field("reason"), ProviderID: v.field("provider_id"),
		Status: v.field("status"), ContentType: v.field("content_type"),
		// Browsers send every line break of a text area as CRLF.
		Body: strings.ReplaceAll(v.r.PostFormValue("body"), "\r\n", "\n"),
	}
}

func (v *visit) confirm() error { return v.ask(actionForm{ContentType: "application/json"}, nil) }

func (v *visit) confirmAgain() error { return v.ask(v.typedAction(), errStaleForm) }

// ask shows the form on the record as it now stands, or the record if the action no longer fits.
func (v *visit) ask(form actionForm, problem error) (err error) {
	form.Record, err = v.records.Get(v.r.Context(), v.query("id"))
	if err != nil {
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
		return v.show(form.Record, nil)
	}
	form.Action = actions[chosen]
	v.Tab = form.Record.Kind
	return v.render("action", form.Action.Label, form)
}

func (v *visit) act() error {
	form := v.typedAction()
	// A second click makes the browser drop the first request, which must still finish.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.r.Context()), longestAction)
	defer cancel()
	number, err, _ := v.actions.Do(v.r.URL.RawQuery+" "+v.r.PostForm.Encode(), func() (any, error) { return v.applyOnce(ctx, form) })
	_, refused := errors.AsType[refusal](err)
	switch {
	case err == nil:
		return v.redirect(v.link("record", "id", v.query("id"), "action", fmt.Sprint(number)))
	case refused, errors.Is(err, admin.ErrChanged), errors.Is(err, admin.ErrRefused), errors.Is(err, payment.ErrLookup):
		return v.ask(form, err)
	}
	return err
}

// applyOnce returns the action's number among those in the record's history. If the same form has
// been applied before, on any instance, that is the number of the earlier action.
func (v *visit) applyOnce(ctx context.Context, form actionForm) (int, error) {
	record, err := v.apply(ctx, form)
	if err == nil {
		v.incidents.invalidate()
		return len(operatorEntries(&record)), nil
	}
	earlier, parseErr := strconv.ParseUint(v.query("after"), 10, 16)
	if !errors.Is(err, admin.ErrChanged) || parseErr != nil {
		return 0, err
	}
	record, getErr := v.records.Get(ctx, v.query("id"))
	if getErr != nil {
		return 0, getErr
	}
	entries := operatorEntries(&record)
	if int(earlier) < len(entries) && isEntryOf(record.History[entries[earlier]], v.query("as"), &form) {
		return int(earlier) + 1, nil
	}
	return 0, err
}

func isEntryOf(entry admin.Entry, as string, form *actionForm) bool {
	if as == asRetry {
		as = operator.Retried
	}
	return entry.By == form.Name && strings.HasPrefix(strings.TrimPrefix(entry.What, resolvedAs), as+": "+form.Reason)
}

func (v *visit) apply(ctx context.Context, form actionForm) (admin.Record, error) {
	version, _ := admin.ParseVersion(v.query("version"))
	if version == 0 { // That would stand for any version.
		return admin.Record{}, admin.ErrChanged
	}
	if err := v.checkAuthor(form.Name, form.Reason); err != nil {
		return admin.Record{}, err
	}
	if v.query("as") == asRetry {
		return v.records.Retry(ctx, v.query("id"), admin.Action{By: form.Name, Reason: form.Reason, Version: version})
	}

	resolution := admin.Resolution{As: admin.Finding(v.query("as")), By: form.Name, Reason: form.Reason, Version: version, ProviderID: form.ProviderID}
	if form.Status != "" || form.Body != "" {
		status, err := strconv.Atoi(form.Status)
		if err != nil {
			return admin.Record{}, refusal{http.StatusBadRequest, "A response needs a status, such as 201."}
		}
		if err := (admin.Response{Status: status, ContentType: form.ContentType, Body: form.Body}).AddTo(&resolution); err != nil {
			return admin.Record{}, err
		}
	}
	return v.records.Resolve(ctx, v.query("id"), resolution)
}

// checkAuthor checks who acts and why. A name that comes from a login has been checked there.
func (v *visit) checkAuthor(name, reason string) error {
	if reason == "" {
		return refusal{http.StatusBadRequest, "Give a reason. It stays with the record."}
	}
	if v.Operator == "" {
		return checkName(name)
	}
	return nil
}
