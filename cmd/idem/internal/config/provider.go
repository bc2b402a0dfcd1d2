package config

import (
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemadyen"
	"github.com/idem/idem/provider/idemflutterwave"
	"github.com/idem/idem/provider/idempaypal"
	"github.com/idem/idem/provider/idemsquare"
	"github.com/idem/idem/provider/idemstandard"
	"github.com/idem/idem/provider/idemstripe"
)

// providerKind is what a [provider.NAME] table of one kind may hold, and makes.
type providerKind struct {
	// Any of credentials asks for an adapter, and any of proofs for a receiver.
	credentials, proofs, others []string
	connect                     func(r *reader, path string, t *providerTable) connection
	// reporter has no settings, and is set if the kind has a report of its own.
	reporter provider.Adapter
}

// connection has a kind's constructors, with their settings.
type connection struct {
	adapter  func() (provider.Adapter, error)
	receiver func() (provider.Receiver, error)
}

func connect[Config any, A provider.Adapter, R provider.Receiver](
	newAdapter func(Config) (A, error), newReceiver func(Config) (R, error), config Config,
) connection {
	return connection{
		adapter:  func() (provider.Adapter, error) { return newAdapter(config) },
		receiver: func() (provider.Receiver, error) { return newReceiver(config) },
	}
}

var providerKinds = map[string]providerKind{
	"stripe": {
		reporter:    new(idemstripe.Adapter),
		credentials: []string{"api_key"}, proofs: []string{"webhook_secrets"}, others: []string{"url", "account"},
		connect: func(_ *reader, _ string, t *providerTable) connection {
			return connect(idemstripe.New, idemstripe.NewReceiver,
				idemstripe.Config{URL: t.URL, APIKey: t.APIKey, Account: t.Account, WebhookSecrets: t.WebhookSecrets})
		},
	},
	"adyen": {
		reporter:    new(idemadyen.Adapter),
		credentials: []string{"api_key"}, proofs: []string{"webhook_secrets"}, others: []string{"url", "merchant_account"},
		connect: func(_ *reader, _ string, t *providerTable) connection {
			return connect(idemadyen.New, idemadyen.NewReceiver,
				idemadyen.Config{URL: t.URL, APIKey: t.APIKey, MerchantAccount: t.MerchantAccount, WebhookSecrets: t.WebhookSecrets})
		},
	},
	"paypal": {
		reporter:    new(idempaypal.Adapter),
		credentials: []string{"client_id", "client_secret"}, proofs: []string{"webhook_ids"}, others: []string{"url", "cert_ca"},
		connect: func(r *reader, path string, t *providerTable) connection {
			return connect(idempaypal.New, idempaypal.NewReceiver, idempaypal.Config{
				URL: t.URL, ClientID: t.ClientID, ClientSecret: t.ClientSecret, WebhookIDs: t.WebhookIDs,
				CertRoots: r.authorities(path+".cert_ca", t.CertCA),
			})
		},
	},
	"square": {
		credentials: []string{"api_key"}, proofs: []string{"webhook_secrets"}, others: []string{"url", "account", "location_id", "webhook_url"},
		connect: func(_ *reader, _ string, t *providerTable) connection {
			return connect(idemsquare.New, idemsquare.NewReceiver, idemsquare.Config{
				URL: t.URL, APIKey: t.APIKey, Account: t.Account, LocationID: t.LocationID,
				WebhookURL: t.WebhookURL, WebhookSecrets: t.WebhookSecrets,
			})
		},
	},
	"flutterwave": {
		credentials: []string{"api_key"}, proofs: []string{"webhook_secrets"}, others: []string{"url", "account"},
		connect: func(_ *reader, _ string, t *providerTable) connection {
			return connect(idemflutterwave.New, idemflutterwave.NewReceiver,
				idemflutterwave.Config{URL: t.URL, APIKey: t.APIKey, Account: t.Account, WebhookSecrets: t.WebhookSecrets})
		},
	},
	"standard": {
		proofs: []string{"webhook_secrets"},
		connect: func(_ *reader, _ string, t *providerTable) connection {
			return connection{receiver: func() (provider.Receiver, error) {
				return idemstandard.NewReceiver(idemstandard.Config{WebhookSecrets: t.WebhookSecrets})
			}}
		},
	},
}

// providerName needs no escape in /webhooks/NAME.
var providerName = regexp.MustCompile(`^\w[\w.-]{0,63}$`)

// provider returns nil for what the table has no secrets for.
func (r *reader) provider(name string) (adapter provider.Adapter, receiver provider.Receiver) {
	path, table := "provider."+name, r.file.Providers[name]
	if !providerName.MatchString(name) {
		r.wrong(path, "needs a name of up to 64 letters, digits, _, - and ., which starts with none of the last two")
	}
	kindName := strings.ToLower(table.Kind)
	kind, known := r.providerKind(path, kindName)
	if !known {
		return nil, nil
	}

	takes := slices.Concat(kind.credentials, kind.proofs, kind.others)
	var calls, receives bool
	for field, value := range reflect.ValueOf(table).Fields() {
		if setting := field.Tag.Get("toml"); setting != "kind" && setting != "raw" && value.Len() > 0 {
			if !slices.Contains(takes, setting) {
				r.wrong(path+"."+setting, "is not a setting of the kind "+kindName+", which takes "+strings.Join(takes, ", "))
			}
			calls, receives = calls || slices.Contains(kind.credentials, setting), receives || slices.Contains(kind.proofs, setting)
		}
	}

	connection := kind.connect(r, path, &table)
	var err error
	if calls {
		adapter, err = connection.adapter()
		r.refused(path, err)
	}
	if receives {
		receiver, err = connection.receiver()
		r.refused(path, err)
	}
	if !calls && !receives {
		r.wrong(path, "would do nothing: give it one or more of "+strings.Join(slices.Concat(kind.credentials, kind.proofs), ", "))
	}
	return adapter, receiver
}

func (r *reader) providerKind(table, name string) (providerKind, bool) {
	kind, known := providerKinds[name]
	if !known {
		r.wrong(table+".kind", "must be one of: "+strings.Join(slices.Sorted(maps.Keys(providerKinds)), ", "))
	}
	return kind, known
}

// refused notes a provider's verdict on the settings of a table.
func (r *reader) refused(table string, err error) {
	if wrong, ok := errors.AsType[*provider.InputError](err); ok {
		r.wrong(join(table, wrong.Field), wrong.Reason)
	} else if err != nil {
		r.wrong(table, "is wrong: "+err.Error())
	}
}
