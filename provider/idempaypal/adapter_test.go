package idempaypal_test

import (
	"testing"

	"github.com/idem/idem/internal/subjects"
	"github.com/idem/idem/provider/adaptertest"
)

func TestAdapter(t *testing.T) { adaptertest.Run(t, subjects.PayPal()) }
