package gke

import (
	"errors"
	"fmt"

	"github.com/gcops/gcops/ops/resource"
)

// Route is a way to a cluster's control plane.
type Route int

// The routes.
const (
	UsualRoute Route = iota // the cluster's own endpoint or, where IP access is off, its DNS name
	InternalIP
	DNSName
)

// ControlPlane is where a cluster's API server is, and how to recognise it.
type ControlPlane struct {
	Server    string // a URL
	Authority string // a certificate in base64; empty for a DNS name, which a public authority vouches for
}

// ControlPlaneOf reads a cluster's address by the given route.
func ControlPlaneOf(cluster resource.Resource, route Route) (ControlPlane, error) {
	plane, err := controlPlaneOf(cluster, route)
	if err != nil {
		err = fmt.Errorf("cluster %s (%s) %w", cluster.Text("name"), cluster.Text("status"), err)
	}
	return plane, err
}

func controlPlaneOf(cluster resource.Resource, route Route) (ControlPlane, error) {
	var (
		ip, dns = cluster.Get("controlPlaneEndpointsConfig.ipEndpointsConfig"), cluster.Get("controlPlaneEndpointsConfig.dnsEndpointConfig")
		ipIsOff = ip.Exists() && !ip.Get("enabled").Bool()
		address = cluster.Text("endpoint")
	)
	switch {
	case route == InternalIP && ipIsOff:
		return ControlPlane{}, errors.New("has IP access turned off; use its DNS endpoint")
	case route == DNSName && dns.Exists() && !dns.Get("allowExternalTraffic").Bool():
		return ControlPlane{}, errors.New("takes no outside traffic at its DNS endpoint; allow that, or use its IP address")
	case route == DNSName || ipIsOff:
		if address = dns.Get("endpoint").Str; address == "" {
			return ControlPlane{}, errors.New("has no DNS endpoint; turn DNS access on, or use its IP address")
		}
		return ControlPlane{Server: "https://" + address}, nil
	case route == InternalIP:
		if address = cluster.Text("privateClusterConfig.privateEndpoint"); address == "" {
			return ControlPlane{}, errors.New("has no private endpoint; use its public one")
		}
	case address == "":
		return ControlPlane{}, errors.New("has no endpoint yet; run this again once it is running")
	}
	authority := cluster.Text("masterAuth.clusterCaCertificate")
	if authority == "" {
		return ControlPlane{}, errors.New("has no CA certificate yet, so a token could reach the wrong server; run this again once it is running")
	}
	return ControlPlane{"https://" + address, authority}, nil
}
