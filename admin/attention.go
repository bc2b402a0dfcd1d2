package admin

import (
	"cmp"
	"context"
	"slices"

	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/store"
)

// Incident is the records of one Kind that need attention for one Reason, and that share a Route, a
// Provider account or a Destination. Its Count is exact, and its Filter lists them.
type Incident = operator.Incident

// maxRoutes is how many routes have an incident of their own. Without patterns, each path is a route.
const maxRoutes = 20

// Attention is what needs an operator.
type Attention struct {
	// Incidents has all of it, with money first.
	Incidents []Incident `json:"incidents"`
	// Items are their records, in that order. Those of a backlog are left out.
	Items []Item `json:"items"`
	// More says that the limit left some out.
	More bool `json:"more"`
	// Incomplete is as in a [Page]. The counts still have every record, but some may lack their route.
	Incomplete bool `json:"incomplete,omitzero"`
}

// Incidents returns what matches a filter and needs an operator, with money first.
func (s *Service) Incidents(ctx context.Context, filter Filter) ([]Incident, error) {
	if err := checkFilter(&filter); err != nil {
		return nil, err
	}
	var sum operator.Incidents
	for _, c := range s.collections {
		parts, err := c.Incidents(ctx, filter)
		if err != nil {
			return nil, err
		}
		sum.Add(parts...)
		if c.Backlogs == nil {
			continue
		}
		backlogs, err := c.Backlogs(ctx)
		if err != nil {
			return nil, err
		}
		sum.Add(slices.DeleteFunc(backlogs, func(backlog Incident) bool { return !selects(filter, &backlog) })...)
	}
	return foldRoutes(sum.Sorted(), filter), nil
}

// selects reports whether a filter asks for the whole of a backlog.
func selects(filter Filter, backlog *Incident) bool {
	own := FilterQuery(backlog.Filter)
	filter.Attention = false
	for name, values := range FilterQuery(filter) {
		if own.Get(name) != values[0] {
			return false
		}
	}
	return true
}

// foldRoutes joins the smallest of a reason's routes into one incident, if there are many.
func foldRoutes(sorted []Incident, filter Filter) []Incident {
	folded := []Incident{}
	routes := 0
	for i, incident := range sorted {
		if i > 0 && (incident.Kind != sorted[i-1].Kind || incident.Reason != sorted[i-1].Reason) {
			routes = 0
		}
		if incident.Route != "" {
			routes++
		}
		if routes <= maxRoutes {
			folded = append(folded, incident)
			continue
		}
		if folded[len(folded)-1].OtherRoutes == 0 {
			others := Incident{Kind: incident.Kind, Reason: incident.Reason, Why: incident.Why, Filter: incident.Filter}
			others.Filter.Route = filter.Route
			folded = append(folded, others)
		}
		others := &folded[len(folded)-1]
		others.Absorb(&incident)
		others.OtherRoutes++
	}
	return folded
}

// Attention returns the incidents that match a filter, and up to limit of their records. A limit of 0
// returns all. Small incidents are listed in full before a large one takes the rest of the limit.
func (s *Service) Attention(ctx context.Context, filter Filter, limit int) (Attention, error) {
	if limit < 0 {
		return Attention{}, refuse("the limit is negative")
	}
	incidents, err := s.Incidents(ctx, filter)
	if err != nil {
		return Attention{}, err
	}
	a := Attention{Incidents: incidents, Items: []Item{}}
	a.Incomplete, err = s.isIncomplete(ctx, filter.Kind)
	if err != nil {
		return Attention{}, err
	}

	listed := map[string]bool{}
	for i, share := range shares(incidents, limit) {
		a.More = a.More || share < itemCount(&incidents[i])
		items, err := s.itemsOf(ctx, &incidents[i], share, listed, a.Incomplete)
		if err != nil {
			return Attention{}, err
		}
		a.Items = append(a.Items, items...)
	}
	return a, nil
}

func itemCount(incident *Incident) int {
	if incident.Reason == Delayed {
		return 0
	}
	return int(incident.Count)
}

// shares divides a limit among incidents. What the small ones do not need goes to the others.
func shares(incidents []Incident, limit int) []int {
	shares := make([]int, len(incidents))
	bySize := make([]int, len(incidents))
	for i := range incidents {
		shares[i] = itemCount(&incidents[i])
		bySize[i] = i
	}
	if limit == 0 {
		return shares
	}
	// With too little for one item each, the first incidents get it.
	for i, left := 0, limit; i < len(shares); i++ {
		if left == 0 {
			shares[i] = 0
		} else if shares[i] > 0 {
			left--
		}
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return cmp.Compare(shares[a], shares[b]) })
	for n, i := range bySize {
		shares[i] = min(shares[i], limit/(len(bySize)-n))
		limit -= shares[i]
	}
	return shares
}

// itemsOf returns up to most of an incident's records that are not yet listed, and marks them as listed.
func (s *Service) itemsOf(ctx context.Context, incident *Incident, most int, listed map[string]bool, incomplete bool) (items []Item, err error) {
	if most == 0 {
		return nil, nil
	}
	views := operator.List(ctx, s.collections, incident.Filter, store.Cursor{}, most+1)
	if incomplete {
		views = operator.ListUnindexed(ctx, s.collections, incident)
	}
	for view, err := range views {
		if err != nil {
			return nil, err
		}
		if listed[view.ID] {
			continue
		}
		listed[view.ID] = true
		items = append(items, view.Item)
		if len(items) == most {
			break
		}
	}
	return items, nil
}
