package chaos

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// These tables are printed after the last test. docs/evidence.md sums them up.
var (
	rateTable       = &table{columns: "Sustained and offered, a second | Served | 503 | Time to a 503: median, longest | Median time to be served"}
	burstTable      = &table{columns: burstColumns}
	connectionTable = &table{columns: burstColumns}
)

const burstColumns = "Clients | Served | Kept waiting | 503 | Closed | Median time to a 503"

type table struct {
	// columns are those between a case's name and its peak memory.
	columns string
	rows    string
}

// row is the start of a case's line.
type row struct {
	table *table
	cells []string
}

func (t *table) add(cells []string) {
	t.rows += strings.ReplaceAll("| "+strings.Join(cells, " | ")+" |\n", "  ", " ")
}

func (t *table) String() string {
	if t.rows == "" {
		return ""
	}
	rule := "|---|" + strings.Repeat("--:|", strings.Count(t.columns, "|")+3)
	return fmt.Sprintf("\n| | %s | Peak memory | Time to recover |\n%s\n%s", t.columns, rule, t.rows)
}

func (o *outcomes) row(in *table, name string) row {
	return row{in, []string{
		name, o.number(func(reply) bool { return true }), o.number(reply.acknowledges),
		o.number(func(r reply) bool { return r.status == stalled }), o.number(reply.isShed),
		o.number(func(r reply) bool { return r.status == 0 }), o.quantile(reply.isShed, 0.5),
	}}
}

// number is empty for none, as quantile is.
func (o *outcomes) number(which func(reply) bool) string {
	if n := o.count(which); n > 0 {
		return humanize.Comma(int64(n))
	}
	return ""
}

func (o *outcomes) quantile(which func(reply) bool, q float64) string {
	if times := o.sorted(which); len(times) > 0 {
		return seconds(times[int(q*float64(len(times)-1))])
	}
	return ""
}

func seconds(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return "under 1 ms"
	case d < time.Second/10:
		return fmt.Sprint(d.Milliseconds(), " ms")
	default:
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
}
