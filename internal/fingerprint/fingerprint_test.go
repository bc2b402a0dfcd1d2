package fingerprint

import (
	"encoding/hex"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	jsonType = "application/json"
	formType = "application/x-www-form-urlencoded"
)

type message struct {
	target, media, body string
	header              http.Header
}

func (m message) subject(t require.TestingT, fields Fields) *Subject {
	rules, err := Compile(fields)
	require.NoError(t, err)
	if m.target == "" {
		m.target = "/pay"
	}
	r := httptest.NewRequest(http.MethodPost, m.target, nil)
	if m.header != nil {
		r.Header = m.header.Clone()
	}
	r.Header.Add("Content-Type", m.media)
	return &Subject{Rules: &rules, Request: r, Body: []byte(m.body)}
}

func (m message) sum(t require.TestingT, fields Fields) Sum {
	sum, err := m.subject(t, fields).Sum()
	require.NoError(t, err)
	return sum
}

func asJSON(body string) message { return message{media: jsonType, body: body} }
func asForm(body string) message { return message{media: formType, body: body} }
func at(target string) message   { return message{target: target} }

// asParts takes each part as "disposition parameters|content".
func asParts(boundary string, parts ...string) message {
	var body strings.Builder
	for _, part := range parts {
		params, content, _ := strings.Cut(part, "|")
		body.WriteString("--" + boundary + "\r\nContent-Disposition: form-data; " + params + "\r\n\r\n" + content + "\r\n")
	}
	return message{media: "multipart/form-data; boundary=" + boundary, body: body.String() + "--" + boundary + "--\r\n"}
}

func cut(m message, n int) message {
	m.body = m.body[:len(m.body)-n]
	return m
}

type pair struct {
	a, b   message
	fields Fields
}

func TestSameMeaning(t *testing.T) {
	long := strings.Repeat("x", 2*maxInline)
	for name, p := range map[string]pair{
		"member order":    {a: asJSON(`{"a":1,"b":{"c":[1,{"d":1,"e":2}],"f":0}}`), b: asJSON(`{"b":{"f":0,"c":[1,{"e":2,"d":1}]},"a":1}`)},
		"long members":    {a: asJSON(`{"long-name-1":"` + long + `","long-name-2":2}`), b: asJSON(`{"long-name-2":2,"long-name-1":"` + long + `"}`)},
		"white space":     {a: asJSON(`{"a":[1,2]}`), b: asJSON(" {\r\n\t\"a\" : [ 1 , 2 ] }\n")},
		"escapes":         {a: asJSON(`{"é/":"<😀\n"}`), b: asJSON(`{"\u00E9\/":"\u003c\ud83d\ude00\u000a"}`)},
		"charset":         {a: asJSON(`{"a":1}`), b: message{media: "Application/JSON; charset=UTF-8", body: `{ "a":1}`}},
		"JSON suffix":     {a: message{media: "application/vnd.api+json", body: `[1]`}, b: message{media: "application/vnd.api+json", body: `[ 1 ]`}},
		"form":            {a: asForm("a=x+y&m[k]=1&m[l]=2"), b: asForm("m%5Bl%5D=2&m[k]=%31&a=x%20y&")},
		"one list entry":  {a: asForm("a[]=1&b=2"), b: asForm("b=2&a[]=1")},
		"query":           {a: at("/pay?a=1&b=2"), b: at("/pay?b=2&a=1")},
		"port":            {a: at("http://Shop.example:81/pay"), b: at("http://shop.example./pay")},
		"address":         {a: at("http://192.0.2.1/pay"), b: at("http://[2001:db8::1]:81/pay")},
		"boundary":        {a: asParts("x", `name="a"|1`, `name="f"; filename="r"|2`), b: asParts("y", `filename=r; name=f|2`, `name=a|1`)},
		"repeated parts":  {a: asParts("x", `name="f"|1`, `name="f"|2`), b: asParts("y", `name="f"|1`, `name="f"|2`)},
		"other header":    {a: message{header: http.Header{"X-Trace": {"1"}}}},
		"excluded":        {asJSON(`{"a":1,"m":{"at":1}}`), asJSON(`{"a":1,"m":{}}`), Fields{Exclude: []string{"m.at"}}},
		"excluded in all": {asJSON(`{"l":[{"at":1,"n":1}]}`), asJSON(`{"l":[{"at":2,"n":1}]}`), Fields{Exclude: []string{"l.at"}}},
		"excluded field":  {asForm("a=1&l[0][at]=1"), asForm("a=1&l[0][at]=2"), Fields{Exclude: []string{"l.at"}}},
		"excluded part":   {asParts("x", "name=a|1", "name=at|1"), asParts("x", "name=a|1"), Fields{Exclude: []string{"at"}}},
		"excluded query":  {at("/pay?a=1&t=1"), at("/pay?a=1&t=2"), Fields{ExcludeQuery: []string{"t"}}},
		"not included":    {asJSON(`{"m":{"a":1,"b":1},"c":1}`), asJSON(`{"m":{"a":1,"b":2}}`), Fields{Include: []string{"m.a"}}},
	} {
		assert.Equal(t, p.a.sum(t, p.fields), p.b.sum(t, p.fields), name)
	}
}

