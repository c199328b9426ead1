package redact_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gcops/gcops/ops/redact"
)

const pem = "-----BEGIN PRIVATE KEY-----\nMARK\n-----END PRIVATE KEY-----\n"

// Each text holds a secret, and something that must stay readable.
var leaks = map[string]string{
	`{"name":"root","password":"MARK"}`:                                             "root",
	`{"rootPassword":"a \"quoted\" MARK","tier":"small"}`:                           "small",
	`{"name":"projects/1/secrets/db/versions/2","payload":{"data":"MARK"}}`:         "secrets/db/versions/2",
	`{"plaintext":"MARK","verified":true}`:                                          "true",
	`{"privateKeyData":"MARK","keyAlgorithm":"RSA"}`:                                "RSA",
	`{"containers":[{"env":[{"name":"COLOUR","value":"MARK"}],"image":"app"}]}`:     "COLOUR",
	`{"steps":[{"env":["A=MARK"],"args":["-p","MARK"],"name":"docker"}]}`:           "docker",
	`{"substitutions":{"_DB":"MARK"}}`:                                              "_DB",
	`{"serviceConfig":{"environmentVariables":{"DB":"MARK"}}}`:                      "DB",
	`{"items":[{"key":"db-password","value":"MARK"},{"key":"role","value":"web"}]}`: "web",
	`{"items":[{"key":"startup-script","value":"MARK"}]}`:                           "startup",
	`{"sharedSecret":"MARK","peerIp":"203.0.113.1"}`:                                "203.0.113.1",
	`{"diskEncryptionKey":{"rawKey":"MARK","kmsKeyName":"projects/1/keyRings/r"}}`:  "keyRings/r",
	`{"httpTarget":{"headers":{"X-Own":"MARK"},"uri":"https://a/?sig=MARK&b=c"}}`:   "b=c",
	`{"description":"{\"client_secret\":\"MARK\",\"client_id\":\"seven\"}"}`:        "seven",
	`{"note":"postgres://app:MARK@db/shop"}`:                                        "@db/shop",
	`{"note":"eyJhbGciOiJSUzI1NiJ9.MARK.x"}`:                                        "note",
	`{"note":"` + strings.ReplaceAll(pem, "\n", `\n`) + `after"}`:                   "after",
	`{"tier":"small","password":"MARK`:                                              "small",
	`GET https://a/b?alt=json&access_token=MARK&pageToken=next: 200 OK`:             "pageToken=next",
	`https://a/o?name=report&upload_id=MARK`:                                        "name=report",
	`https://a/b?key=MARK`:                                                          "a/b",
	`https://a/o?X-Goog-Signature=MARK&upload=1`:                                    "upload=1",
	`grant_type=refresh_token&refresh_token=MARK`:                                   "grant_type=refresh_token",
	`export DB_PASS='two MARK' && run`:                                              "&& run",
	`--password=MARK is wrong`:                                                      "is wrong",
	`saw Bearer 1.MARK there`:                                                       "there",
	`project ya29.MARK is unknown`:                                                  "is unknown",
	fmt.Sprintf("%q is too much", `{"private_key_id":"MARK","type":"account"}`):     "is too much",
	"cut " + pem[:34]: "cut",
	strings.Repeat(`{"a":`, 500) + `"MARK"` + strings.Repeat("}", 500): `"a"`,
}

func TestSecretsGoAndTheRestStays(t *testing.T) {
	for text, kept := range leaks {
		clean := redact.Text(text)
		if strings.Contains(clean, "MARK") || !strings.Contains(clean, kept) || json.Valid([]byte(text)) && !json.Valid([]byte(clean)) {
			t.Errorf("%s became %s", text, clean)
		}
		if again := redact.Text(clean); again != clean {
			t.Errorf("%s became %s the second time", clean, again)
		}
		if !slices.ContainsFunc(redact.Secrets(text), func(secret string) bool { return strings.Contains(secret, "MARK") }) {
			t.Errorf("%s: the secret is not among %q", text, redact.Secrets(text))
		}
	}
}

func TestAKeyInBase64IsHidden(t *testing.T) {
	for _, key := range []string{pem, "{\n  \"type\": \"service_account\"}", "{\r\n  \"type\": \"service_account\"}", `{"type":"service_account"}`} {
		if clean := redact.Text("got " + base64.StdEncoding.EncodeToString([]byte(key))); clean != "got "+redact.Hidden {
			t.Errorf("%q became %s", key, clean)
		}
	}
}

func TestOrdinaryTextIsUnchanged(t *testing.T) {
	for _, text := range []string{
		"{\n  \"namedPorts\": [{\"name\": \"http\", \"port\": 80}], \"fingerprint\": \"42WmSpB8rSM=\", \"nextPageToken\": \"abc\"\n}",
		"run `gcops auth activate-service-account --key-file=FILE`, or give --secret=NAME as KEY=VALUE",
		"cannot sign in with the key: the token has expired",
		"POST http://127.0.0.1:8080/v1/projects/-/serviceAccounts/a@b.com:generateAccessToken",
		"Basic authentication is off",
	} {
		if clean := redact.Text(text); clean != text {
			t.Errorf("%s became %s", text, clean)
		}
	}
}

func TestMethodsThatCarrySecrets(t *testing.T) {
	for address, want := range map[string]bool{
		"secrets/db/versions/1:access": true, "secrets/db:addVersion": true, "cryptoKeys/k:decrypt": true, "versions/1:asymmetricSign": true,
		"serviceAccounts/a:signJwt": true, "serviceAccounts/a:generateIdToken": true, "serviceAccounts/a/keys": true, "o/file?alt=media": true,
		"secrets/db": false, "secrets/db:setIamPolicy": false, "instances/web/setLabels": false,
	} {
		if redact.CarriesSecrets("https://example.com/v1/"+address) != want {
			t.Errorf("%s: want %t", address, want)
		}
	}
}

func FuzzAPasswordIsHiddenBesideAnything(f *testing.F) {
	for text := range leaks {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		body, _ := json.Marshal(map[string]string{"note": text, "password": "PLANTED" + text})
		if clean := redact.Text(string(body)); !json.Valid([]byte(clean)) || strings.Contains(clean, `"password":"PLANTED`) {
			t.Errorf("%s became %s", body, clean)
		}
	})
}
