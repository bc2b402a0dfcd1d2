package console

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/admin"
)

const (
	pageSize      = 50
	attentionSize = 100
	attentionTab  = "attention"
)

// Kinds lists the kinds of record that the application has.
func (c *console) Kinds() []admin.Kind { return c.records.Kinds() }

func (v *visit) attention() error {
	waiting, err := v.records.Attention(v.r.Context(), admin.Filter{}, attentionSize)
	if err != nil {
		return err
	}
	v.Tab = attentionTab
	return v.render("attention", "Needs attention", struct {
		admin.Attention
		Charts []chart
	}{waiting, v.config.Traffic.charts(time.Now())})
}

func (v *visit) list() error {
	kind, cursor := admin.Kind(v.query("kind")), v.query("cursor")
	if !slices.Contains(v.Kinds(), kind) {
		return refusal{http.StatusNotFound, "There is no such list."}
	}
	listed, err := v.records.List(v.r.Context(), admin.Filter{Kind: kind}, cursor, pageSize)
	if err != nil {
		return err
	}
	v.Tab = kind
	return v.render("list", capital(string(kind))+"s", struct {
		admin.Page
		Cursor string
	}{listed, cursor})
}

func (v *visit) search() error {
	if v.Searched = strings.TrimSpace(v.query("q")); v.Searched == "" {
		return v.redirect(v.link(""))
	}
	found, err := v.records.Show(v.r.Context(), v.Searched)
	if err != nil && !errors.Is(err, admin.ErrNotFound) {
		return err
	}
	items := make([]admin.Item, len(found.Items))
	for i, record := range found.Items {
		items[i] = record.Item
	}
	return v.render("search", "Search", items)
}

func (v *visit) record() error {
	record, err := v.records.Get(v.r.Context(), v.query("id"))
	if err != nil {
		return err
	}
	if v.query("done") != "" {
		v.Success = "Done, and recorded in the history."
	}
	return v.show(record)
}

func (v *visit) show(record admin.Record) error {
	v.Tab = record.Kind
	return v.render("record", record.What, struct {
		admin.Record
		Actions []action
		Diff    []diffLine
	}{record, actionsOf(record), diff(record.First, record.Payload)})
}

func (v *visit) order() error {
	timeline, err := v.records.Timeline(v.r.Context(), v.query("merchant"), v.query("order"))
	if err != nil {
		return err
	}
	v.Tab = admin.Payment
	return v.render("order", "Order "+timeline.Order, timeline)
}
