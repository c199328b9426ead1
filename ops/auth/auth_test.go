package auth_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/opstest"
	"github.com/gcops/gcops/ops/rest"
)

// machine is a fake API and a home directory, which is also the working directory.
type machine struct {
	*testing.T
	fake  *opstest.Server
	env   host.Env
	flags config.Values
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	m := &machine{T: t, fake: opstest.New(t), env: host.Env{Dir: t.TempDir()}}
	var err error
	m.env.Vars, err = m.fake.Env(m.env.Dir)
	m.check(err)
	return m
}

func (m *machine) check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *machine) set(name, value string) { m.env.Vars = append(m.env.Vars, name+"="+value) }

func (m *machine) write(name, content string) string {
	m.check(os.MkdirAll(filepath.Dir(m.env.Path(name)), 0o700))
	m.check(os.WriteFile(m.env.Path(name), []byte(content), 0o700))
	return name
}

func (m *machine) open() *ops.Session {
	session, err := ops.Open(ops.Options{Env: m.env, Properties: m.flags, Policy: rest.Policy{Persistence: time.Second}})
	m.check(err)
	return session
}

func (m *machine) store(property config.Property, value string) {
	c := m.open().Config
	var key *auth.Key
	if property == config.Account {
		key, _ = auth.ParseKey(m.fake.Key(value))
	}
	edit, err := auth.Remember(c, config.Values{property: value}, key)
	m.check(err)
	m.check(c.Update(m.Context(), edit))
}

// wantAccount asks the fake whose token the identity gets.
func (m *machine) wantAccount(want string) {
	m.Helper()
	token, err := m.open().Identity.Token(m.Context())
	m.check(err)
	if got := m.fake.Principal(token.AccessToken); got != want {
		m.Errorf("signed in as %q, want %q", got, want)
	}
}

func (m *machine) wantFailure(phrases ...string) {
	m.Helper()
	_, err := m.open().Identity.Token(m.Context())
	message := fmt.Sprint(err)
	for _, phrase := range phrases {
		if !strings.Contains(message, phrase) {
			m.Errorf("the error lacks %q: %s", phrase, message)
		}
	}
	if strings.Contains(message, opstest.Marker) || strings.Contains(message, "MII") || strings.Contains(message, "eyJ") {
		m.Errorf("the error shows a secret: %s", message)
	}
}

