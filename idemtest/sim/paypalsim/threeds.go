package paypalsim

import "strings"

// authentication is the result of 3-D Secure. Like PayPal, the simulator completes an order
// whatever it says.
type authentication struct {
	LiabilityShift string `json:"liability_shift,omitempty"`
	ThreeDSecure   struct {
		Enrollment string `json:"enrollment_status,omitempty"`
		Status     string `json:"authentication_status,omitempty"`
	} `json:"three_d_secure,omitzero"`
}

// newAuthentication reads "ENROLLMENT,STATUS,LIABILITY_SHIFT", any part of which may be empty.
func newAuthentication(text string) *authentication {
	parts := strings.Split(text+",,", ",")
	a := &authentication{LiabilityShift: parts[2]}
	a.ThreeDSecure.Enrollment, a.ThreeDSecure.Status = parts[0], parts[1]
	return a
}

type cardView struct {
	Authentication *authentication `json:"authentication_result,omitempty"`
}

func (o *order) sourceView() map[string]cardView {
	if !o.card {
		return nil
	}
	return map[string]cardView{"card": {o.authentication}}
}
