package api

import (
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// ServeOpenAPI sends the API's OpenAPI document, which holds no secret.
func ServeOpenAPI(w http.ResponseWriter, _ *http.Request) {
	data, err := documentJSON()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(data) // it fails only if the client has gone
}

var documentJSON = sync.OnceValues(func() ([]byte, error) {
	data, err := json.MarshalIndent(document(), "", "  ")
	return append(data, '\n'), err
})

func document() *huma.OpenAPI {
	schemas := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	schemas.RegisterTypeAlias(reflect.TypeFor[json.RawMessage](), reflect.TypeFor[objectSchema]())
	schemas.RegisterTypeAlias(reflect.TypeFor[payment.Status](), reflect.TypeFor[statusSchema]())
	doc := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info:    &huma.Info{Title: "idem", Version: "1", Description: "Payments, refunds and an operator's calls, on admin_listen. Every call on /v1/payments may be repeated."},
		Components: &huma.Components{Schemas: schemas, SecuritySchemes: map[string]*huma.SecurityScheme{
			"token": {Type: "http", Scheme: "bearer", Description: "admin_token, or api_token for /v1/payments."},
		}},
		Security: []map[string][]string{{"token": {}}},
	}
	for _, op := range operations {
		doc.AddOperation(op.describe(schemas))
	}
	for name, schema := range schemas.Map() {
		if amount := schema.Properties["amount"]; amount != nil {
			amount.Description = "In the currency's ISO 4217 minor units."
		}
		if !strings.HasSuffix(name, "Request") {
			schema.AdditionalProperties = nil // a later release may add to a reply
		} else if amount := schema.Properties["amount"]; amount != nil {
			amount.Minimum, amount.Maximum = new(1.0), new(float64(provider.MaxAmount))
		}
	}
	return doc
}

var usualProblems = []*problem{invalidInput, unauthorized, closed, notFound, unreadable, unavailable, overloaded}

func (op *operation) describe(schemas huma.Registry) *huma.Operation {
	content := func(mediaType string, t reflect.Type) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{mediaType: {Schema: schemas.Schema(t, true, "")}}
	}
	described := &huma.Operation{OperationID: op.id, Summary: op.summary, Method: op.method, Path: op.path, Responses: map[string]*huma.Response{}}
	for _, segment := range op.segments {
		if isParameter(segment) {
			described.Parameters = append(described.Parameters, &huma.Param{
				Name: strings.Trim(segment, "{}"), In: "path", Required: true, Description: "Yours: 1 to 255 bytes of UTF-8, without NUL.",
				Schema: &huma.Schema{Type: huma.TypeString},
			})
		}
	}
	if strings.HasPrefix(op.path, recordPath) {
		described.Parameters[0].Description = "A record's ID, as a list gives it."
	}
	for _, p := range op.query {
		described.Parameters = append(described.Parameters, &huma.Param{Name: p.name, In: "query", Description: p.description, Schema: &huma.Schema{Type: huma.TypeString}})
	}
	if op.body != reflect.TypeFor[none]() {
		described.RequestBody = &huma.RequestBody{Required: op.method == http.MethodPut || strings.HasPrefix(op.path, recordPath), Content: content("application/json", op.body)}
	}
	for status, meaning := range op.replies {
		described.Responses[strconv.Itoa(status)] = &huma.Response{Description: meaning, Content: content("application/json", op.reply)}
	}
	for _, p := range slices.Concat(usualProblems, op.problems) {
		status := strconv.Itoa(p.Status)
		if described.Responses[status] == nil {
			described.Responses[status] = &huma.Response{Content: content(problemMediaType, reflect.TypeFor[problem]())}
		}
		response := described.Responses[status]
		response.Description = strings.TrimSpace(response.Description + " " + p.Title + " (" + string(p.Type) + ").")
	}
	return described
}

type (
	objectSchema struct{}
	statusSchema struct{}
)

func (objectSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}
}

func (statusSchema) Schema(huma.Registry) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, status := range []payment.Status{
		payment.InProgress, payment.Unknown, payment.RequiresAction, payment.Pending, payment.Authorized,
		payment.Succeeded, payment.Failed, payment.Canceled, payment.Reversed,
	} {
		schema.Enum = append(schema.Enum, string(status))
	}
	return schema
}