// saved gives a text in each form that an editor or a shell leaves it in.
func saved(text string) map[string]string {
	windows := strings.ReplaceAll(text+"\n", "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(windows)
	return map[string]string{"plain": text, "spaced": "\n " + text + " \n", "CRLF": windows, "BOM": "\uFEFF" + windows, "UTF-16LE": little, "UTF-16BE": big}
}

func indented(key string) string {
	text, _ := json.MarshalIndent(json.RawMessage(key), "", "  ")
	return string(text)
}

func (m *machine) impersonatedKey(source, target string, delegates ...string) string {
	list, _ := json.Marshal(delegates)
	return fmt.Sprintf(`{"type": "impersonated_service_account", "source_credentials": %s, "delegates": %s,
		"service_account_impersonation_url": "%s/v1/projects/-/serviceAccounts/%s:generateAccessToken"}`, source, list, m.fake.URL, target)
}

func TestEveryTypeInEveryForm(t *testing.T) {
	m := newMachine(t)
	federation := m.fake.FederationKey(m.write("subject", opstest.SubjectToken))
	for _, kind := range []struct{ key, account string }{
		{m.fake.Key(opstest.Tester), opstest.Tester},
		{m.fake.UserKey(), opstest.User},
		{federation, opstest.Deployer},
		{strings.Replace(federation, "service_account_impersonation_url", "unused", 1), opstest.Federated},
		{m.impersonatedKey(m.fake.Key(opstest.Tester), opstest.Admin, "projects/-/serviceAccounts/"+opstest.Deployer), opstest.Admin},
		{m.impersonatedKey(federation, opstest.Admin), opstest.Admin},
	} {
		values := []string{kind.key, m.write("key.json", kind.key), "~/key.json", m.env.Path("key.json")}
		for form, text := range saved(indented(kind.key)) {
			if values = append(values, m.write(form, text)); !strings.HasPrefix(form, "UTF-16") {
				values = append(values, text)
			}
		}
		for _, value := range values {
			m.set("GOOGLE_CREDENTIALS", value)
			m.wantAccount(kind.account)
		}
	}
}

func TestTokenFilesAsTheyAreSaved(t *testing.T) {
	m := newMachine(t)
	plain := m.fake.FederationKey("sub/token")
	for key, content := range map[string]string{
		plain: opstest.SubjectToken,
		strings.Replace(plain, `"file"`, `"format": {"type": "json", "subject_token_field_name": "a.b"}, "file"`, 1): `{"a.b": "` + opstest.SubjectToken + `"}`,
	} {
		m.set("GOOGLE_CREDENTIALS", key)
		for _, text := range saved(content) {
			m.write("sub/token", text)
			m.wantAccount(opstest.Deployer)
		}
		m.write("sub/token", "\r\n")
		m.wantFailure("GOOGLE_CREDENTIALS", "holds no token")
	}
	m.set("CLOUDSDK_AUTH_ACCESS_TOKEN_FILE", "access")
	for _, text := range saved(m.fake.Token(opstest.User)) {
		m.write("access", text)
		m.wantAccount(opstest.User)
	}
}

// Each source is added in turn, weakest first, and must beat all before it.
func TestCredentialsRank(t *testing.T) {
	m := newMachine(t)
	key, token := m.fake.Key, m.fake.Token
	m.wantFailure("found no credentials", "GOOGLE_CREDENTIALS")
	m.fake.ServeMetadata()
	m.wantAccount(opstest.Machine)
	for i, add := range []func(account string){
		func(account string) { m.write("gcloud/application_default_credentials.json", key(account)) },
		func(account string) {
			m.write("gcloud/configurations/config_default", "[core]\naccount = "+account)
			m.write("gcloud/legacy_credentials/"+account+"/adc.json", key(account))
		},
		func(account string) { m.set("GOOGLE_APPLICATION_CREDENTIALS", m.write("adc.json", key(account))) },
		func(account string) { m.set("GCLOUD_KEYFILE_JSON", key(account)) },
		func(account string) { m.set("GOOGLE_CLOUD_KEYFILE_JSON", key(account)) },
		func(account string) { m.set("GOOGLE_CREDENTIALS", key(account)) },
		func(account string) { m.set("GOOGLE_OAUTH_ACCESS_TOKEN", token(account)) },
		func(account string) { m.store(config.Account, account) },
		func(account string) {
			m.write("gcloud/legacy_credentials/"+account+"/adc.json", key(account))
			m.set("CLOUDSDK_CORE_ACCOUNT", account)
		},
		func(account string) {
			m.set("CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE", m.write("override.json", key(account)))
		},
		func(account string) { m.set("CLOUDSDK_AUTH_ACCESS_TOKEN_FILE", m.write("token", token(account))) },
		func(account string) { m.set("CLOUDSDK_AUTH_ACCESS_TOKEN", token(account)) },
		func(account string) {
			m.write("gcloud/legacy_credentials/"+account+"/adc.json", key(account))
			m.flags = config.Values{config.Account: account}
		},
		func(account string) { m.flags[config.AccessTokenFile] = m.write("flag-token", token(account)) },
	} {
		account := fmt.Sprintf("rank-%d@example.com", i)
		add(account)
		m.wantAccount(account)
	}
}

func TestDefaultsRank(t *testing.T) {
	for property, variables := range map[config.Property][]string{
		config.Project: {"GCLOUD_PROJECT", "GOOGLE_CLOUD_PROJECT", "GOOGLE_PROJECT"},
		config.Region:  {"GCLOUD_REGION", "GOOGLE_REGION"},
		config.Zone:    {"GCLOUD_ZONE", "GOOGLE_ZONE"},
	} {
		m := newMachine(t)
		section, name := property.Split()
		sources := []func(string){func(value string) {
			m.write("gcloud/active_config", "work\n")
			m.write("gcloud/configurations/config_work", fmt.Sprintf("[%s]\r\n%s = %s\r\n", section, name, value))
		}}
		for _, variable := range variables {
			sources = append(sources, func(value string) { m.set(variable, value) })
		}
		for i, add := range append(sources,
			func(value string) { m.store(property, value); m.set(property.Variable(), "") }, // empty is unset
			func(value string) { m.set(property.Variable(), value) },
			func(value string) { m.flags = config.Values{property: value} },
		) {
			want := fmt.Sprint("rank-", i)
			if add(want); m.open().Config.Get(property) != want {
				t.Errorf("%s is %q, want %q", property, m.open().Config.Get(property), want)
			}
		}
	}
}

func TestProjectOfTheCredentials(t *testing.T) {
	m := newMachine(t)
	m.fake.ServeMetadata()
	for key, want := range map[string]string{
		"": opstest.Project,
		strings.Replace(m.fake.Key(opstest.Tester), `"demo"`, `"keys"`, 1): "keys",
		m.fake.UserKey(): "", // and not the machine's
	} {
		m.set("GOOGLE_CREDENTIALS", key)
		if got, err := m.open().Project(t.Context()); got != want || (err != nil) != (want == "") {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestBrokenKeysNameTheCauseAndNeverFallBack(t *testing.T) {
	m := newMachine(t)
	m.fake.ServeMetadata()
	key := m.fake.Key(opstest.Tester)
	body := strings.Index(key, "MII")
	for value, cause := range map[string]string{
		key[:len(key)/2]: "cut short",
		base64.StdEncoding.EncodeToString([]byte(key)):              "base64",
		strings.ReplaceAll(key, `\n`, "\n"):                         "real newline",
		strings.ReplaceAll(key, `\n`, `\\n`):                        "private_key is missing or damaged",
		key[:body] + "AAAA" + key[body+4:]:                          "private_key is damaged",
		strings.ReplaceAll(key, `"`, ""):                            "not valid JSON",
		fmt.Sprintf("%q", key):                                      "wrapped in quotes",
		key + key:                                                   "more text after",
		key[1:]:                                                     "neither JSON nor a file",
		"missing.json":                                              "neither JSON nor a file",
		m.write("empty.json", ""):                                   "empty",
		m.write("big.json", key+strings.Repeat(" ", 1<<20)):         "limit of 1 MiB",
		"{" + strings.Repeat(" ", 1<<20) + key[1:]:                  "limit of 1 MiB",
		strings.Replace(key, "service_account", opstest.Marker, 1):  "its type is none of",
		strings.Replace(m.fake.UserKey(), "refresh-", "stale-", 1):  "invalid_grant",
		m.fake.FederationKey("no-such-token"):                       "credential_source",
		m.fake.FederationKey(m.write("old", "old-"+opstest.Marker)): "invalid_grant",
	} {
		m.set("GOOGLE_CREDENTIALS", value)
		m.wantFailure("GOOGLE_CREDENTIALS", cause)
	}
	if requests := m.fake.Requests("metadata"); len(requests) > 0 {
		t.Error("fell back to the metadata server")
	}
}

func TestImpersonation(t *testing.T) {
	m := newMachine(t)
	m.set("GOOGLE_OAUTH_ACCESS_TOKEN", m.fake.Token(opstest.Tester))
	m.set("GOOGLE_IMPERSONATE_SERVICE_ACCOUNT", opstest.Deployer)
	m.wantAccount(opstest.Deployer)
	m.set("CLOUDSDK_AUTH_IMPERSONATE_SERVICE_ACCOUNT", opstest.Deployer+", "+opstest.Admin)
	m.wantAccount(opstest.Admin)
	m.flags = config.Values{config.Impersonate: ""}
	m.wantAccount(opstest.Tester)
	m.flags[config.Impersonate] = opstest.Admin
	m.wantFailure("cannot impersonate "+opstest.Admin, "serviceAccountTokenCreator")
}

func TestNoHomeAndNothingWritten(t *testing.T) {
	m := newMachine(t)
	m.set("GOOGLE_CREDENTIALS", m.fake.Key(opstest.Tester))
	m.wantAccount(opstest.Tester)
	if entries, _ := os.ReadDir(m.env.Dir); len(entries) > 0 {
		t.Errorf("signing in wrote %v", entries)
	}
	m.set("CLOUDSDK_CONFIG", "")
	for _, home := range []string{"", os.DevNull, m.env.Path("absent")} {
		m.set("HOME", home)
		m.wantAccount(opstest.Tester)
	}
}

func TestAProgramRunsOnlyWithTheOptIn(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	m := newMachine(t)
	answer := func(json string) {
		m.write("supply", "#!/bin/sh\necho $GOOGLE_EXTERNAL_ACCOUNT_IMPERSONATED_EMAIL $1 > ran\necho '"+json+"'")
	}
	answer(`{"version": 1, "success": true, "id_token": "` + opstest.SubjectToken + `"}`)
	m.set("GOOGLE_CREDENTIALS", strings.Replace(m.fake.FederationKey("X"), `"file":"X"`, `"executable": {"command": "./supply word"}`, 1))
	t.Setenv("GOOGLE_EXTERNAL_ACCOUNT_ALLOW_EXECUTABLES", "1") // the process's own is not the script's
	m.wantFailure("GOOGLE_EXTERNAL_ACCOUNT_ALLOW_EXECUTABLES=1")
	if _, err := os.Stat(m.env.Path("ran")); err == nil {
		t.Error("the program ran")
	}

	m.set("GOOGLE_EXTERNAL_ACCOUNT_ALLOW_EXECUTABLES", "1")
	m.wantAccount(opstest.Deployer)
	if saw, _ := os.ReadFile(m.env.Path("ran")); string(saw) != opstest.Deployer+" word\n" {
		t.Errorf("the program saw %q", saw)
	}
	answer(`{"version": 1, "success": true, "expiration_time": 1, "id_token": "` + opstest.SubjectToken + `"}`)
	m.wantFailure("has expired")
	answer(`{"version": 1, "success": false, "code": "401", "message": "denied"}`)
	m.wantFailure("401: denied")
	answer(opstest.SubjectToken)
	m.wantFailure("no version 1 answer")
}

func TestIdentityTokens(t *testing.T) {
	m := newMachine(t)
	m.fake.ServeMetadata()
	for _, each := range []struct {
		key     string
		options auth.IDTokenOptions
		email   string
	}{
		{"", auth.IDTokenOptions{Audience: "a", Format: "full", IncludeLicense: true}, opstest.Machine},
		{m.fake.UserKey(), auth.IDTokenOptions{}, opstest.User},
		{m.fake.FederationKey(m.write("subject", opstest.SubjectToken)), auth.IDTokenOptions{Audience: "a", IncludeEmail: true}, opstest.Deployer},
	} {
		m.set("GOOGLE_CREDENTIALS", each.key)
		token, err := m.open().Identity.IDToken(t.Context(), each.options)
		m.check(err)
		if claims, _ := base64.RawURLEncoding.DecodeString(strings.Split(token, ".")[1]); !strings.Contains(string(claims), each.email) {
			t.Errorf("%s is not for %s", claims, each.email)
		}
	}
	if !slices.ContainsFunc(m.fake.Requests("metadata"), func(r opstest.Request) bool { return strings.Contains(r.URL, "licenses=TRUE") }) {
		t.Error("no request asked for licences")
	}
}

func FuzzParseKey(f *testing.F) {
	fake := opstest.New(f)
	for _, key := range []string{fake.Key(opstest.Tester), fake.UserKey(), fake.FederationKey("file")} {
		f.Add(key)
		f.Add(`{"type": "impersonated_service_account", "service_account_impersonation_url": "u", "source_credentials": ` + key + "}")
	}
	f.Fuzz(func(t *testing.T, text string) {
		key, err := auth.ParseKey(text)
		if err != nil && strings.Contains(err.Error(), opstest.Marker) {
			t.Errorf("the error shows a secret: %v", err)
		}
		if err == nil && !json.Valid([]byte(key.JSON)) {
			t.Errorf("took %q, which the store could not hold", text)
		}
	})
}
