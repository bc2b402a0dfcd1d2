package downstream

import (
	"math"
	"strings"
	"time"
)

const (
	// Forever is the window of a provider that never forgets a key.
	Forever time.Duration = math.MaxInt64

	fullLength      = 64
	referenceLength = 32
	day             = 24 * time.Hour
)

// Limits say what a provider does with idempotency keys.
type Limits struct {
	// KeyLength is where keys are cut, from 32 to 64. Zero keeps a built-in
	// provider's length, and otherwise means 64.
	KeyLength int
	// Window is how long the provider is sure to remember a key. Zero means that
	// it has no keys, so that only a first run gets one.
	Window time.Duration
	// OperationWindows replace Window for the named operations and their items.
	OperationWindows map[string]time.Duration
}

var builtIn = map[string]Limits{
	"stripe": {KeyLength: fullLength, Window: day},
	"adyen":  {KeyLength: fullLength, Window: 7 * day},
	// A capture may be an order's (6 hours) or an authorization's (45 days), so
	// only a refund is sure of the longer window.
	"paypal": {KeyLength: referenceLength, Window: 6 * time.Hour, OperationWindows: map[string]time.Duration{"refund": 45 * day}},
	// Square does not publish its window.
	"square":      {KeyLength: referenceLength, Window: time.Hour},
	"flutterwave": {KeyLength: fullLength},
}

// undescribed has the window that Square is given, because nothing is known of either.
var undescribed = Limits{KeyLength: fullLength, Window: time.Hour}

// ResendWithin returns how long after its first use an operation's key may be
// sent again: the window less a tenth, which allows for clocks and slow calls.
func (l Limits) ResendWithin(operation string) time.Duration {
	operation, _, _ = strings.Cut(operation, itemSeparator)
	window, ok := l.OperationWindows[operation]
	if !ok {
		window = l.Window
	}
	return window - window/10
}

// ResendAllWithin is the shortest ResendWithin of any operation.
func (l Limits) ResendAllWithin() time.Duration {
	shortest := l.ResendWithin("")
	for operation := range l.OperationWindows {
		shortest = min(shortest, l.ResendWithin(operation))
	}
	return shortest
}
