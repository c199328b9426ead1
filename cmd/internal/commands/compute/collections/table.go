package collections

import (
	"github.com/gcops/gcops/cmd/internal/commands/compute/addresses"
	"github.com/gcops/gcops/cmd/internal/commands/compute/backendservices"
	"github.com/gcops/gcops/cmd/internal/commands/compute/disks"
	"github.com/gcops/gcops/cmd/internal/commands/compute/endpointgroups"
	"github.com/gcops/gcops/cmd/internal/commands/compute/firewallrules"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

const (
	zonal    = resource.Zonal
	regional = resource.Regional
	global   = resource.Global
)

type scopes = []resource.Scope

var table = []collection{{
	name: "addresses", plural: "reserved IP addresses", example: "ingress-ip --region=asia-east1",
	kind: kinds.Address, more: addresses.Commands,
	columns: `name, address_range():label=ADDRESS/RANGE, address_type:label=TYPE, purpose, network.basename(), region.basename(),
		subnetwork.basename():label=SUBNET, status`,
}, {
	name: "backend-services", plural: "backend services", example: "k8s-be-shop --global",
	kind: kinds.BackendService, more: backendservices.Commands,
	columns: "name, backends[].group.scoped_suffixes().list():label=BACKENDS, protocol",
}, {
	name: "disks", plural: "disks", example: "pvc-1 --zone=asia-east1-a",
	kind: kinds.Disk, more: disks.Commands,
	columns: "name, location(), location_scope(), sizeGb, type.basename(), status",
}, {
	name: "firewall-rules", plural: "firewall rules", example: "k8s-fw-shop",
	kind: kinds.Firewall, more: firewallrules.Commands,
	columns: firewallrules.Columns,
}, {
	name: "forwarding-rules", plural: "forwarding rules", example: "k8s-fr-shop --global",
	kind:     shape.ComputeKind{Collection: "forwardingRules", Scopes: scopes{regional, global}},
	columns:  "name, region.basename(), ip_address():label=IP_ADDRESS, IPProtocol, firstof(target, backendService).scope():label=TARGET",
	describe: describeInView,
}, {
	name: "health-checks", plural: "health checks", example: "k8s-hc-shop",
	kind:    shape.ComputeKind{Collection: "healthChecks", Scopes: scopes{global, regional}},
	columns: healthCheckColumns,
	list:    listByProtocol,
}, {
	name: "network-endpoint-groups", plural: "network endpoint groups", example: "k8s1-shop --zone=asia-east1-a",
	kind: kinds.EndpointGroup, more: endpointgroups.Commands,
	columns: `name, uri().scope().segment(-3).yesno(no="global"):label=LOCATION, networkEndpointType:label=ENDPOINT_TYPE, size`,
}, {
	name: "operations", plural: "operations", example: "operation-stop --zone=asia-east1-a", readOnly: true,
	kind: shape.ComputeKind{Collection: compute.Operations, Scopes: scopes{global, regional, zonal}},
	columns: `name, operationType:label=TYPE, targetLink.scope():label=TARGET, operation_http_status():label=HTTP_STATUS, status,
		insertTime:label=TIMESTAMP`,
}, {
	name: "regions", plural: "regions", example: "asia-east1", readOnly: true,
	kind: shape.ComputeKind{Collection: "regions", Scopes: scopes{resource.Unscoped}},
	columns: `name, quotas.metric.CPUS.quota():optional:label=CPUS, quotas.metric.DISKS_TOTAL_GB.quota():optional:label=DISKS_GB,
		quotas.metric.IN_USE_ADDRESSES.quota():optional:label=ADDRESSES,
		quotas.metric.STATIC_ADDRESSES.quota():optional:label=RESERVED_ADDRESSES,
		status():label=STATUS, deprecated.deleted:label=TURNDOWN_DATE`,
}, {
	name: "routes", plural: "routes", example: "gke-shop-route",
	kind: shape.ComputeKind{Collection: "routes", Scopes: scopes{global}},
	columns: `name, network.basename(), destRange, firstof(nextHopInstance, nextHopGateway, nextHopIp, nextHopVpnTunnel,
		nextHopPeering, nextHopNetwork, nextHopHub).scope():label=NEXT_HOP, priority`,
}, {
	name: "target-pools", plural: "target pools", example: "shop-pool --region=asia-east1",
	kind: shape.ComputeKind{Collection: "targetPools", Scopes: scopes{regional}},
	columns: `name, region.basename(), sessionAffinity, backupPool.basename():label=BACKUP,
		healthChecks[].map().basename().list():label=HEALTH_CHECKS`,
}, {
	name: "zones", plural: "zones", example: "asia-east1-a", readOnly: true,
	kind: shape.ComputeKind{Collection: "zones", Scopes: scopes{resource.Unscoped}},
	columns: `name, region.basename(), status():label=STATUS, maintenanceWindows.next_maintenance():label=NEXT_MAINTENANCE,
		deprecated.deleted:label=TURNDOWN_DATE`,
}}
