package report

import (
	"context"
	"io"
	"iter"
	"time"

	"github.com/idem/idem/provider"
)

// Source is a [provider.Adapter] whose provider has a report of its own.
type Source interface{ Report() Layout }

// LayoutsOf returns the provider's own layout, if it has one, and the plain CSV.
func LayoutsOf(adapter provider.Adapter) []Layout {
	if source, ok := adapter.(Source); ok {
		return []Layout{source.Report(), Plain()}
	}
	return []Layout{Plain()}
}

// Lister is a [provider.Adapter] whose provider's API can stand in for a report.
type Lister interface {
	// List yields each payment, refund, dispute and payout that the account made from since up to until,
	// as it now stands. Each has its creation time as At, and the IDs and references that the provider
	// shows. A provider that lists captures may yield those in place of their payments. It ends at the
	// first error.
	List(ctx context.Context, since, until time.Time) iter.Seq2[provider.News, error]
}

// Downloader is a [Source] whose provider announces each report by a webhook.
type Downloader interface {
	// ReportEvent returns the type of that webhook's event, as the inbox names it.
	ReportEvent() string
	// Download fetches the report that such an event's data announces. It returns nil if that is not a
	// settlement report. It sends the account's credentials only to the provider's own host.
	Download(ctx context.Context, eventData []byte) (io.ReadCloser, error)
}
