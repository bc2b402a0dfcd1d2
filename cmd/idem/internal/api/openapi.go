package api

import (
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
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
	data, err := json.MarshalIndent(newDocument(), "", "  ")
	return append(data, '\n'), err
})

// These are the parts of OpenAPI 3.1 that the document uses.
type (
	document struct {
		OpenAPI    string                `json:"openapi"`
		Info       map[string]string     `json:"info"`
		Security   []map[string][]string `json:"security"`
		Paths      map[string]pathItem   `json:"paths"`
		Webhooks   map[string]pathItem   `json:"webhooks"`
		Components components            `json:"components"`
	}
	components struct {
		Schemas         map[string]*schema           `json:"schemas"`
		SecuritySchemes map[string]map[string]string `json:"securitySchemes"`
	}
	// pathItem has a path's operations, by their methods in lower case.
	pathItem      map[string]*operationSpec
	operationSpec struct {
		ID      string `json:"operationId"`
		Summary string `json:"summary"`
		// Security replaces the document's, unless it is nil.
		Security    []map[string][]string `json:"security,omitzero"`
		Parameters  []parameterSpec       `json:"parameters,omitempty"`
		RequestBody *bodySpec             `json:"requestBody,omitempty"`
		Responses   map[string]*bodySpec  `json:"responses"`
	}
	parameterSpec struct {
		Name        string  `json:"name"`
		In          string  `json:"in"`
		Description string  `json:"description"`
		Required    bool    `json:"required,omitempty"`
		Schema      *schema `json:"schema"`
	}
	// bodySpec is a request's body or a response.
	bodySpec struct {
		Description string                        `json:"description,omitempty"`
		Required    bool                          `json:"required,omitempty"`
		Content     map[string]map[string]*schema `json:"content,omitempty"`
	}
)

func content(mediaType string, body *schema) map[string]map[string]*schema {
	return map[string]map[string]*schema{mediaType: {"schema": body}}
}

var statuses = []payment.Status{
	payment.InProgress, payment.Unknown, payment.RequiresAction, payment.Pending, payment.Authorized,
	payment.Succeeded, payment.Failed, payment.Canceled, payment.Reversed,
}

func newDocument() *document {
	types := &schemas{named: map[string]*schema{}, structs: map[string]reflect.Type{}}
	types.given = map[reflect.Type]*schema{
		reflect.TypeFor[time.Time]():       {Type: "string", Format: "date-time"},
		reflect.TypeFor[json.RawMessage](): {Type: "object", AdditionalProperties: new(true)},
		reflect.TypeFor[admin.Version]():   {Type: "string"},
		reflect.TypeFor[expiry]():          {OneOf: []*schema{{Type: "integer"}, {Type: "string"}}},
		reflect.TypeFor[payment.Status]():  types.define("Status", enumOf(statuses...)),
	}
	describeProblems(types)

	paths := map[string]pathItem{}
	for _, op := range operations {
		if paths[op.path] == nil {
			paths[op.path] = pathItem{}
		}
		paths[op.path][strings.ToLower(op.method)] = op.describe(types)
	}
	webhooks := describeEvents(types)
	for name, object := range types.named {
		describeLimits(object, strings.HasSuffix(name, "Request"))
	}
	return &document{
		OpenAPI: "3.1.0",
		Info: map[string]string{
			"title": "idem", "version": "1",
			"description": "Payments, refunds and an operator's calls, on admin_listen. Every call on /v1/payments may be repeated.",
		},
		Security: []map[string][]string{{"token": {}}},
		Paths:    paths, Webhooks: webhooks,
		Components: components{Schemas: types.named, SecuritySchemes: map[string]map[string]string{
			"token": {"type": "http", "scheme": "bearer", "description": "admin_token, api_token for /v1/payments, or payout_token for /v1/payouts."},
		}},
	}
}

// describeLimits closes a request to other members. A reply stays open, since a later release may add to it.
func describeLimits(object *schema, isRequest bool) {
	if isRequest {
		object.AdditionalProperties = new(false)
	}
	amount := object.Properties["amount"]
	if amount == nil {
		return
	}
	amount.Description = "In the currency's ISO 4217 minor units."
	if isRequest {
		amount.Minimum, amount.Maximum = 1, provider.MaxAmount
	}
}

func describeProblems(types *schemas) {
	var names []idem.ProblemType
	for _, kind := range problemKinds {
		names = append(names, kind.Type)
	}
	types.given[reflect.TypeFor[idem.ProblemType]()] = types.define("ProblemType", enumOf(names...))
	types.of(reflect.TypeFor[idem.Problem]())

	problem := types.named["Problem"]
	for field := range reflect.TypeFor[idem.Duplicate]().Fields() { // only the guard sets these
		member, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		problem.remove(member)
	}
	for member, description := range map[string]string{
		"type":    "Stable: compare this, and not the words.",
		"detail":  "What happened, and what to do.",
		"field":   "With invalid-input: the field or the part of the path that is wrong, or body.",
		"attempt": "With order-held: the attempt that holds the order.",
		"id":      "With order-held: that attempt's ID.",
	} {
		problem.Properties[member].Description = description
	}
}

var usualProblems = []*problemKind{invalidInput, unauthorized, closed, notFound, unreadable, unavailable, overloaded}

func (op *operation) describe(types *schemas) *operationSpec {
	spec := &operationSpec{ID: op.id, Summary: op.summary, Parameters: op.describeParameters(), Responses: map[string]*bodySpec{}}
	if op.body != reflect.TypeFor[none]() {
		body := types.of(op.body)
		required := op.method == http.MethodPut || strings.HasPrefix(op.path, recordPath)
		spec.RequestBody = &bodySpec{Required: required, Content: content("application/json", body)}
	}
	for status, meaning := range op.replies {
		spec.Responses[strconv.Itoa(status)] = &bodySpec{Description: meaning, Content: content("application/json", types.of(op.reply))}
	}
	for _, kind := range slices.Concat(usualProblems, op.problems) {
		status := strconv.Itoa(kind.Status)
		if spec.Responses[status] == nil {
			spec.Responses[status] = &bodySpec{Content: content(problemMediaType, reference("Problem"))}
		}
		response := spec.Responses[status]
		response.Description = strings.TrimSpace(response.Description + " " + kind.Title + " (" + string(kind.Type) + ").")
	}
	return spec
}

func (op *operation) describeParameters() (specs []parameterSpec) {
	text := &schema{Type: "string"}
	description := "Yours: 1 to 255 bytes of UTF-8, without NUL."
	if strings.HasPrefix(op.path, recordPath) {
		description = "A record's ID, as a list gives it."
	}
	for _, segment := range op.segments {
		if isParameter(segment) {
			specs = append(specs, parameterSpec{Name: strings.Trim(segment, "{}"), In: "path", Required: true, Description: description, Schema: text})
		}
	}
	if op.takesOrigin {
		specs = append(specs, parameterSpec{Name: originHeader, In: "header", Description: originDescription, Schema: text})
	}
	for _, p := range op.query {
		specs = append(specs, parameterSpec{Name: p.name, In: "query", Description: p.description, Schema: text})
	}
	return specs
}
