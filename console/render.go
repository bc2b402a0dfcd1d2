package console

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/idem/idem/admin"
)

//go:embed assets
var assets embed.FS

func (c *console) parseTemplates() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"link":       c.link,
		"filterLink": c.filterLink,
		"capital":    capital,
		"kindTitle":  kindTitle,
		"pretty":     pretty,
		"plural":     plural,
		"words":      func(name any) string { return words(fmt.Sprint(name)) },
		"tone":       func(word any) string { return tones[fmt.Sprint(word)] },
		"badges":     badgesOf,
		"amount":     amountOf,
		"conditions": describeFilter,
		"steps":      stepsOf,
		"money":      admin.FormatMoney,
		"minor":      formatMinor,
		"age":        humanize.Time,
		"utc":        utc,
		"text":       func(data []byte) string { return string(data) },
		"comma":      humanize.Comma,
		"hint":       func() string { return admin.SearchHint },
		"maxReason":  func() int { return admin.MaxReason },
	}).ParseFS(assets, "assets/*.html"))
}

func words(name string) string { return strings.ReplaceAll(name, "_", " ") }

// kindTitle names the list of a kind, or of all kinds if that is empty.
func kindTitle(kind admin.Kind) string {
	switch kind {
	case "":
		return "All records"
	case admin.Observed:
		return "Observed"
	default:
		return capital(string(kind)) + "s"
	}
}

func utc(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04:05 UTC") }

func plural(n int64, noun any) string {
	if n == 1 {
		return fmt.Sprint("1 ", noun)
	}
	return fmt.Sprint(humanize.Comma(n), " ", noun, "s")
}

func formatMinor(amount int64, currency string) string {
	return admin.FormatMoney(admin.Money{Amount: amount, Currency: currency})
}

// capital starts a sentence, unless its first word is a name such as payment.succeeded.
func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); size == 0 || strings.ContainsAny(word, "._") {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Kinds lists the kinds of record that the application has.
func (c *console) Kinds() []admin.Kind { return c.records.Kinds() }

// CanSignOut is false where the login is not the console's.
func (v *visit) CanSignOut() bool { return v.auth != nil && v.Operator != "" }

// render sends a whole page or nothing.
func (v *visit) render(name, title string, content any) error {
	v.Title = title
	var out bytes.Buffer
	if err := v.templates.ExecuteTemplate(&out, name+".html", struct {
		V    *visit
		Page any
	}{v, content}); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(v.status)
	_, _ = out.WriteTo(v.w) // it fails only if the client has gone
	return nil
}
