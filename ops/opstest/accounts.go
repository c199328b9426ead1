package opstest

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2/jws" //nolint:staticcheck // the one JWT verifier among the project's modules
)

// The project that clients default to, and the accounts that the fake knows.
// Tester may impersonate Deployer, and Deployer may impersonate Admin.
const (
	Project   = "demo"
	Tester    = "tester@demo.iam.gserviceaccount.com"
	Deployer  = "deployer@demo.iam.gserviceaccount.com"
	Admin     = "admin@demo.iam.gserviceaccount.com"
	Machine   = "machine@demo.iam.gserviceaccount.com" // the metadata server's
	User      = "user@example.com"
	Federated = "principal://iam.googleapis.com/terraform" // may impersonate Deployer
)

// Marker is part of every token and secret, so that a test can look for leaks.
const Marker = "s3cr3tm4rk3r"

// The secrets that the fake accepts for User and Federated. Whatever follows SubjectToken follows Federated too.
const (
	RefreshToken = "refresh-" + Marker
	SubjectToken = "subject-" + Marker
)

func init() {
	handlers["iamcredentials.generateAccessToken"] = generateAccessToken
	handlers["iamcredentials.generateIdToken"] = generateIDToken
}

var signingKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
})

type accounts struct {
	tokens   map[string]issuedToken
	issued   int
	lifetime time.Duration
	metadata bool
}

type issuedToken struct {
	principal string
	expiry    time.Time
}

func newAccounts() accounts { return accounts{tokens: map[string]issuedToken{}, lifetime: time.Hour} }

// Key is a service account's key file. Its private key is made at run time.
func (s *Server) Key(account string) string {
	der, _ := x509.MarshalPKCS8PrivateKey(signingKey())
	return encode(Object{
		"type": "service_account", "project_id": Project, "client_email": account, "client_id": "1",
		"private_key_id": "id-" + Marker, "private_key": string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})),
		"token_uri": s.tokenURL(),
	})
}

// UserKey is an authorized_user file for User.
func (s *Server) UserKey() string {
	return encode(Object{
		"type": "authorized_user", "client_id": "client", "client_secret": "client-" + Marker,
		"refresh_token": RefreshToken, "token_uri": s.tokenURL(),
	})
}

// FederationKey is an external_account file that reads SubjectToken from tokenFile and acts as Deployer.
func (s *Server) FederationKey(tokenFile string) string {
	return encode(Object{
		"type": "external_account", "token_url": s.tokenURL(), "credential_source": Object{"file": tokenFile},
		"audience":                          "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/pool/providers/terraform",
		"subject_token_type":                "urn:ietf:params:oauth:token-type:jwt",
		"service_account_impersonation_url": s.URL + "/v1/projects/-/serviceAccounts/" + Deployer + ":generateAccessToken",
	})
}

// Token issues an access token.
func (s *Server) Token(principal string) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.issue(principal)
}

// Principal is whom a token stands for, or "".
func (s *Server) Principal(token string) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.principalOf(token)
}

// SetTokenLifetime applies to tokens issued from now on.
func (s *Server) SetTokenLifetime(lifetime time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.accounts.lifetime = lifetime
}

// ServeMetadata makes the fake a VM's metadata server too.
func (s *Server) ServeMetadata() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.accounts.metadata = true
}

func (s *Server) issue(principal string) string {
	s.accounts.issued++
	token := fmt.Sprintf("ya29.%s-%d", Marker, s.accounts.issued)
	s.accounts.tokens[token] = issuedToken{principal, time.Now().Add(s.accounts.lifetime)}
	return token
}

func (s *Server) principalOf(token string) string {
	if issued := s.accounts.tokens[token]; time.Now().Before(issued.expiry) {
		return issued.principal
	}
	return ""
}

func (s *Server) grant(principal string) Object {
	return Object{"access_token": s.issue(principal), "token_type": "Bearer", "expires_in": int(s.accounts.lifetime.Seconds())}
}

