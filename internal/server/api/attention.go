package api

import (
	"context"
	"net/http"

	"github.com/idem/idem/internal/claim"
)

type attentionList struct {
	Items []attentionItem `json:"items" nullable:"false"`
}

type attentionItem struct {
	ID     string `json:"id"`
	Kind   string `json:"kind" doc:"payment, refund or request."`
	Reason string `json:"reason" doc:"Such as unknown, stuck, duplicate, mismatched or contradicted."`
}

func (a *API) attention(ctx context.Context, _ target, _ *none) (list attentionList, status int, err error) {
	if a.payments != nil {
		for detail, err := range a.payments.Attention(ctx) {
			if err != nil {
				return list, 0, err
			}
			kind := "payment"
			if detail.Refund != nil {
				kind = "refund"
			}
			list.Items = append(list.Items, attentionItem{detail.Common().ID, kind, string(detail.Common().Attention)})
		}
	}
	for request, err := range claim.ListUnknown(ctx, a.store) {
		if err != nil {
			return list, 0, err
		}
		list.Items = append(list.Items, attentionItem{request.ID, "request", "unknown"})
	}
	return list, http.StatusOK, nil
}
