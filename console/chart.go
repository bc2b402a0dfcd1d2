package console

import (
	"fmt"
	"time"
)

// The units of a chart's SVG.
const (
	chartHeight = 60
	barPitch    = 5
	// leastBar keeps one failure visible among thousands of successes.
	leastBar = 1.5
)

// chart is an hour of stacked bars.
type chart struct {
	Title       string
	Total, Peak int64
	Bars        []bar
	Legend      []band
}

type band struct {
	Name, Tone string
	Total      int64
}

type bar struct {
	X           int
	Y, Height   float64
	Tone, Label string
}

var classTones = [classes]string{normal: "good", repeated: "busy", unknown: "warn", trouble: "bad"}

func (t *Traffic) charts(now time.Time) []chart {
	if t == nil {
		return nil
	}
	return []chart{
		t.requests.chart("Requests", now, [classes]string{"ran", "replayed", "refused or released", "unknown", "errors"}),
		t.payments.chart("Payment and refund calls", now, [classes]string{"taken", "repeated", "failed or refused", "unknown", "errors"}),
		t.webhooks.chart("Webhooks", now, [classes]string{"stored", "duplicate", "refused", "quarantined", "errors"}),
	}
}

func (s *series) chart(title string, now time.Time, names [classes]string) chart {
	c, first := chart{Title: title}, now.Add(-(minutes-1)*time.Minute)
	var counts [minutes][classes]int64
	var totals [classes]int64
	for i := range counts {
		var sum int64
		for class := range classes {
			n := s.count(minuteOf(first)+uint64(i), class)
			counts[i][class], totals[class], sum = n, totals[class]+n, sum+n
		}
		c.Total, c.Peak = c.Total+sum, max(c.Peak, sum)
	}
	for class, total := range totals {
		if total > 0 {
			c.Legend = append(c.Legend, band{names[class], classTones[class], total})
		}
	}

	const scaled = chartHeight - leastBar*float64(classes)
	for i, minute := range counts {
		y, at := float64(chartHeight), first.Add(time.Duration(i)*time.Minute).UTC().Format("15:04 UTC")
		for class, n := range minute {
			if n > 0 {
				height := max(leastBar, scaled*float64(n)/float64(c.Peak))
				y -= height
				c.Bars = append(c.Bars, bar{i * barPitch, y, height, classTones[class], fmt.Sprintf("%s: %d %s", at, n, names[class])})
			}
		}
	}
	return c
}
