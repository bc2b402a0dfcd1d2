package idemtest

import "github.com/idem/idem/internal/scenario"

// The causes that only this package's scenarios find.
const (
	notResumable     scenario.Cause = "the route is not resumable"
	pauseTooLong     scenario.Cause = "the pause is too long"
	rerunFails       scenario.Cause = "a second run fails"
	eventsNotHandled scenario.Cause = "events are not handled"
	eventFails       scenario.Cause = "the event handler fails"
	eventTooEarly    scenario.Cause = "an event comes before its rows"
	eventRepeated    scenario.Cause = "an event's work is repeated"
	webhookRefused   scenario.Cause = "a webhook is refused"
	webhookRepeated  scenario.Cause = "a webhook's work is repeated"
)

const (
	useDerivedKeys = "send the key from idem.DownstreamKey, or call through provider.Transport."
	useOwnNames    = `give each write its own operation name, such as "authorize" and "capture", or downstream.Item for each of a list.`
	useGuard       = "guard the route on Env.Store, with a Caller and a Request that are the same each time."
	useFind        = " Where the provider has no keys, use provider.CreateOrFind."
)

var fixes = map[scenario.Cause]string{
	scenario.NoResponse: "check that App.Store is open, and that App.Provider's simulator takes faults.",
	scenario.BadRequest: "log the error of the handler's last call. Each new key must make a new payment. A provider.Transport sends nothing unless " +
		"the route is guarded, and the context comes from provider.Begin on the request's own. If the error is provider.ErrChanged, " + useOwnNames,
	scenario.ProviderRefuses: "send what the provider asks for.",
	scenario.NoProviderCall:  "call the provider through Env.Transport.",
	scenario.NoIdempotency:   useGuard,
	scenario.NoReplay:        useGuard,
	scenario.Race:            useGuard,
	scenario.NoFingerprint:   "let Route.Fingerprint cover the field that App.Changed changes.",
	scenario.Abandoned:       "give the provider's call the context of the guarded request, which outlives its client.",
	scenario.NoCallerScope:   "have Config.Caller return each user's ID, and derive keys with idem.DownstreamKey, whose origin has the caller in it.",
	scenario.BadCaller:       "have App.Request log in as whichever caller it is given.",
	scenario.ForwardedKey:    useDerivedKeys + " Another caller may pick the same key.",
	scenario.LongKey:         useDerivedKeys + " Both cut a key to fit.",
	scenario.SharedKey:       useOwnNames,
	scenario.ConstantKey:     useDerivedKeys,
	scenario.SharedReference: "take the reference from idem.DownstreamReference.",
	scenario.ChangingKey:     useDerivedKeys + " Keep times and random values out of the operation's name, and send every try of a write under one name.",
	scenario.ChangingParams:  "send nothing that changes between runs. For a time, use the FirstSeen of idem.FromContext.",
	scenario.NoProviderKey:   useDerivedKeys + useFind,

	notResumable: "set Route.Resumable. Without it a crash is safe, but waits for an operator.",
	pauseTooLong: "shorten App.Pause.",
	rerunFails: "make a second run finish the work, with the same parameters and the same order: provider.Transport and Pay refuse any others. " +
		"Take an order's ID from idem.DownstreamReference." + useFind,
	eventsNotHandled: "give the Run of each payment service and inbox to Env.Go. If the handler waits for a webhook, set App.WebhookURL.",
	eventFails:       "make the handler succeed once the request has. If it uses pgstore.Tx, set App.Store.",
	eventTooEarly: "return an error from the event handler while the request's rows are missing, so that the event comes again. " +
		"Do the work only there, and not in the request too.",
	eventRepeated:   "write in pgstore.Tx, which commits with the event's completion, or put the event's ID in a unique column.",
	webhookRefused:  "serve the inbox's Handler at App.WebhookURL, with the simulator's webhook secret.",
	webhookRepeated: "take webhooks through package inbox, which gives the handler each event once.",
}
