package console

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/idem/idem/admin"
)

const (
	pageSize = 50

	// exportPatience is how long each page of an export may take, whatever the server's WriteTimeout.
	exportPatience = time.Minute
)

type listPage struct {
	admin.Page
	Filter admin.Filter
	// Typed is the query as it came, in which a time may be an age.
	Typed    url.Values
	Statuses []string
	Reasons  []admin.Reason
	Labels   []string
	Actions  []bulkAction
}

// IsFiltered reports whether the list asks for more than a kind.
func (p listPage) IsFiltered() bool { return p.Filter != admin.Filter{Kind: p.Filter.Kind} }

// filter reads the one in the page's address.
func (v *visit) filter() (admin.Filter, error) {
	kind := admin.Kind(v.query("kind"))
	if kind != "" && !slices.Contains(v.Kinds(), kind) {
		return admin.Filter{}, refusal{http.StatusNotFound, "There is no such list."}
	}
	return admin.ParseFilter(v.r.URL.Query(), time.Now())
}

func (v *visit) list() error {
	kind := admin.Kind(v.query("kind"))
	page := listPage{Typed: v.r.URL.Query(), Statuses: admin.Statuses(kind), Reasons: admin.Reasons(), Labels: v.records.Labels(kind)}
	var err error
	page.Filter, err = v.filter()
	if err == nil {
		page.Page, err = v.records.List(v.r.Context(), page.Filter, v.query("cursor"), pageSize)
	}
	// A wrong filter comes back in its form, to be corrected.
	if isRefused(err) {
		v.complain(err)
	} else if err != nil {
		return err
	}
	page.Filter.Kind = kind
	page.Actions = bulkActionsFor(&page)
	v.Tab = cmp.Or(kind, allTab)
	return v.render("list", kindTitle(kind), page)
}

// export sends every record that matches the filter, a page at a time.
func (v *visit) export() error {
	filter, err := v.filter()
	if err != nil {
		return err
	}
	page, err := v.records.List(v.r.Context(), filter, "", admin.MaxPage)
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	v.w.Header().Set("Content-Disposition", `attachment; filename="idem-`+string(cmp.Or(filter.Kind, "all"))+`.csv"`)
	rows := admin.NewCSV(v.w)
	for err == nil {
		_ = http.NewResponseController(v.w).SetWriteDeadline(time.Now().Add(exportPatience)) // Not every writer has a deadline.
		err = rows.Write(page.Items)
		if err == nil && !page.More {
			return nil
		}
		if err == nil {
			page, err = v.records.List(v.r.Context(), filter, page.Next, admin.MaxPage)
		}
	}
	v.config.Logger.Warn("a console export was cut short", "error", err)
	// Only a broken connection tells the browser that the file is not whole.
	panic(http.ErrAbortHandler)
}
