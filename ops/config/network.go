package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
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
