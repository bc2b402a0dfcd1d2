package subjects

import (
	"errors"
	"net/http"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/idemsquare"
)

// Square is a seller's second location, which lists leave out unless they are asked for it.
func Square() adaptertest.Subject {
	return adaptertest.Subject{
		Simulator: func() sim.Simulator { return squaresim.New() },
		Connect: func(base http.RoundTripper) (provider.Adapter, provider.Receiver, error) {
			config := idemsquare.Config{
				URL: "https://square.test", APIKey: "token", LocationID: squaresim.OtherLocation, Base: base,
				WebhookURL: adaptertest.WebhookURL, WebhookSecrets: []string{squaresim.DefaultWebhookSecret},
			}
			adapter, adapterErr := idemsquare.New(config)
			receiver, receiverErr := idemsquare.NewReceiver(config)
			return adapter, receiver, errors.Join(adapterErr, receiverErr)
		},
		Pays:          provider.Terms{Instrument: squaresim.Pays},
		Declines:      provider.Terms{Instrument: squaresim.Declines},
		Pending:       provider.Terms{Instrument: squaresim.Pending},
		WholeCaptures: true,
	}
}
