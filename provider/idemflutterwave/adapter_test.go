package idemflutterwave_test

import (
	"testing"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

func TestAdapter(t *testing.T) { adaptertest.Run(t, subjects.Flutterwave()) }

func TestAdapterWhereCommentsShow(t *testing.T) {
	subject := subjects.Flutterwave()
	subject.BlindRefunds, subject.Declines.Instrument = false, flutterwavesim.DeclinesWith400
	subject.Simulator = func() sim.Simulator {
		flutterwave := flutterwavesim.New()
		flutterwave.EchoComments = true
		flutterwave.RequireRedirectURL = true
		return flutterwave
	}
	adaptertest.Run(t, subject)
}
