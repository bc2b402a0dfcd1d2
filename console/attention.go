package console

import (
	"time"

	"github.com/idem/idem/admin"
)

// The tabs that are no kind of record.
const (
	attentionTab = "attention"
	allTab       = "all"
)

type attentionPage struct {
	Incidents []incident
	Period    period
	Charts    []chart
}

type incident struct {
	admin.Incident
	// Counted is set if the count is from before this page.
	Counted time.Time
}

// Only returns the record of an incident that has just one.
func (i incident) Only() *admin.Item {
	if i.Count != 1 {
		return nil
	}
	return i.Example
}

// Records returns the filter that lists them. Its start lets a bulk release cover this outage and no more.
func (i incident) Records() admin.Filter {
	filter := i.Filter
	if i.Kind == admin.Request && !i.Since.IsZero() {
		filter.Since = i.Since.Truncate(time.Second)
	}
	return filter
}

func (v *visit) attention() error {
	page := attentionPage{Period: lastHour}
	for _, kind := range v.Kinds() {
		count, isKept, err := v.incidents.get(v.r.Context(), kind)
		if err != nil {
			return err
		}
		if !isKept {
			count.at = time.Time{}
		}
		for _, found := range count.incidents {
			page.Incidents = append(page.Incidents, incident{found, count.at})
		}
	}
	if v.query("period") == lastDay.Name {
		page.Period = lastDay
	}
	var err error
	page.Charts, err = v.charts(v.r.Context(), page.Period, time.Now())
	if err != nil {
		return err
	}
	v.Tab = attentionTab
	return v.render("attention", "Needs attention", page)
}
