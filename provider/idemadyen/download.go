package idemadyen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

const reportEvent = "REPORT_AVAILABLE"

var (
	_ report.Downloader = (*Adapter)(nil)

	settlementFile = regexp.MustCompile(`^settlement_detail_report[\w.-]*$`)
	reportOrigins  = map[provider.Mode]string{provider.Live: "https://ca-live.adyen.com", provider.Test: "https://ca-test.adyen.com"}
)

// ReportEvent implements [report.Downloader].
func (*Adapter) ReportEvent() string { return providerKind + "." + reportEvent }

// Download implements [report.Downloader]. The event's URL is unsigned, so it gives only the file's
// name, and must be just what this account's report of that name would have.
func (a *Adapter) Download(ctx context.Context, eventData []byte) (io.ReadCloser, error) {
	i, _ := itemOf(eventData)
	name := path.Base(string(i.Reason))
	if i.EventCode != reportEvent || string(i.MerchantAccount) != a.merchant || !settlementFile.MatchString(name) {
		return nil, nil
	}
	address := a.reportOrigin() + "/reports/download/MerchantAccount/" + url.PathEscape(a.merchant) + "/" + name
	switch {
	case string(i.Reason) != address:
		return nil, fmt.Errorf("its URL is %.200q, and not %s", i.Reason, address)
	case path.Ext(name) != ".csv":
		return nil, errors.New(name + " is no CSV file: choose that format for the settlement details report at Adyen")
	case a.reportKey == "":
		return nil, bad("report_api_key", "is required to download Adyen's reports: it is the API key of a report user")
	}

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("X-Api-Key", a.reportKey)
	// This client follows no redirect, which would take the key along.
	response, err := (&provider.Transport{Profile: Profile(), Base: a.base}).Client().Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, errors.Join(&provider.StatusError{Status: response.StatusCode}, response.Body.Close())
	}
	return response.Body, nil
}

// reportOrigin is Adyen's Customer Area or, for a simulator, the API's own origin.
func (a *Adapter) reportOrigin() string {
	if origin, known := reportOrigins[modeOfURL(a.url)]; known {
		return origin
	}
	api, _ := url.Parse(a.url) // New has checked it.
	return api.Scheme + "://" + api.Host
}
