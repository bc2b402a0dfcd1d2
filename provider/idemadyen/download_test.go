package idemadyen_test

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemadyen"
	"github.com/idem/idem/provider/report"
)

func TestAnAnnouncedReportIsDownloaded(t *testing.T) {
	withFixture(t, "as it was when it was announced", func(t *testing.T, m merchant) {
		m.Pay(m.Subject.Pays)
		want := m.adyen.Export()
		require.NoError(t, m.adyen.AnnounceReport())
		events := m.adyen.Events()
		_, body := events[len(events)-1].Sign("")
		_, err := m.Refund("later", 100)
		require.NoError(t, err)
		m.Finish()

		downloader, ok := m.Adapter().(report.Downloader)
		require.True(t, ok)
		assert.Equal(t, "adyen."+events[len(events)-1].Type, downloader.ReportEvent())
		file, err := downloader.Download(t.Context(), body)
		require.NoError(t, err)
		got, err := io.ReadAll(file)
		require.NoError(t, err)
		require.NoError(t, file.Close())
		assert.Equal(t, string(want), string(got))
	})
}

func TestTheReportKeyGoesOnlyToTheAccountsOwnReports(t *testing.T) {
	const own = "https://adyen.test/reports/download/MerchantAccount/Shop/settlement_detail_report_batch_1.csv"
	var asked []string
	config := settings()
	config.ReportAPIKey = "report key"
	config.Base = sim.Transport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, r.Host+" "+r.Header.Get("X-API-Key"))
		http.Redirect(w, r, "https://other.test/", http.StatusFound)
	}))
	adapter, err := idemadyen.New(config)
	require.NoError(t, err)
	announcing := func(address string) []byte {
		return bytes.Replace(delivery(signed("R::Shop::0:EUR:REPORT_AVAILABLE:true")), []byte(`"success"`), []byte(`"reason":"`+address+`","success"`), 1)
	}

	for old, replacement := range map[string]string{"adyen.test": "other.test", "https": "http", "/Shop/": "/Other/", ".csv": ".xlsx"} {
		_, err := adapter.Download(t.Context(), announcing(strings.Replace(own, old, replacement, 1)))
		require.Error(t, err, replacement)
	}
	file, err := adapter.Download(t.Context(), announcing(strings.Replace(own, "settlement_detail", "dispute", 1)))
	require.NoError(t, err)
	assert.Nil(t, file, "it is no settlement report")
	assert.Empty(t, asked)

	_, err = adapter.Download(t.Context(), announcing(own))
	assert.True(t, provider.IsStatus(err, http.StatusFound), err)
	assert.Equal(t, []string{"adyen.test report key"}, asked)

	config.ReportAPIKey = ""
	adapter, err = idemadyen.New(config)
	require.NoError(t, err)
	_, err = adapter.Download(t.Context(), announcing(own))
	assert.Equal(t, "report_api_key", wrongField(err))
}