func TestOtherMeaning(t *testing.T) {
	amount := Fields{Include: []string{"amount"}}
	for name, p := range map[string]pair{
		"last digit":         {a: asJSON(`9007199254740993`), b: asJSON(`9007199254740992`)},
		"trailing zero":      {a: asJSON(`1.0`), b: asJSON(`1.00`)},
		"string or number":   {a: asJSON(`"1"`), b: asJSON(`1`)},
		"two numbers":        {a: asJSON(`[1,2]`), b: asJSON(`[12]`)},
		"array order":        {a: asJSON(`[1,2]`), b: asJSON(`[2,1]`)},
		"null or absent":     {a: asJSON(`{"a":null}`), b: asJSON(`{}`)},
		"name's case":        {a: asJSON(`{"a":1}`), b: asJSON(`{"A":1}`)},
		"repeated name":      {a: asJSON(`{"a":1,"\u0061":2}`), b: asJSON(`{"\u0061":2,"a":1}`)},
		"names by case":      {a: asJSON(`{"total_amount":1,"total_AMOUNT":2}`), b: asJSON(`{"total_AMOUNT":2,"total_amount":1}`)},
		"Kelvin sign":        {a: asJSON(`{"k":1,"\u212a":2}`), b: asJSON(`{"\u212a":2,"k":1}`)},
		"lone surrogates":    {a: asJSON(`"\ud800"`), b: asJSON(`"\ud801"`)},
		"bad UTF-8":          {a: asJSON("\"\xff\""), b: asJSON("\"\xfe\"")},
		"trailing data":      {a: asJSON(`{} 1`), b: asJSON(`{} 2`)},
		"broken":             {a: asJSON(`{"a":1`), b: asJSON(`{"a": 1`)},
		"media type":         {a: asJSON(`{}`), b: message{media: "text/plain", body: `{}`}},
		"media parameter":    {a: message{media: jsonType + ";v=1"}, b: message{media: jsonType + ";v=2"}},
		"other charset":      {a: message{media: jsonType + ";charset=utf-16", body: `[1]`}, b: message{media: jsonType + ";charset=utf-16", body: `[ 1]`}},
		"second media type":  {a: asJSON(`{}`), b: message{media: jsonType, body: `{}`, header: http.Header{"Content-Type": {formType}}}},
		"encoding":           {a: asJSON(`{}`), b: message{media: jsonType, body: `{}`, header: http.Header{"Content-Encoding": {"br"}}}},
		"host":               {a: at("http://a.example/pay"), b: at("http://b.example/pay")},
		"escaped slash":      {a: at("/a/b"), b: at("/a%2Fb")},
		"query or form":      {a: message{target: "/pay?a=1", media: formType}, b: asForm("a=1")},
		"repeated query":     {a: at("/pay?a=1&a=2"), b: at("/pay?a=2&a=1")},
		"fields by case":     {a: asForm("a=1&A=2"), b: asForm("A=2&a=1")},
		"field in a field":   {a: asForm("a=1&a[b]=2"), b: asForm("a[b]=2&a=1")},
		"appended entries":   {a: asForm("a[][x]=1&a[][y]=2"), b: asForm("a[][y]=2&a[][x]=1")},
		"null or empty":      {a: asForm("a"), b: asForm("a=")},
		"semicolon":          {a: asForm("a=1;b=2"), b: asForm("a=1%3Bb=2")},
		"bad escape":         {a: asForm("a=%zz"), b: asForm("a=%zy")},
		"file name":          {a: asParts("x", "name=f; filename=a|1"), b: asParts("x", "name=f; filename=b|1")},
		"repeated parts":     {a: asParts("x", "name=f|1", "name=f|2"), b: asParts("x", "name=f|2", "name=f|1")},
		"parts cut short":    {a: asParts("x", "name=a|1"), b: cut(asParts("x", "name=a|1"), 7)},
		"no parts":           {a: message{media: "multipart/form-data; boundary=x", body: "1\r\n--x--"}, b: message{media: "multipart/form-data; boundary=x", body: "2\r\n--x--"}},
		"method override":    {a: message{header: http.Header{"X-Http-Method-Override": {"DELETE"}}}},
		"named header":       {message{header: http.Header{"X-Account": {"1"}}}, message{}, Fields{Headers: []string{"x-account"}}},
		"included, by case":  {asJSON(`{"Amount":1,"id":1}`), asJSON(`{"Amount":2,"id":1}`), Fields{Include: []string{"amount", "id"}}},
		"included field":     {asForm("AMOUNT[value]=1&id=1"), asForm("AMOUNT[value]=2&id=1"), Fields{Include: []string{"amount", "id"}}},
		"included nothing":   {asJSON(`{"total":1}`), asJSON(`{"total":2}`), amount},
		"included no field":  {asForm("total=1"), asForm("total=2"), amount},
		"excluded elsewhere": {asJSON(`{"m":{"at":1}}`), asJSON(`{"m":{"at":2}}`), Fields{Exclude: []string{"at"}}},
	} {
		assert.NotEqual(t, p.a.sum(t, p.fields), p.b.sum(t, p.fields), name)
		assert.NotEqual(t, p.a.subject(t, p.fields).Exact(), p.b.subject(t, p.fields).Exact(), name)
	}
}

