package sim

// Descriptor says how to start a provider's simulator, and how to make payments at it.
type Descriptor struct {
	// New returns a simulator, or an error that names the wrong option.
	New func(Options) (Simulator, error)
	// Path follows the simulator's origin in the URL of its API.
	Path string
	// DefaultWebhookSecret signs its webhooks unless the options give another.
	DefaultWebhookSecret string
	// CertificatePath, if it is set, serves the certificate that a receiver of its webhooks must trust.
	CertificatePath string
	// Settings returns those of an account at it, apart from the URL, by their names in the
	// configuration file. It is told where webhooks are sent.
	Settings func(webhookURL string) map[string][]string

	// Pays, Declines and Pending are payments that do so, any number of times.
	Pays, Declines, Pending Payment
	// Checkouts are payments that give the buyer a link, by name.
	Checkouts map[string]Payment
	// ReturnParameter, if it is set, is the query parameter that the buyer brings back for the provider.
	ReturnParameter string
	// Sellers are for a provider that has payouts or connected accounts.
	Sellers Sellers

	Gaps Gaps
}

// Options are what every simulator can be started with.
type Options struct {
	// AutoSettle completes what the provider has accepted with no call of Settle.
	AutoSettle bool
	// WebhookSecret replaces the default.
	WebhookSecret string
	// Origin is the scheme and host at which it is served, if that is on a network.
	Origin string
	// Strict makes it the kind of account that asks the most of a client.
	Strict bool
}

// Payment is what a caller asks for, apart from the money.
type Payment struct {
	Instrument, Customer, ReturnURL string
	// Options is a JSON object, or empty.
	Options string
}

// Sellers are the provider's names for the sellers of a platform.
type Sellers struct {
	// First and Second can be paid, and can be connected accounts.
	First, Second string
	// Missing is well formed, but the provider refuses it.
	Missing string
}

// Gaps are the things that a provider cannot do.
type Gaps struct {
	// WholeCaptures says that it cannot capture in part.
	WholeCaptures bool
	// Uncancellable names the Checkouts that it offers no way to cancel.
	Uncancellable []string
	// FinalDeclines names the Checkouts that a declined buyer cannot use again, though they can use others.
	FinalDeclines []string
	// BlindRefunds says that nothing ties a refund whose reply was lost to its caller.
	BlindRefunds bool
	// BlindAliases says that no call finds a payment by its other IDs.
	BlindAliases bool
	// WholeReversals says that a payout is only ever taken back in full.
	WholeReversals bool
}
