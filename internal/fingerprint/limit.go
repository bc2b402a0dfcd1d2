package fingerprint

import "runtime"

// largeBody is the size from which a body waits for its turn.
const largeBody = 256 << 10

// largeSlots has a slot for each core. A canonical form is as large as its body, so to
// build more of them at once would take more memory, and no less time.
var largeSlots = make(chan struct{}, runtime.GOMAXPROCS(0))

func freeLargeSlot() { <-largeSlots }
