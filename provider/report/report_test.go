package report_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider/idemadyen"
	"github.com/idem/idem/provider/idempaypal"
	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/provider/report"
)

const (
	header     = "provider_id,reference,type,amount,currency,date\n"
	semicolons = "Provider ID;Reference;Type;Amount;Currency;Date\n"
	adyen      = "Psp Reference,Merchant Reference,Modification Reference,Type,Creation Date,Gross Currency,Gross Debit (GC),Gross Credit (GC)\n"
	stripe     = "reporting_category,source_id,payment_intent_id,gross,currency,created_utc,customer_facing_amount,customer_facing_currency\n"
	paypal     = "CH,Transaction ID,Invoice ID,PayPal Reference ID,Transaction Event Code,Transaction Debit or Credit," +
		"Gross Transaction Amount,Gross Transaction Currency,Transaction Completion Date\n"
)

func read(text string) (rows []report.Row, err error) {
	file, err := report.Open(strings.NewReader(text),
		report.Plain(), new(idemstripe.Adapter).Report(), new(idemadyen.Adapter).Report(), new(idempaypal.Adapter).Report())
	if err != nil {
		return nil, err
	}
	for row, err := range file.Rows() {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func TestAmounts(t *testing.T) {
	for cells, want := range map[string]string{
		"12,5;eur": "12.50 EUR", "1.234,50;EUR": "1234.50 EUR", "1,234,567;JPY": "1234567 JPY", "1'234.50;CHF": "1234.50 CHF",
		"$1,234.50;USD": "1234.50 USD", "1 234,5 €;EUR": "1234.50 EUR", "1,23,456.00;INR": "123456.00 INR", "0,125;KWD": "0.125 KWD",
		"1200.00;JPY": "1200 JPY", "1 234;JPY": "1234 JPY", ".5;USD": "0.50 USD",
		// A later row settles these.
		"1,234;KWD;2027-03-15\nb;;payment;0,5;KWD": "1.234 KWD", "1,234;KWD;2027-03-15\nb;;payment;0.5;KWD": "1234.000 KWD",
	} {
		rows, err := read(semicolons + "a;;payment;" + cells + ";2027-03-15\n")
		require.NoError(t, err, cells)
		assert.Equal(t, want, rows[0].Money.String(), cells)
	}
}

func TestDates(t *testing.T) {
	for cell, want := range map[string]string{
		"2027-03-04": "2027-03-04T00:00:00Z", "2027/03/04 13:05:06 -0700": "2027-03-04T13:05:06-07:00", "4.3.2027 13:05": "2027-03-04T13:05:00Z",
		"3/14/27 12:05 am": "2027-03-14T00:05:00Z", "Thursday, March 4th, 2027": "2027-03-04T00:00:00Z", "04-Mar-27": "2027-03-04T00:00:00Z",
		"46450,5": "2027-03-04T12:00:00Z", "20270304": "2027-03-04T00:00:00Z", "2027-03-04 13:05:06 UTC": "2027-03-04T13:05:06Z",
		"03/04/2027\nb;;payment;1;USD;13/04/2027": "2027-04-03T00:00:00Z", "03/04/2027\nb;;payment;1;USD;04/13/2027": "2027-03-04T00:00:00Z",
	} {
		rows, err := read(semicolons + "a;;payment;1;USD;" + cell)
		require.NoError(t, err, cell)
		assert.Equal(t, want, rows[0].Time.Format(time.RFC3339), cell)
	}
}

func TestRowTypes(t *testing.T) {
	for file, want := range map[string]report.Type{
		adyen + "P,r,M,SecondChargeback,2027-03-04,EUR,5,":          report.Chargeback,
		adyen + "P,r,M,ChargebackReversed,2027-03-04,EUR,,5":        report.ChargebackReturned,
		adyen + "P,r,M,SettledExternallyWithInfo,2027-03-04,EUR,,5": report.Payment,
		adyen + ",,,DepositCorrection,2027-03-04,,,":                report.Other,
		paypal + "SB,T,r,P,T1201,DR,500,EUR,2027/03/04":             report.Chargeback,
		paypal + "SB,T,r,P,T1202,CR,500,EUR,2027/03/04":             report.ChargebackReturned,
		paypal + "SB,T,r,,T0006,DR,500,EUR,2027/03/04":              report.Other,
		paypal + "SB,T,r,P,T1205,CR,500,EUR,2027/03/04":             report.Other,
		paypal + "SB,T,r,P,T1207,DR,500,EUR,2027/03/04":             report.Chargeback,
		paypal + "SB,T,r,P,T1207,CR,500,EUR,2027/03/04":             report.Other,
		stripe + "dispute,dp_1,pi_1,0.00,usd,2027-03-04,10,usd":     report.Other,
		stripe + "dispute,dp_1,pi_1,-10.00,usd,2027-03-04,10,usd":   report.Chargeback,
		paypal + "SB,T,r,P,T1106,DR,500,EUR,2027/03/04":             report.Chargeback,
		header + "a,,chargeback,1,USD,2027-03-04":                   report.Chargeback,
		header + "a,,chargeback_returned,1,USD,2027-03-04":          report.ChargebackReturned,
		header + "a,,reversal,1,USD,2027-03-04":                     report.Reversal,
		header + header:                                             report.Heading,
		header + "Total: 12.50":                                     report.Heading,
		adyen + ",,,,Grand total,,,5":                               report.Heading,
		header + "total,,payment,1,USD,2027-03-04":                  report.Payment,
	} {
		rows, err := read(file)
		require.NoError(t, err, file)
		assert.Equal(t, want, rows[0].Type, file)
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                             "the file is empty",
		"PK\x03\x04\x00":               "save it as CSV",
		"a,b\n1,2":                     "no line is the header of the plain CSV",
		"March\nprovider_id,type,date": "line 2: the header lacks reference, amount, currency",
		"amount," + header + "1,a,,payment,2,USD,2027-03-04":                    "line 1: the header has two columns named amount",
		"March\n\n" + semicolons + "\na;;payment;1,234;USD;2027-03-04":          `line 5: amount "1,234" could have decimals or thousands`,
		header + "a,,payment,1.000,JPY,2027-03-04":                              `line 2: amount "1.000" could have`,
		header + "a,,payment,1,USD,03/04/2027":                                  `line 2: date "03/04/2027" could have the day or the month first`,
		header + "a,,payment,1,USD,2027-02-30":                                  `line 2: date "2027-02-30" is not a date`,
		header + "a,,payment,12,50,USD,2027-03-04":                              "line 2: the row has 7 cells",
		header + "a,,payment,1.5,JPY,2027-03-04":                                "more decimals than JPY",
		header + "a,,payment,1.2.3,USD,2027-03-04":                              "is not an amount",
		header + "a,,payment,1E+5,USD,2027-03-04":                               "has an exponent",
		semicolons + "a;;payment;1\xa0234,56;USD;2027-03-04":                    "save the file as CSV in UTF-8",
		header + "a,,payment,NaN,USD,2027-03-04":                                "is not an amount",
		header + "a,,refund,-1,USD,2027-03-04":                                  "is not above zero",
		header + "a,,sale,1,USD,2027-03-04":                                     `type "sale" is not`,
		header + "a,,payment,1,US,2027-03-04":                                   "is not an ISO 4217 currency",
		header + "a,,payment,1,USD":                                             "line 2: date is empty",
		header + "\"a,,payment,1,USD,2027-03-04\nb,,payment,1,USD,2027-03-04":   "line 2: extraneous or missing",
		header + "\"" + strings.Repeat("a,,payment,1,USD,2027-03-04\n", 50_000): "line 2: the row is over 1 MiB",
		"a,,reversal,1,USD,2027-03-04\n" + header:                               "line 1: the row is above the header",
		stripe + "dispute,dp_1,pi_1,10,usd,2027-03-04":                          `line 2: gross "10" has the wrong sign`,
		adyen + "P,r,M,Chargeback,2027-03-04,EUR,-5,":                           `"-5" is below zero`,
		adyen + "P,r,M,Settled,2027-03-04,EUR,5,":                               "line 2: Gross Credit (GC) is empty",
		paypal + "SB,T,r,,T0006,CR,5.25,EUR,2027/03/04":                         "is not a whole number of hundredths",
	} {
		_, err := read(file)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(header + "a,b,payment,\"1,234.50\",USD,2027-03-04T10:00:00Z\n")
	f.Add(semicolons + "8,8E+15;b;reversal;1,234;KWD;3/4/27 1:05 PM\r\n")
	f.Add(adyen + "P,r,M,Chargeback,4 Mar 2027,EUR,(5),")
	f.Add(paypal + "SB,T,r,P,T1107,DR,1.000,JPY,2027/03/04 10:00:00 -0700")
	f.Fuzz(func(t *testing.T, file string) {
		rows, err := read(file)
		if err != nil {
			require.IsType(t, &report.Error{}, err)
		}
		line := 0
		for _, row := range rows {
			require.Greater(t, row.Line, line)
			if line = row.Line; row.Type.Moves() {
				require.Positive(t, row.Money.Amount)
				require.False(t, row.Time.IsZero())
			}
		}
	})
}
