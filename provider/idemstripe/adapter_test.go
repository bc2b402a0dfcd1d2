package idemstripe_test

import (
	"testing"

	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

func TestAdapter(t *testing.T) { adaptertest.Run(t, subjects.Stripe()) }
