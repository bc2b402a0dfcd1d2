package console

import (
	"context"
	"fmt"
	"time"

	"github.com/idem/idem/admin"
)

// The charts, in the order in which they are shown.
const (
	paymentChart = iota
	refundChart
	requestChart
	webhookChart
	chartCount
)

type chartStyle struct {
	title string
	// kind is that of the list to which a bar leads.
	kind  admin.Kind
	bands [classes]string
}

var chartStyles = [chartCount]chartStyle{
	paymentChart: {"Payments", admin.Payment, [classes]string{"taken", "repeated", "under way", "failed or refused", "unknown", "errors"}},
	refundChart:  {"Refunds and payouts", admin.Refund, [classes]string{"made", "repeated", "under way", "failed or refused", "unknown", "errors"}},
	requestChart: {"Requests", admin.Request, [classes]string{"ran", "replayed", "under way", "refused or released", "unknown", "errors"}},
	webhookChart: {"Webhooks", admin.Event, [classes]string{"stored", "duplicate", "under way", "refused", "quarantined", "errors"}},
}

var classTones = [classes]string{normal: good, repeated: "again", waiting: busy, unknown: warn, trouble: bad}

// period is how far back the charts go, in so many bars.
type period struct {
	Name string
	bars int
	step time.Duration
}

var (
	lastHour = period{"hour", 60, time.Minute}
	lastDay  = period{"day", 48, 30 * time.Minute}
)

// The units of a chart's SVG.
const (
	chartWidth  = 240
	chartHeight = 60
	// leastSegment keeps one failure visible among thousands of successes.
	leastSegment = 1.5
)

type chart struct {
	Title       string
	Total, Peak int64
	// Start is when the first bar begins.
	Start  time.Time
	Bars   []bar
	Legend []band
}

type band struct {
	Name, Tone string
	Total      int64
}

type bar struct {
	X, Width int
	// Records lists those that began in the bar's time.
	Records  admin.Filter
	Segments []segment
}

type segment struct {
	Y, Height   float64
	Tone, Label string
}

// charts returns none if nothing counts here, and the store has no counts either.
func (c *console) charts(ctx context.Context, p period, now time.Time) (charts []chart, _ error) {
	hasCounts := c.config.Traffic != nil
	if hasCounts {
		// What cannot be stored now is shown by a later page.
		_ = c.config.Traffic.Flush(ctx)
	}
	start := now.UTC().Truncate(p.step).Add(-time.Duration(p.bars-1) * p.step)
	for i, s := range c.series {
		if s == nil {
			continue
		}
		counts, err := s.countBars(ctx, p, start)
		if err != nil {
			return nil, err
		}
		drawn := chartStyles[i].draw(counts, p, start)
		charts = append(charts, drawn)
		hasCounts = hasCounts || drawn.Total > 0
	}
	if !hasCounts {
		return nil, nil
	}
	return charts, nil
}

func (s *series) countBars(ctx context.Context, p period, start time.Time) ([][classes]int64, error) {
	bars := make([][classes]int64, p.bars)
	var counts *hourCounts
	for since := time.Duration(0); since < time.Duration(p.bars)*p.step; since += time.Minute {
		at := start.Add(since)
		if counts == nil || at.Minute() == 0 {
			var err error
			counts, _, err = s.read(ctx, hourOf(at))
			if err != nil {
				return nil, err
			}
		}
		for class, n := range counts[at.Minute()] {
			bars[since/p.step][class] += n
		}
	}
	return bars, nil
}

func (style chartStyle) draw(counts [][classes]int64, p period, start time.Time) chart {
	c := chart{Title: style.title, Start: start}
	var totals [classes]int64
	for _, inBar := range counts {
		var sum int64
		for class, n := range inBar {
			totals[class] += n
			sum += n
		}
		c.Total += sum
		c.Peak = max(c.Peak, sum)
	}
	for class, total := range totals {
		if total > 0 {
			c.Legend = append(c.Legend, band{style.bands[class], classTones[class], total})
		}
	}

	const scaled = chartHeight - leastSegment*float64(classes)
	pitch := chartWidth / p.bars
	for i, inBar := range counts {
		at := start.Add(time.Duration(i) * p.step)
		b := bar{X: i * pitch, Width: pitch - 1, Records: admin.Filter{Kind: style.kind, Since: at, Until: at.Add(p.step)}}
		y := float64(chartHeight)
		for class, n := range inBar {
			if n > 0 {
				height := max(leastSegment, scaled*float64(n)/float64(c.Peak))
				y -= height
				b.Segments = append(b.Segments, segment{y, height, classTones[class], fmt.Sprintf("%s: %d %s", at.Format("15:04 UTC"), n, style.bands[class])})
			}
		}
		if len(b.Segments) > 0 {
			c.Bars = append(c.Bars, b)
		}
	}
	return c
}
