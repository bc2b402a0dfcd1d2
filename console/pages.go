package console

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/internal/ops"
)

const (
	pageSize      = 50
	attentionSize = 100
	attentionTab  = "attention"
)

// Kinds lists the kinds of record that the application has.
func (c *console) Kinds() (kinds []ops.Kind) {
	if c.desk.Payments != nil {
		kinds = append(kinds, ops.Payment, ops.Refund)
	}
	if c.desk.Guard != nil {
		kinds = append(kinds, ops.Request)
	}
	if c.desk.Payments != nil || c.desk.Inbox != nil {
		kinds = append(kinds, ops.Event)
	}
	return kinds
}

func (v *visit) attention() error {
	waiting, err := v.desk.Attention(v.r.Context(), attentionSize)
	if err != nil {
		return err
	}
	v.Tab = attentionTab
	return v.render("attention", "Needs attention", struct {
		ops.Page
		Charts []chart
	}{waiting, v.config.Traffic.charts(time.Now())})
}

func (v *visit) list() error {
	kind, cursor := ops.Kind(v.query("kind")), v.query("cursor")
	if !slices.Contains(v.Kinds(), kind) {
		return refusal{http.StatusNotFound, "There is no such list."}
	}
	listed, err := v.desk.List(v.r.Context(), kind, cursor, pageSize)
	if err != nil {
		return err
	}
	v.Tab = kind
	return v.render("list", capital(string(kind))+"s", struct {
		ops.Page
		Cursor string
	}{listed, cursor})
}

func (v *visit) search() error {
	if v.Searched = strings.TrimSpace(v.query("q")); v.Searched == "" {
		return v.redirect(v.link(""))
	}
	found, err := v.desk.Show(v.r.Context(), v.Searched)
	if err != nil && !errors.Is(err, ops.ErrNotFound) {
		return err
	}
	items := make([]ops.Item, len(found))
	for i, record := range found {
		items[i] = record.Item
	}
	return v.render("search", "Search", items)
}

func (v *visit) record() error {
	record, err := v.desk.Get(v.r.Context(), v.query("id"))
	if err != nil {
		return err
	}
	if v.query("done") != "" {
		v.Success = "Done, and recorded in the history."
	}
	return v.show(record)
}

func (v *visit) show(record ops.Record) error {
	v.Tab = record.Kind
	return v.render("record", record.What, struct {
		ops.Record
		Actions []action
		Diff    []diffLine
	}{record, actionsOf(record), diff(record.First, record.Payload)})
}

func (v *visit) order() error {
	timeline, err := v.desk.Timeline(v.r.Context(), v.query("merchant"), v.query("order"))
	if err != nil {
		return err
	}
	v.Tab = ops.Payment
	return v.render("order", "Order "+timeline.Order, timeline)
}
