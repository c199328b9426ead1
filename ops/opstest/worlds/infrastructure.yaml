# A project with something of each kind that Compute's commands make or change.
projects/demo:
  defaultNetworkTier: PREMIUM
  defaultServiceAccount: 123-compute@developer.gserviceaccount.com
  commonInstanceMetadata: {kind: "compute#metadata", items: [{key: owner, value: shop}, {key: ssh-keys, value: "ana:ssh-ed25519 AAAA ana"}]}
  quotas: [{metric: NETWORKS, limit: 5, usage: 2}]
projects/demo/regions/us-central1/addresses/front: {address: 203.0.113.99, status: RESERVED}
projects/demo/zones/us-central1-a: {status: UP, region: https://www.googleapis.com/compute/v1/projects/demo/regions/us-central1}
projects/demo/regions/us-central1: {status: UP}
projects/demo/zones/us-central1-a/machineTypes/custom-2-4096: {guestCpus: 2, memoryMb: 4096}
projects/demo/zones/us-central1-a/machineTypes/n2-custom-4-32768-ext: {guestCpus: 4, memoryMb: 32768}

projects/demo/zones/us-central1-a/instances/app:
  status: RUNNING
  machineType: https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/machineTypes/e2-medium
  labels: {env: prod, team: shop}
  networkInterfaces: [{name: nic0, networkIP: 10.128.0.2, accessConfigs: [{name: external-nat, natIP: 203.0.113.10}]}]
  disks:
  - {deviceName: boot, boot: true, source: https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/disks/app}
  - {deviceName: logs-device, source: https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/disks/logs}
projects/demo/zones/us-central1-a/instances/idle:
  status: TERMINATED
  machineType: https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/machineTypes/e2-medium
  networkInterfaces: [{name: nic0, networkIP: 10.128.0.3}]
  shieldedInstanceConfig: {enableSecureBoot: false, enableVtpm: true, enableIntegrityMonitoring: true}
  serviceAccounts: [{email: old@demo.iam.gserviceaccount.com, scopes: [https://www.googleapis.com/auth/pubsub]}]
projects/demo/zones/us-central1-a/instances/vouched:
  status: RUNNING
  metadata: {items: [{key: enable-guest-attributes, value: "TRUE"}]}
  networkInterfaces: [{name: nic0, networkIP: 10.128.0.4, accessConfigs: [{natIP: 203.0.113.11}]}]
projects/demo/zones/us-central1-a/instances/vouched/hidden/hostkeys:
  items: [{namespace: hostkeys, key: ssh-ed25519, value: AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA}]
projects/demo/zones/us-central1-a/disks/app: {sizeGb: "10", status: READY, users: [https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/instances/app]}
projects/demo/zones/us-central1-a/disks/logs: {sizeGb: "50", status: READY, users: [https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/instances/app]}
projects/demo/zones/us-central1-a/disks/spare: {sizeGb: "100", status: READY}
projects/demo/regions/us-central1/disks/mirrored: {sizeGb: "200", status: READY}
projects/demo/global/instanceTemplates/base:
  properties:
    machineType: e2-small
    disks: [{boot: true, initializeParams: {sourceImage: https://www.googleapis.com/compute/v1/projects/demo/global/images/app-v2}}]
    networkInterfaces: [{network: https://www.googleapis.com/compute/v1/projects/demo/global/networks/default}]

projects/demo/global/images/app-v1: {family: app, status: READY, deprecated: {state: DEPRECATED}}
projects/demo/global/images/app-v2: {family: app, status: READY}
projects/debian-cloud/global/images/debian-12-v1: {family: debian-12, status: READY}
projects/cos-cloud/global/images/cos-stable-99-1: {status: READY, deprecated: {state: DEPRECATED}}
projects/cos-cloud/global/images/cos-stable-117-1: {family: cos-stable, status: READY}
projects/almalinux-cloud/global/images/almalinux-1: {status: READY}
projects/centos-cloud/global/images/centos-1: {status: READY}
projects/fedora-coreos-cloud/global/images/fedora-coreos-1: {status: READY}
projects/opensuse-cloud/global/images/opensuse-1: {status: READY}
projects/oracle-linux-cloud/global/images/oracle-linux-1: {status: READY}
projects/rhel-cloud/global/images/rhel-1: {status: READY}
projects/rhel-sap-cloud/global/images/rhel-sap-1: {status: READY}
projects/rocky-linux-accelerator-cloud/global/images/rocky-linux-accelerator-1: {status: READY}
projects/rocky-linux-cloud/global/images/rocky-linux-1: {status: READY}
projects/suse-cloud/global/images/suse-1: {status: READY}
projects/suse-sap-cloud/global/images/suse-sap-1: {status: READY}
projects/ubuntu-os-accelerator-images/global/images/ubuntu-os-accelerator-images-1: {status: READY}
projects/ubuntu-os-cloud/global/images/ubuntu-os-1: {status: READY}
projects/ubuntu-os-pro-cloud/global/images/ubuntu-os-pro-1: {status: READY}
projects/windows-cloud/global/images/windows-1: {status: READY}
projects/windows-sql-cloud/global/images/windows-sql-1: {status: READY}

projects/demo/global/networks/default: {autoCreateSubnetworks: true}
projects/demo/global/networks/shop:
  autoCreateSubnetworks: false
  peerings:
  - {name: to-sql, network: https://www.googleapis.com/compute/v1/projects/other/global/networks/sql, state: ACTIVE, stateDetails: Connected., stackType: IPV4_ONLY, exportCustomRoutes: false, importCustomRoutes: false}
  - {name: to-default, network: https://www.googleapis.com/compute/v1/projects/demo/global/networks/default, state: INACTIVE, peerMtu: 1460, exportCustomRoutes: true}
projects/demo/regions/us-central1/subnetworks/default: {network: https://www.googleapis.com/compute/v1/projects/demo/global/networks/default, ipCidrRange: 10.128.0.0/20, stackType: IPV4_ONLY}
projects/demo/regions/us-central1/subnetworks/nodes:
  network: https://www.googleapis.com/compute/v1/projects/demo/global/networks/shop
  ipCidrRange: 10.0.0.0/24
  secondaryIpRanges: [{rangeName: pods, ipCidrRange: 10.4.0.0/14}, {rangeName: services, ipCidrRange: 10.8.0.0/20}]
projects/demo/regions/europe-west1/subnetworks/nodes: {network: https://www.googleapis.com/compute/v1/projects/demo/global/networks/shop, ipCidrRange: 10.1.0.0/24}
projects/demo/global/firewalls/allow-web:
  network: https://www.googleapis.com/compute/v1/projects/demo/global/networks/shop
  direction: INGRESS
  priority: 1000
  description: Web traffic
  allowed: [{IPProtocol: tcp, ports: ["80", "443"]}]
  sourceRanges: [10.0.0.0/8]
  targetTags: [web]
  logConfig: {enable: false}
projects/demo/global/firewalls/deny-mail:
  network: https://www.googleapis.com/compute/v1/projects/demo/global/networks/shop
  direction: EGRESS
  priority: 900
  denied: [{IPProtocol: tcp, ports: ["25"]}]
  logConfig: {enable: true, metadata: INCLUDE_ALL_METADATA}
projects/demo/global/firewallPolicies/edge: &policy
  rules:
  - {priority: 100, action: allow, direction: INGRESS, match: {srcIpRanges: [10.0.0.0/8], layer4Configs: [{ipProtocol: all}]}}
  - {priority: 200, action: apply_security_profile_group, direction: EGRESS, securityProfileGroup: //networksecurity.googleapis.com/organizations/1/locations/global/securityProfileGroups/old, match: {destIpRanges: [0.0.0.0/0]}}
projects/demo/regions/us-central1/firewallPolicies/edge: *policy
projects/demo/regions/us-central1/routers/hub:
  network: https://www.googleapis.com/compute/v1/projects/demo/global/networks/shop
  bgp: {asn: 64512}
  interfaces: [{name: if-0, ipRange: 169.254.0.1/30}, {name: if-1, ipRange: 169.254.1.1/30}]
  bgpPeers: [{name: peer-0, interfaceName: if-0, peerAsn: 65001, md5AuthenticationKeyName: peer-0-key}, {name: peer-1, interfaceName: if-1, peerAsn: 65001}]
  md5AuthenticationKeys: [{name: peer-0-key}]

projects/demo/zones/us-central1-a/instanceGroups/blue: {size: 1}
projects/demo/zones/us-central1-a/networkEndpointGroups/pods: {networkEndpointType: GCE_VM_IP_PORT, size: 1}
projects/demo/zones/us-central1-a/networkEndpointGroups/pods/hidden/endpoints: {items: [{instance: app, port: 80}]}
projects/demo/global/networkEndpointGroups/origin: {networkEndpointType: INTERNET_FQDN_PORT, size: 0}
projects/demo/global/backendServices/web:
  protocol: HTTP
  timeoutSec: 30
  enableCDN: false
  customRequestHeaders: ["X-Old:1"]
  securityPolicy: https://www.googleapis.com/compute/v1/projects/demo/global/securityPolicies/old
  healthChecks: [https://www.googleapis.com/compute/v1/projects/demo/global/healthChecks/web]
  backends:
  - {group: https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/instanceGroups/blue, balancingMode: UTILIZATION, maxUtilization: 0.8, capacityScaler: 1}
  - {group: https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/networkEndpointGroups/pods, balancingMode: RATE, maxRatePerEndpoint: 10}
projects/demo/regions/us-central1/backendServices/internal:
  protocol: TCP
  backends: [{group: https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/instanceGroups/blue, balancingMode: CONNECTION}]
projects/demo/global/urlMaps/site: {defaultService: https://www.googleapis.com/compute/v1/projects/demo/global/backendServices/web}