// idToken is a JWT whose claims can be read, with no real signature.
func idToken(audience, email string) string {
	claims := Object{"iss": "https://accounts.google.com", "aud": audience, "sub": "1", "iat": time.Now().Unix(), "exp": time.Now().Add(time.Hour).Unix()}
	if email != "" {
		claims["email"] = email
	}
	part := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	return part(`{"alg":"RS256","typ":"JWT"}`) + "." + part(encode(claims)) + "." + Marker
}

// targetAudience is the claim by which an assertion asks for an identity token.
func targetAudience(assertion string) string {
	var claims struct {
		Audience string `json:"target_audience"`
	}
	payload, _ := base64.RawURLEncoding.DecodeString(strings.TrimRight(strings.Split(assertion, ".")[1], "="))
	_ = json.Unmarshal(payload, &claims)
	return claims.Audience
}

func (c *call) serveToken(body string) reply {
	form, _ := url.ParseQuery(body)
	var principal string
	switch form.Get("grant_type") {
	case "urn:ietf:params:oauth:grant-type:jwt-bearer":
		assertion := form.Get("assertion")
		if claims, err := jws.Decode(assertion); err == nil && jws.Verify(assertion, &signingKey().PublicKey) == nil {
			if principal = claims.Iss; targetAudience(assertion) != "" {
				return jsonReply(http.StatusOK, encode(Object{"id_token": idToken(targetAudience(assertion), principal)}))
			}
		}
	case "refresh_token":
		if form.Get("refresh_token") == RefreshToken {
			principal = User
		}
	case "urn:ietf:params:oauth:grant-type:token-exchange":
		if subject, ok := strings.CutPrefix(form.Get("subject_token"), SubjectToken); ok {
			principal = Federated + subject
		}
	}
	if principal == "" {
		return jsonReply(http.StatusBadRequest, encode(Object{"error": "invalid_grant", "error_description": "The grant is not valid."}))
	}
	grant := c.grant(principal)
	if principal == User {
		grant["id_token"] = idToken(form.Get("client_id"), User)
	}
	return jsonReply(http.StatusOK, encode(grant))
}

func (c *call) serveMetadata(string) reply {
	answer := replyWith(http.StatusNotFound, "text/plain", "not found")
	if !c.accounts.metadata || c.request.Header.Get("Metadata-Flavor") != "Google" {
		return answer
	}
	switch strings.Replace(strings.TrimPrefix(c.request.URL.Path, "/computeMetadata/v1/"), Machine, "default", 1) {
	case "project/project-id":
		answer = replyWith(http.StatusOK, "text/plain", Project)
	case "instance/service-accounts/default/email":
		answer = replyWith(http.StatusOK, "text/plain", Machine)
	case "instance/service-accounts/default/identity":
		answer = replyWith(http.StatusOK, "text/plain", idToken(c.query.Get("audience"), map[string]string{"full": Machine}[c.query.Get("format")]))
	case "instance/service-accounts/default/token":
		answer = jsonReply(http.StatusOK, encode(c.grant(Machine)))
	}
	return answer
}

// impersonated is the account that the call asks to act as, if every step of its chain is allowed.
func (c *call) impersonated() (string, error) {
	allowed := map[string]string{Tester: Deployer, Federated: Deployer, Deployer: Admin}
	chain, _ := c.body["delegates"].([]any)
	actor := c.principal
	for _, next := range append(chain, c.path) {
		account := path.Base(fmt.Sprint(next))
		if allowed[actor] != account {
			return "", apiError{http.StatusForbidden, "forbidden", "Permission 'iam.serviceAccounts.getAccessToken' denied on resource (or it may not exist)."}
		}
		actor = account
	}
	return actor, nil
}

func generateAccessToken(c *call) (Object, error) {
	account, err := c.impersonated()
	if err != nil {
		return nil, err
	}
	return Object{"accessToken": c.issue(account), "expireTime": time.Now().Add(c.accounts.lifetime).UTC().Format(time.RFC3339)}, nil
}

func generateIDToken(c *call) (Object, error) {
	account, err := c.impersonated()
	if err != nil {
		return nil, err
	}
	if fmt.Sprint(c.body["includeEmail"]) != "true" {
		account = ""
	}
	return Object{"token": idToken(fmt.Sprint(c.body["audience"]), account)}, nil
}
