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
		"link":    c.link,
		"capital": capital,
		"pretty":  pretty,
		"tone":    func(word any) string { return tones[fmt.Sprint(word)] },
		"words":   func(name any) string { return strings.ReplaceAll(fmt.Sprint(name), "_", " ") },
		"money":   admin.FormatMoney,
		"age":     humanize.Time,
		"utc":     func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04:05 UTC") },
		"text":    func(data []byte) string { return string(data) },
		"comma":   humanize.Comma,
		"hint":    func() string { return admin.SearchHint },
	}).ParseFS(assets, "assets/*.html"))
}

// tones colour statuses and reasons. Any other is grey.
var tones = map[string]string{
	"succeeded": "good", "done": "good", "authorized": "good",
	"in_progress": "busy", "pending": "busy", "requires_action": "busy", "running": "busy", "queued": "busy",
	"unknown": "warn", "stuck": "warn", "quarantined": "warn",
	"failed": "bad", "reversed": "bad", "dead_letter": "bad", "dead": "bad", "duplicate": "bad",
	"mismatched": "bad", "contradicted": "bad", "unreadable": "bad",
}

// capital starts a sentence, unless its first word is a name such as payment.succeeded.
func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); size == 0 || strings.ContainsAny(word, "._") {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// CanSignOut is false where the login is not the console's.
func (v *visit) CanSignOut() bool { return v.gate != nil && v.Operator != "" }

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
