package sim

import "time"

type keyID struct{ account, key string }

// keyEntry is the first call that a key came with, and its reply.
type keyEntry struct {
	call    Call
	expires time.Time
	running bool
	reply   Reply
}

func (c *Call) keyID() keyID { return keyID{c.Account, c.Key} }

// findKey returns a copy of the entry that a call meets, or nil. It needs c.mu.
func (c *Core) findKey(call *Call) *keyEntry {
	entry := c.keys[call.keyID()]
	if entry == nil || !entry.running && !call.Time.Before(entry.expires) {
		return nil
	}
	return new(*entry)
}

// takeKey marks a call's key as in use. It needs c.mu.
func (c *Core) takeKey(call *Call, window time.Duration) {
	if call.Key != "" {
		c.keys[call.keyID()] = &keyEntry{call: *call, expires: call.Time.Add(window), running: true}
	}
}

// finish saves the reply of a call that ran.
func (c *Core) finish(call *Call, reply Reply) {
	c.mu.Lock()
	defer c.mu.Unlock()
	call.Status = reply.Status
	if reply.Unsaved {
		delete(c.keys, call.keyID())
	} else if entry := c.keys[call.keyID()]; entry != nil {
		entry.running = false
		entry.reply = reply
	}
}
