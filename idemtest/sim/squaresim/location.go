package squaresim

import (
	"cmp"
	"net/http"

	"github.com/idem/idem/idemtest/sim"
)

type location struct {
	ID         string `json:"id"`
	MerchantID string `json:"merchant_id"`
	Status     string `json:"status"`
	Currency   string `json:"currency"`
}

func (s *Square) location(id string) location {
	return location{ID: id, MerchantID: MerchantID, Status: "ACTIVE", Currency: cmp.Or(s.Currency, "USD")}
}

func checkLocation(id string) *apiError {
	if id != MainLocation && id != OtherLocation {
		return invalid("NOT_FOUND", "location_id", "There is no location "+id+".")
	}
	return nil
}

// listLocations does not begin with the main one, as nothing promises that.
func (s *Square) listLocations(*request) sim.Reply {
	return sim.JSON(http.StatusOK, map[string][]location{"locations": {s.location(OtherLocation), s.location(MainLocation)}})
}

func (s *Square) readLocation(req *request) sim.Reply {
	id := req.id
	if id == "main" {
		id = MainLocation
	}
	if refusal := checkLocation(id); refusal != nil {
		return refusal.reply()
	}
	return sim.JSON(http.StatusOK, map[string]location{"location": s.location(id)})
}
