package idemadyen

import (
	"net/http"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/internal/errorcode"
)

const (
	codeInProgress  = "704"
	codeRateLimited = "705"
)

// errorOutcomes lacks the generic code 000, whose causes only the HTTP status and the type tell apart.
var errorOutcomes = errorcode.NewTable(map[provider.Outcome]string{
	// Adyen refused the call before any money could move. It sends some of these with HTTP 500.
	provider.Rejected: requestCodes + accountCodes + " " + codeRateLimited,
	// Something failed inside Adyen or a third party, or an earlier call has used the request's session or key.
	provider.Unknown: `
		106 136 600 601 602 603 604 605 606 607 608 609 690 691 692 693 694 695 701 703 704 804 903 904 5_601 5_608 5_610 5_611 5_612
		5_613 5_614 5_615 15_012 15_024`,
})

// requestCodes name something that is missing, wrong or not allowed in the request.
const requestCodes = `
	010 100 101 102 103 104 105 108 109 110 111 112 113 114 115 116 117 118 119 120 121 122 124 125 126 127 128 129 130 131 132 133
	134 135 137 138 139 140 141 142 143 144 145 146 147 148 149 150 151 152 153 154 155 156 157 158 159 160 161 162 163 164 165 166
	167 168 170 171 172 174 175 180 181 182 183 184 185 186 187 188 189 190 191 192 193 194 195 196 198 200 203 205 217 218 700 702
	800 801 802 803 805 806 807 820 901 902 906 908 912 916 918 919 920 921_1 921_2 922 926 927 928 929 930 931 963 964 965 1000
	1001 1002 2000 5_001 5_002 5_003 5_006 5_008 5_202 5_206 5_208 5_602 5_603 5_604 5_606 5_607 5_609 14_002 14_003 14_004 14_005
	14_006 14_007 14_008 14_010 14_011 14_012 14_013 14_014 14_015 14_016 14_017 14_018 14_019 14_020 14_021 14_022 14_023 14_024
	14_026 14_027 14_028 14_029 14_030 14_031 14_032 14_033 14_034 14_035 14_036 14_037 14_0378 14_0379 14_0380 14_0381 14_0382
	14_0383 14_0384 14_0385 14_0392 14_0425 14_0426 14_0427 14_0428 14_0430 14_0431 14_0432 15_001 15_002 15_003 15_004 15_005
	15_006 15_007 15_009 15_010 15_011 15_013 15_014 15_015 15_016 15_017 15_018 15_019 15_020 15_021 15_022 15_023 29_001 29_100`

// accountCodes say that the account is not set up for the payment's method, brand or currency.
const accountCodes = `
	107 173 199 905 905_1 905_2 905_3 905_4 905_5 905_6 907 923 950 951 952 953 954 955 956 957 958 959 960 961 962 966 967 5_004
	5_005 5_007 5_605 15_008`

// errorOutcome reads any reply but a 2xx.
func (r *reply) errorOutcome(status int, transient bool) provider.Outcome {
	code := r.ErrorCode
	isBadRequest := status == http.StatusBadRequest || status == http.StatusUnprocessableEntity
	switch {
	case code == codeInProgress && transient:
		return provider.InProgress
	case code == "", errorOutcomes[code] == provider.Unknown:
		// A 422 with no code may be a 704, whose first call only a webhook will tell of.
		return provider.Unknown
	case status == http.StatusUnauthorized, status == http.StatusForbidden, status == http.StatusTooManyRequests,
		status/100 == 4 && code == codeRateLimited:
		return provider.Rejected
	case (isBadRequest || status == http.StatusInternalServerError) && errorOutcomes[code] == provider.Rejected:
		return provider.Rejected
	case isBadRequest && r.ErrorType == "validation":
		// Each payment method has validation codes of its own, and here both the status and the type say what this one is.
		return provider.Rejected
	default:
		return provider.Unknown
	}
}
