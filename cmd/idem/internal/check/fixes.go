package check

import "github.com/idem/idem/internal/scenario"

const deriveKey = "derive the provider's key from the caller, the client's key and the operation's name. " +
	`Behind idem, that is the SHA-256 of the Idem-Origin header and ":stripe:charge", or the like.`

// fixes hold for an API in any language, with or without idem.
var fixes = map[scenario.Cause]string{
	scenario.NoResponse: "check that the API and the simulator are running at these addresses, and answer within --timeout.",
	scenario.BadRequest: "give a request that succeeds under every new key, with --header and --data. " +
		"Where it needs a new ID each time, such as an order's, write {unique}.",
	scenario.ProviderRefuses: "send what the provider asks for, with one of the simulator's test cards.",
	scenario.NoProviderCall:  "point the API's provider URL at the simulator, and call it before answering. Otherwise leave --simulator out.",
	scenario.NoIdempotency: "store each key with its response, and give a repeat that response without running it. " +
		"idem's gateway and its guard do so. If the API reads its key from another header, set --key-header.",
	scenario.NoReplay: "store the first response's status and body, and give a repeat exactly those, so that its client learns the result.",
	scenario.Race: "claim the key in one atomic step before the work starts, such as an INSERT into a unique column. " +
		"Answer 409 to a copy that finds the claim, or let it wait.",
	scenario.NoFingerprint: "store a hash of the method, the path and the body with the key, and answer 422 when a request's hash differs.",
	scenario.Abandoned: "finish the work and store its response even when the client has gone. " +
		"Give a claim a lease, so that it ends if its handler dies.",
	scenario.NoCallerScope:   "look a key up together with the logged-in caller's ID, and put that ID into the provider's key too.",
	scenario.BadCaller:       "give --other-header the login of a second user who may make the same request.",
	scenario.ForwardedKey:    "never send the client's key on, since another caller may pick the same one. Instead, " + deriveKey,
	scenario.LongKey:         "hash the key, and cut it to the provider's limit.",
	scenario.SharedKey:       "give each of a request's calls its own operation name, and " + deriveKey,
	scenario.ConstantKey:     deriveKey,
	scenario.SharedReference: "give each payment a reference of its own, such as the first 32 characters of its derived key.",
	scenario.ChangingKey:     "use no random value and no time in the key, and do not leave it to the SDK. Instead, " + deriveKey,
	scenario.ChangingParams:  "send the same parameters in every run. Behind idem, take a time from the Idem-First-Seen header.",
	scenario.NoProviderKey:   deriveKey + " If the provider takes no key, look the payment up by its reference before sending it again.",
}
