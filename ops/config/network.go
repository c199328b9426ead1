package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/gcops/gcops/ops/redact"
)

// The properties that say how servers are reached.
const (
	CACertsFile   Property = "core/custom_ca_certs_file"
	ProxyType     Property = "proxy/type"
	ProxyAddress  Property = "proxy/address"
	ProxyPort     Property = "proxy/port"
	ProxyUsername Property = "proxy/username"
	ProxyPassword Property = "proxy/password"
)

// Proxy is the URL that the proxy properties make, or "" where they are unset.
func (c *Config) Proxy() (string, error) {
	kind, address, port := c.Lookup(ProxyType), c.Lookup(ProxyAddress), c.Lookup(ProxyPort)
	if kind.Value == "" && address.Value == "" && port.Value == "" {
		return "", nil
	}
	if kind.Value == "" || address.Value == "" || port.Value == "" {
		return "", fmt.Errorf("set all of %s, %s and %s, or none", ProxyType, ProxyAddress, ProxyPort)
	}
	scheme, err := kind.proxyScheme()
	proxy := url.URL{Scheme: scheme, Host: net.JoinHostPort(strings.Trim(address.Value, "[]"), port.Value)}
	if user, password := c.Get(ProxyUsername), c.Get(ProxyPassword); user != "" || password != "" {
		proxy.User = url.UserPassword(user, password)
	}
	return proxy.String(), errors.Join(err, address.checkHost(), port.checkPort())
}

// CheckProxy refuses a type, address or port that no proxy can have.
func CheckProxy(property Property, value string) (err error) {
	switch setting := (Setting{value, string(property)}); property {
	case ProxyType:
		_, err = setting.proxyScheme()
	case ProxyAddress:
		err = setting.checkHost()
	case ProxyPort:
		err = setting.checkPort()
	}
	return err
}

func (s Setting) proxyScheme() (string, error) {
	switch s.Value {
	case "http", "http_no_tunnel":
		return "http", nil
	case "socks5":
		return "socks5", nil
	default:
		return "", fmt.Errorf("%s is %q; make it http or socks5", s.Source, s.Value)
	}
}

func (s Setting) checkHost() error {
	if strings.ContainsAny(s.Value, "/@?#% ") {
		return fmt.Errorf("%s must be a bare host name or address, such as proxy.example.com", s.Source)
	}
	return nil
}

func (s Setting) checkPort() error {
	if _, err := strconv.ParseUint(s.Value, 10, 16); err != nil {
		return fmt.Errorf("%s is %q; make it a port's number", s.Source, s.Value)
	}
	return nil
}

// Routes tells whether the property decides where a sign-in is sent, or who can read it on its way.
func (p Property) Routes() bool {
	section, _ := p.Split()
	return section == "proxy" || section == "api_endpoint_overrides" || p == CACertsFile || p == TokenHost
}

// Shown is a property's value as a list or a message may show it.
func (p Property) Shown(value string) string {
	if p == ProxyPassword || p == AccessToken || p == CredentialFile && strings.Contains(value, "{") {
		return redact.Hidden
	}
	return value
}