func TestDepthLimit(t *testing.T) {
	for depth, want := range map[int]error{MaxDepth: nil, MaxDepth + 1: ErrTooDeep, 100_000: ErrTooDeep} {
		_, err := asJSON(strings.Repeat(`{"a":`, depth)+"1"+strings.Repeat("}", depth)).subject(t, Fields{}).Sum()
		assert.ErrorIs(t, err, want, depth)
	}
}

// These values are in users' stores. If this test fails, retries of stored
// requests get 422.
func TestStoredFormat(t *testing.T) {
	large := asJSON(`{"b":"` + strings.Repeat(`\u00e9\"`, 200) + `","a":[true,1.50]}`)
	for want, m := range map[string]message{
		"018c89fa300e7e2623-24b275365cc94a68": large,
		"015bf1c608d050483b-573233f72ff1fd87": {target: "http://shop.example/pay?b=1&a", media: formType, body: "y=2&x=1"},
		"01e4986433494b0e3a-66aceb2373ca4e05": asParts("x", "name=b|1", "name=a; filename=f|2"),
		"018789bc8ee0600365-af892546ab2a5fdf": {media: "text/plain", body: "hello"},
	} {
		sum, exact := m.sum(t, Fields{}), m.subject(t, Fields{}).Exact()
		assert.Equal(t, want, hex.EncodeToString(sum[:9])+"-"+hex.EncodeToString(exact[:8]))
	}
}
