package rest

import (
	"crypto/x509"
	"fmt"

	"golang.org/x/crypto/x509roots/fallback/bundle"

	"github.com/gcops/gcops/ops/host"
)

// roots are the certificate authorities to trust.
func (n Network) roots() (*x509.CertPool, error) {
	if n.OnlyRoots != "" {
		roots := x509.NewCertPool()
		return roots, addRoots(roots, n.OnlyRoots)
	}
	roots, err := machineRoots()
	if err != nil {
		return nil, err
	}
	for _, file := range n.MoreRoots {
		_ = addRoots(roots, file) // Go, and so Terraform, passes over such a file too
	}
	return roots, nil
}

func addRoots(roots *x509.CertPool, file string) error {
	text, err := host.Env{}.ReadText(file, 16*host.MiB)
	if err == nil && !roots.AppendCertsFromPEM([]byte(text)) {
		err = fmt.Errorf("%s holds no PEM certificate", file)
	}
	return err
}

// machineRoots are the system's, or where it has none the ones built in.
func machineRoots() (*x509.CertPool, error) {
	roots := x509.NewCertPool()
	if system, err := x509.SystemCertPool(); err == nil && !system.Equal(roots) {
		return system, nil
	}
	for root := range bundle.Roots() {
		certificate, err := x509.ParseCertificate(root.Certificate)
		if err != nil {
			return nil, err
		}
		roots.AddCertWithConstraint(certificate, root.Constraint)
	}
	return roots, nil
}
