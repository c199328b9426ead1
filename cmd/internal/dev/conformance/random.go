package conformance

import "regexp"

// stagedName is the random part of an uploaded source's name: a build's, or a function's.
var stagedName = regexp.MustCompile(`\b\d{10}\.\d+-[0-9a-f]{32}|-[a-z]{12}\.zip`)

// randomWords are what a client makes up in each run. What the first group matches is kept.
var randomWords = []*regexp.Regexp{
	regexp.MustCompile(`(client\.knative\.dev/nonce"?: ?"?)[a-z_]{10,11}\b`),
	regexp.MustCompile(`(\bshop-0000[3-9]-)[a-z]{3}\b`), // a new revision of the fake's service shop
	regexp.MustCompile(`(\btls-)[a-z]{3}-[a-z]{3}\b`),   // the volume of the fake's secret tls
}

func withoutRandomWords(text string) string {
	for _, word := range randomWords {
		text = word.ReplaceAllString(text, "${1}RANDOM")
	}
	return stagedName.ReplaceAllString(text, "STAGED")
}
