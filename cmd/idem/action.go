package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/user"
	"slices"
	"strconv"
	"strings"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/config"
)

// actionFlags are shared by the commands that change one record, or all that match a filter.
type actionFlags struct {
	bulkFlags
	ID      string `arg:"" optional:"" help:"The record's ID, or anything that idem show takes if it leaves no doubt."`
	Version string `placeholder:"V" help:"Refuse if the record has changed since idem show printed this version."`

	All bool `help:"Act on all records that match the filters, in place of one ID."`
	filterFlags
	AttentionReason admin.Reason `group:"Filters" placeholder:"REASON" help:"Only what needs attention for one reason, such as dead_letter."`
}

// check refuses flags that would have no effect.
func (f *actionFlags) check(status string) error {
	switch {
	case f.All == (f.ID != ""):
		return errors.New("give either an ID or --all")
	case f.All && f.Version != "":
		return errors.New("--version is for one record, and not for --all")
	case !f.All && f.filter(status, f.AttentionReason) != admin.Filter{}:
		return errors.New("a filter needs --all")
	}
	return nil
}

func operatorName(given string) string {
	if current, err := user.Current(); err == nil {
		return cmp.Or(given, current.Username)
	}
	return cmp.Or(given, "uid "+strconv.Itoa(os.Getuid()))
}

func (f *actionFlags) act(ctx context.Context, out io.Writer, need config.Need, do func(records *admin.Service, id string, version admin.Version) (admin.Record, error)) error {
	return f.withAdmin(ctx, need, func(records *admin.Service) error {
		version, err := admin.ParseVersion(f.Version)
		if err != nil {
			return err
		}
		record, err := f.target(ctx, records)
		if err == nil {
			record, err = do(records, record.ID, version)
		}
		switch {
		case err != nil:
			return err
		case f.JSON:
			return printJSON(out, "", &record, "\n")
		default:
			return printRecords(out, record)
		}
	})
}

// target is the one record that the argument names or, of several of one order, the one that needs
// attention. It never chooses between callers or merchants, nor with a version, which another record
// of the order may have too.
func (f *actionFlags) target(ctx context.Context, records *admin.Service) (admin.Record, error) {
	shown, err := records.Show(ctx, f.ID)
	if err != nil {
		return admin.Record{}, err
	}
	found := shown.Items
	if len(found) == 1 {
		return found[0], nil
	}
	var ids []string
	var waiting []admin.Record
	for _, r := range found {
		if r.Reason == "" {
			ids = append(ids, r.ID)
		} else {
			ids = slices.Insert(ids, 0, fmt.Sprintf("%s (%s)", r.ID, r.Reason))
			waiting = append(waiting, r)
		}
	}
	elsewhere := func(r admin.Record) bool {
		return r.Order == "" || r.Order != found[0].Order || r.Merchant != found[0].Merchant
	}
	if len(waiting) == 1 && f.Version == "" && !shown.More && !slices.ContainsFunc(found, elsewhere) {
		return waiting[0], nil
	}
	return admin.Record{}, fmt.Errorf("%w: %q names %d records, so give an ID, such as %s",
		admin.ErrRefused, f.ID, len(found), strings.Join(ids[:min(len(ids), 5)], " or "))
}
