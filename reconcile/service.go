package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
	"github.com/idem/idem/store"
)

// Config sets up a [Service].
type Config struct {
	// Prefix is the payment service's.
	Prefix string
	// Inbox is the *inbox.Inbox that receives the webhooks by which Adyen announces its reports.
	Inbox admin.Source
	// Schedules are those that [Service.Run] keeps, by the names of their accounts.
	Schedules map[string]Schedule
	// Logger is [slog.Default] by default.
	Logger *slog.Logger
}

// Service reconciles with what the providers' own APIs say. It keeps the differences that it cannot
// settle, and is the admin.Source that lists them.
type Service struct {
	db       store.Database
	payments *payment.Service
	config   Config

	differenceKind, scheduleKind store.Kind

	schedules   atomic.Pointer[map[string]Schedule]
	rescheduled chan struct{}
}

// New returns a service for the records that payments keeps in db.
func New(db store.Database, payments *payment.Service, config Config) *Service {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	s := &Service{
		db: db, payments: payments, config: config, rescheduled: make(chan struct{}, 1),
		differenceKind: queue.KindFor("diff", config.Prefix), scheduleKind: queue.KindFor("recon", config.Prefix),
	}
	s.SetSchedules(config.Schedules)
	return s
}

// Fetch is [Run] with no file. It asks the account's provider what moved from since up to until, within
// the account's limit on calls. With Apply, each difference that is left then needs attention.
func (s *Service) Fetch(ctx context.Context, account string, since, until time.Time, options Options) (Summary, error) {
	if !since.Before(until) {
		return Summary{}, &provider.InputError{Field: "since", Reason: "must be in the past, and before until"}
	}
	if !options.Apply {
		return s.fetch(ctx, account, since, until, options)
	}
	recorder, err := s.newRecorder(ctx, account)
	if err != nil {
		return Summary{}, err
	}
	options.Each = recorder.before(ctx, options.Each)
	summary, err := s.fetch(ctx, account, since, until, options)
	if err == nil {
		err = recorder.closeMatched(ctx)
	}
	return summary, err
}

func (s *Service) fetch(ctx context.Context, account string, since, until time.Time, options Options) (Summary, error) {
	adapter := s.payments.Adapter(ctx, account)
	switch source := adapter.(type) {
	case nil:
		return Summary{}, &provider.InputError{Field: "provider", Reason: fmt.Sprintf("is %q, and there are no credentials for such an account", account)}
	case report.Lister:
		listed := source.List(s.payments.InBackground(ctx, account), since, until)
		total := newTally(listingName)
		total.listed = listedPeriod(since, until)
		err := reconcile(ctx, s.payments, account, listingInput(adapter, listed), total, options)
		return total.finish(), err
	case report.Downloader:
		return s.fetchReports(ctx, account, source, admin.Filter{Since: since, Until: until}, options)
	default:
		return Summary{}, &provider.InputError{Field: "provider", Reason: "has no API that idem can reconcile with: give a file"}
	}
}

// ErrNoReport means that the provider has announced no settlement report in the period.
var ErrNoReport = errors.New("no webhook has announced a settlement report in that period")

// fetchReports goes through the reports that webhooks have announced, oldest first.
func (s *Service) fetchReports(ctx context.Context, account string, source report.Downloader, period admin.Filter, options Options) (Summary, error) {
	webhooks := admin.New(s.config.Inbox)
	period.Kind, period.Provider, period.Type = admin.Event, account, source.ReportEvent()
	var announcements []admin.Item
	for page := (admin.Page{More: true}); page.More; {
		var err error
		if page, err = webhooks.List(ctx, period, page.Next, 0); err != nil {
			return Summary{}, err
		}
		announcements = append(announcements, page.Items...)
	}

	total := newTally("")
	// A payment that one report lacks may be in the next.
	total.ignoresAbsence = true
	var failures []error
	// A report that cannot be had must not hold up the later ones.
	for _, item := range slices.Backward(announcements) {
		announcement, err := webhooks.Get(ctx, item.ID)
		if err != nil {
			return Summary{}, err
		}
		body, err := source.Download(s.payments.InBackground(ctx, account), announcement.Payload)
		if err != nil {
			failures = append(failures, fmt.Errorf("could not download the report that %s announces: %w", announcement.ID, err))
		}
		if err != nil || body == nil {
			continue
		}
		if err := errors.Join(reconcileStream(ctx, s.payments, account, body, total, options), body.Close()); err != nil {
			failures = append(failures, fmt.Errorf("the report that %s announces: %w", announcement.ID, err))
		}
	}
	if total.Layout == "" && len(failures) == 0 {
		return Summary{}, ErrNoReport
	}
	return total.finish(), errors.Join(failures...)
}
