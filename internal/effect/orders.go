package effect

import (
	"context"
	"fmt"
	"slices"
)

// Orders holds a later run to the orders and refunds that earlier runs named. It is stored.
type Orders struct {
	// Recorded are the names of all runs.
	Recorded []string `json:"recorded"`
	// Owed are the names that the present run has not repeated yet.
	Owed []string `json:"owed,omitempty"`
	// Refused is the last name that the present run was refused, until it has repeated them all.
	Refused string `json:"refused,omitempty"`
}

// BeginRun makes every recorded name owed.
func (o *Orders) BeginRun() {
	o.Owed = slices.Clone(o.Recorded)
	o.Refused = ""
}

// Add applies the rule of [Run.Record], and reports whether the name is new.
func (o *Orders) Add(name string) (added bool, err error) {
	if slices.Contains(o.Recorded, name) {
		o.Owed = slices.DeleteFunc(o.Owed, func(owed string) bool { return owed == name })
		if len(o.Owed) == 0 {
			o.Refused = ""
		}
		return false, nil
	}
	if len(o.Owed) > 0 {
		o.Refused = name
		return false, &OtherOrderError{Earlier: o.Owed[0], Now: name}
	}
	o.Recorded = append(o.Recorded, name)
	return true, nil
}

// UnknownReason says why an operator should look, if the present run was refused a name.
func (o *Orders) UnknownReason() string {
	if o.Refused == "" || len(o.Owed) == 0 {
		return ""
	}
	return fmt.Sprintf("an earlier run may have moved money on %q, and a later one was refused %q", o.Owed[0], o.Refused)
}

// OtherOrderError refuses a later run that names a new order before it has repeated an earlier one.
type OtherOrderError struct{ Earlier, Now string }

func (e *OtherOrderError) Error() string {
	return fmt.Sprintf("an earlier run of this request may have moved money on %q, so this run may not move any on %q: "+
		"use the same IDs on every run, and never a new row's serial number, a time or a random value", e.Earlier, e.Now)
}

// Unwrap returns [ErrChanged].
func (e *OtherOrderError) Unwrap() error { return ErrChanged }

// Record implements [Run]. The journal must be open.
func (j *Journal) Record(_ context.Context, name string) error {
	j.saving.Lock()
	defer j.saving.Unlock()
	j.mu.Lock()
	added, err := j.orders.Add(name)
	j.hasEffects = true
	j.mu.Unlock()
	if !added {
		return err
	}
	if err := j.save(); err != nil {
		// Nothing is paid after this error, so the name must not bind later runs.
		j.mu.Lock()
		defer j.mu.Unlock()
		j.orders.Recorded = j.orders.Recorded[:len(j.orders.Recorded)-1]
		return err
	}
	return nil
}
