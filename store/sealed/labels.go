package sealed

import (
	"encoding/base64"
	"slices"

	"golang.org/x/crypto/blake2b"

	"github.com/idem/idem/store"
)

const (
	hashSize = 16
	// hashMark starts a label that is a hash.
	hashMark = "#"
)

// privateLabels returns the labels that may name a person or a business, in the
// order in which a sealed body holds them.
func privateLabels(l *store.Labels) [3]*string { return [...]*string{&l.Merchant, &l.Route, &l.Caller} }

// hashLabels replaces each private label that is set with its keyed hash.
func (k *key) hashLabels(l *store.Labels) {
	for i, label := range privateLabels(l) {
		if *label == "" {
			continue
		}
		hash, _ := blake2b.New(hashSize, k.labelKey[:]) // both sizes are valid
		// The same text gives another hash in each label.
		input := append([]byte{byte(i)}, *label...)
		hash.Write(input)
		*label = hashMark + base64.RawURLEncoding.EncodeToString(hash.Sum(input[:0]))
	}
}

// storedForms returns each way in which the store may hold these labels. The form
// that is written now comes first.
func (k *Keys) storedForms(labels store.Labels) []store.Labels {
	var forms []store.Labels
	add := func(form store.Labels) {
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	if k.inClear {
		add(labels)
	}
	for i := range k.keys {
		hashed := labels
		k.keys[i].hashLabels(&hashed)
		add(hashed)
	}
	add(labels)
	return forms
}
