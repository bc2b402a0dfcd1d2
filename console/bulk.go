package console

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/internal/operator"
)

// bulkAction is something that an operator can do to all the records of a list.
type bulkAction struct{ As, Label, Effect string }

// bulkActions has no verdict on money, which is given to one record at a time.
func bulkActions(kind admin.Kind) []bulkAction {
	switch kind {
	case admin.Request:
		return []bulkAction{
			{"released", "Release all", "Each had no effect, and a retry runs it again. Those with recorded effects, and those past their providers' window, are skipped."},
			{"failed", "Mark all as failed", "Each had no effect, and never runs again. Those with recorded effects are skipped."},
			{"succeeded", "Mark all as succeeded", "Each took effect, and never runs again."},
		}
	case admin.Event:
		return []bulkAction{
			{asRetry, "Deliver all again", "Each is queued again under the same ID. A running instance then delivers them."},
			{"accepted", "Accept all", "Each quarantined webhook acts as an event of its own."},
			{"discarded", "Discard all", "Each is given up, and its handler does not get it."},
		}
	case admin.Payment, admin.Refund, admin.Payout:
		return []bulkAction{{asRetry, "Look all up", "A running instance asks the provider about each that is unsettled, and resends only if that is safe."}}
	default:
		return nil
	}
}

// bulkActionsFor offers the actions that fit any record on the page, once a filter has narrowed the list.
func bulkActionsFor(list *listPage) []bulkAction {
	if !list.IsFiltered() {
		return nil
	}
	return slices.DeleteFunc(bulkActions(list.Filter.Kind), func(action bulkAction) bool {
		return !slices.ContainsFunc(list.Items, action.fits)
	})
}

func (a bulkAction) fits(item admin.Item) bool {
	switch {
	case a.As == "accepted":
		return item.Reason == admin.Quarantined
	case a.As == asRetry && item.Kind == admin.Event:
		return item.Reason != admin.Quarantined
	default:
		return item.Reason != "" || item.Status == operator.StatusQueued || a.As == asRetry && isUnsettled(&item)
	}
}

// bulkForm asks for a bulk action's reason.
type bulkForm struct {
	Filter       admin.Filter
	Action       bulkAction
	Name, Reason string
	// ID names the preview, so that sending the form twice starts one.
	ID string
}

func findBulkAction(kind admin.Kind, as string) (bulkAction, error) {
	for _, action := range bulkActions(kind) {
		if action.As == as {
			return action, nil
		}
	}
	return bulkAction{}, refusal{http.StatusUnprocessableEntity, "That action does not fit these records."}
}

func (v *visit) typedBulk() (form bulkForm, err error) {
	form = bulkForm{Name: cmp.Or(v.Operator, v.field("name")), Reason: v.field("reason"), ID: rand.Text()}
	form.Filter, err = v.filter()
	if err == nil {
		form.Action, err = findBulkAction(form.Filter.Kind, v.query("as"))
	}
	return form, err
}

func (v *visit) askBulk() error { return v.showBulk(nil) }

func (v *visit) askBulkAgain() error { return v.showBulk(errStaleForm) }

func (v *visit) showBulk(problem error) error {
	form, err := v.typedBulk()
	if err != nil {
		return err
	}
	if problem != nil {
		v.complain(problem)
	}
	v.Tab = form.Filter.Kind
	return v.render("bulk", form.Action.Label, form)
}

func (v *visit) preview() error {
	form, err := v.typedBulk()
	if err != nil {
		return err
	}
	// The action is for the records that the preview sees, and not for those that begin after it.
	if now := time.Now(); form.Filter.Until.IsZero() && form.Filter.Since.Before(now) {
		form.Filter.Until = now.Add(time.Millisecond).UTC()
	}
	j := job{ID: v.field("job"), Filter: form.Filter, As: form.Action.As, By: form.Name, Reason: form.Reason}
	err = v.checkAuthor(form.Name, form.Reason)
	if err == nil {
		err = v.startJob(v.r.Context(), j)
	}
	_, isRefusal := errors.AsType[refusal](err)
	switch {
	case isRefusal, isRefused(err):
		return v.showBulk(err)
	case err != nil:
		return err
	}
	return v.redirect(v.link("job", "id", j.ID))
}

func isRefused(err error) bool { return errors.Is(err, admin.ErrRefused) }

// appliedSuffix makes the ID of the one job that may follow a preview.
const appliedSuffix = "-applied"

func (v *visit) job() error {
	j, err := v.readJob(v.r.Context(), v.query("id"))
	if err != nil {
		return err
	}
	action, err := findBulkAction(j.Filter.Kind, j.As)
	if err != nil {
		return err
	}
	if j.State == jobRunning && v.Problem == "" {
		v.reloadSoon()
	}
	v.Tab = j.Filter.Kind
	return v.render("job", action.Label, struct {
		Job    job
		Action bulkAction
	}{j, action})
}

func (v *visit) jobAgain() error {
	v.complain(errStaleForm)
	return v.job()
}

// steerJob stops a job, or applies what a preview has shown.
func (v *visit) steerJob() error {
	ctx := v.r.Context()
	j, err := v.readJob(ctx, v.query("id"))
	if err != nil {
		return err
	}
	switch {
	case v.field("do") == "stop":
		err = v.stopJob(ctx, j.ID)
	case j.Apply || j.State != jobDone || v.field("do") != "apply":
		err = refusal{http.StatusUnprocessableEntity, "Only a finished preview can be applied."}
	default:
		j = job{ID: j.ID + appliedSuffix, Apply: true, Filter: j.Filter, As: j.As, By: cmp.Or(v.Operator, j.By), Reason: j.Reason}
		err = v.startJob(ctx, j)
	}
	if err != nil {
		return err
	}
	return v.redirect(v.link("job", "id", j.ID))
}

// describeFilter names what a filter asks for besides a kind.
func describeFilter(filter admin.Filter) (fields []admin.Field) {
	for name, values := range admin.FilterQuery(filter) {
		value := values[0]
		if at, err := time.Parse(time.RFC3339, value); err == nil && (name == "since" || name == "until") {
			value = utc(at)
		}
		if name != "kind" {
			fields = append(fields, admin.Field{Name: name, Value: value})
		}
	}
	slices.SortFunc(fields, func(a, b admin.Field) int { return strings.Compare(a.Name, b.Name) })
	return fields
}
