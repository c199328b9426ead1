package opstest

import (
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// pathInOverride is for the mounted APIs whose endpoint setting holds their path too.
var pathInOverride = map[string]string{"dns": "dns/v1/"}

// regionalHost is for the APIs before whose host clients put a region. They reach it through the fake as a proxy.
const regionalHost = "regional.test"

// Env points gcops, gcloud and the Terraform provider at the fake and away from everything else.
// It holds no credentials and no project. home is a scratch directory.
func (s *Server) Env(home string) ([]string, error) {
	address := s.web.Listener.Addr().String()
	env := []string{
		"HOME=" + home,
		"CLOUDSDK_CONFIG=" + filepath.Join(home, "gcloud"),
		"KUBECONFIG=" + filepath.Join(home, "kubeconfig"),
		"CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE=" + s.URL + "/compute/v1/",
		"CLOUDSDK_API_ENDPOINT_OVERRIDES_CONTAINER=" + s.URL + "/",
		"CLOUDSDK_API_ENDPOINT_OVERRIDES_IAMCREDENTIALS=" + s.URL + "/",
		"CLOUDSDK_API_ENDPOINT_OVERRIDES_STORAGE=" + s.URL + "/storage/v1/",
		"CLOUDSDK_AUTH_TOKEN_HOST=" + s.tokenURL(),
		"GOOGLE_COMPUTE_CUSTOM_ENDPOINT=" + s.URL + "/compute/v1/",
		"GOOGLE_CONTAINER_CUSTOM_ENDPOINT=" + s.URL + "/v1/",
		"GCE_METADATA_HOST=" + address, "GCE_METADATA_IP=" + address, "GCE_METADATA_ROOT=" + address,
		"HTTPS_PROXY=http://" + address, "NO_PROXY=127.0.0.1",
		"CLOUDSDK_CORE_CHECK_GCE_METADATA=false",
		"CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK=true",
		"CLOUDSDK_CORE_DISABLE_USAGE_REPORTING=true",
		"CHECKPOINT_DISABLE=true",
	}
	for _, name := range slices.Sorted(maps.Keys(mounts)) {
		env = append(env, "CLOUDSDK_API_ENDPOINT_OVERRIDES_"+strings.ToUpper(name)+"="+s.URL+"/"+name+"/"+pathInOverride[name])
	}
	for _, name := range []string{"aiplatform", "run"} {
		env = append(env, "CLOUDSDK_API_ENDPOINT_OVERRIDES_"+strings.ToUpper(name)+"=http://"+regionalHost+"/"+name+"/")
	}
	env = append(env, "HTTP_PROXY=http://"+address)
	trusted, err := s.hostServer()
	if s.options.TLS {
		trusted = s.web
	}
	if trusted == nil || err != nil {
		return env, err
	}
	authority := filepath.Join(home, "fake-ca.pem")
	err = os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: trusted.Certificate().Raw}), 0o600)
	return append(env, "SSL_CERT_FILE="+authority, "CLOUDSDK_CORE_CUSTOM_CA_CERTS_FILE="+authority), err
}

// SignedInEnv is Env with the project and Tester's key, which is also saved as key.json in home.
// gcloud ignores GOOGLE_CREDENTIALS, so it gets the key through its own variable.
func (s *Server) SignedInEnv(home string, forGcloud bool) ([]string, error) {
	env, err := s.Env(home)
	keyFile := filepath.Join(home, "key.json")
	credentials := "GOOGLE_CREDENTIALS=" + s.Key(Tester)
	if forGcloud {
		credentials = "CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE=" + keyFile
	}
	return append(env, credentials, "CLOUDSDK_CORE_PROJECT="+Project), errors.Join(err, os.WriteFile(keyFile, []byte(s.Key(Tester)), 0o600))
}

// RequireOffline fails where there is more than loopback. gcloud and the provider look for Google's
// hosts whatever they are told, so a harness calls this before it starts them.
func RequireOffline() error {
	interfaces, err := net.Interfaces()
	var live []string
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			live = append(live, each.Name)
		}
	}
	if len(live) > 0 {
		return fmt.Errorf("real clients run only with no network, and %s is up; use .ci/offline", strings.Join(live, ", "))
	}
	return err
}
